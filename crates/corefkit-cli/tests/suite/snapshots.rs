//! What each command prints and writes, whole.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots` rewrites the files in `snapshots/`.

use serde_json::{Value, json};

use crate::support::*;

const PAIR: &str = "examples/key.conll examples/response.jsonl";
const SYSTEMS: &str = "examples/key.conll old=examples/response.jsonl new=examples/annotators/a.jsonl";
const ANNOTATORS: &str = "examples/annotators/a.jsonl examples/annotators/b.jsonl examples/annotators/c.jsonl";

/// A parsed text with a zero, a gap, a split antecedent and bridging.
const MILL: &str = "sources/mill.conllu";

/// A JSON list or object up to this long stays on one line.
const LINE_WIDTH: usize = 160;

fn examples() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples", "examples");
    scratch.copy("crates/corefkit-cli/tests/released/0.2.0/sources", "sources");
    scratch
}

/// Also has `key.jsonl`, `old.jsonl` and `new.jsonl`, in which each sentence of the example is a document.
fn examples_by_sentence() -> Scratch {
    let scratch = examples();
    for (source, target) in [("annotators/a", "key"), ("response", "old"), ("annotators/c", "new")] {
        let document = serde_json::from_str(&scratch.read(&format!("examples/{source}.jsonl"))).unwrap();
        scratch.write(&format!("{target}.jsonl"), &sentences_as_documents(&document));
    }
    scratch
}

fn sentences_as_documents(document: &Value) -> String {
    let names = ["night_a", "night_b", "night_c", "day_a", "day_b"];
    let clusters: Vec<Vec<[usize; 2]>> = serde_json::from_value(document["clusters"].clone()).unwrap();
    let mut lines = String::new();
    let mut start = 0;
    for (name, sentence) in names.iter().zip(document["sentences"].as_array().unwrap()) {
        let end = start + sentence.as_array().unwrap().len();
        let record = json!({"doc_key": name, "sentences": [sentence], "clusters": clusters_in(&clusters, start, end)});
        lines += &format!("{record}\n");
        start = end;
    }
    lines
}

fn clusters_in(clusters: &[Vec<[usize; 2]>], start: usize, end: usize) -> Vec<Vec<[usize; 2]>> {
    let mut kept = Vec::new();
    for cluster in clusters {
        let mut spans = Vec::new();
        for &[first, last] in cluster {
            if start <= first && last < end {
                spans.push([first - start, last - start]);
            }
        }
        if !spans.is_empty() {
            kept.push(spans);
        }
    }
    kept
}

/// Platforms differ in the last digits of a logarithm.
fn round_fractions(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            // Adding zero turns -0 into 0.
            *value = json!((number.as_f64().unwrap() * 1e10).round() / 1e10 + 0.0);
        }
        Value::Array(items) => items.iter_mut().for_each(round_fractions),
        Value::Object(fields) => fields.values_mut().for_each(round_fractions),
        _ => {}
    }
}

fn lay_out(value: &Value, indent: &str) -> String {
    let line = value.to_string();
    let deeper = format!("{indent}  ");
    let mut lines = Vec::new();
    match value {
        Value::Array(items) if line.len() > LINE_WIDTH => {
            for item in items {
                lines.push(format!("{deeper}{}", lay_out(item, &deeper)));
            }
            format!("[\n{}\n{indent}]", lines.join(",\n"))
        }
        Value::Object(fields) if line.len() > LINE_WIDTH => {
            for (name, field) in fields {
                lines.push(format!("{deeper}{name:?}: {}", lay_out(field, &deeper)));
            }
            format!("{{\n{}\n{indent}}}", lines.join(",\n"))
        }
        _ => line,
    }
}

fn assert_snapshot(name: &str, origin: &str, text: &str) {
    let text = text.replace(concat!("corefkit:", env!("CARGO_PKG_VERSION")), "corefkit:VERSION");
    let text = text.replace(concat!("corefkit ", env!("CARGO_PKG_VERSION")), "corefkit VERSION");
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.bind(|| insta::assert_snapshot!(name, text, origin));
}

fn assert_printed(scratch: &Scratch, name: &str, arguments: &str) {
    let run = finish(scratch.command(arguments), "");
    let mut text = run.stdout;
    if run.status != 0 || !run.stderr.is_empty() {
        text += &format!("\n[exit status {}, standard error]\n{}", run.status, run.stderr);
    }
    assert_snapshot(name, &format!("corefkit {arguments}"), &text);
}

fn assert_json(scratch: &Scratch, name: &str, arguments: &str) {
    let arguments = format!("{arguments} --json");
    let mut result = scratch.run(&arguments).json();
    round_fractions(&mut result);
    assert_snapshot(name, &format!("corefkit {arguments}"), &lay_out(&result, ""));
}

fn assert_files(scratch: &Scratch, name: &str, files: &[&str]) {
    let mut text = String::new();
    for file in files {
        text += &format!("[{file}]\n{}\n", scratch.read(file));
    }
    assert_snapshot(name, "the files that were written", &text);
}

#[test]
fn score() {
    let scratch = examples();
    assert_printed(&scratch, "score", &format!("score {PAIR}"));
    assert_printed(&scratch, "score_all", &format!("score {PAIR} --metrics all --language en"));
    assert_json(&scratch, "score_all_json", &format!("score {PAIR} --metrics all --language en"));
    assert_printed(&scratch, "score_conll2012", &format!("score {PAIR} --preset conll2012"));
    assert_printed(&scratch, "score_overlap", &format!("score {PAIR} --match overlap --singletons drop"));
    assert_printed(&scratch, "score_shared", &format!("score {PAIR} --mentions shared"));
}

#[test]
fn score_in_each_table_style() {
    let scratch = examples();
    for style in ["csv", "markdown", "latex"] {
        assert_printed(&scratch, &format!("score_{style}"), &format!("score {PAIR} --table {style}"));
    }
}

#[test]
fn score_per_document() {
    let scratch = examples_by_sentence();
    assert_printed(&scratch, "score_per_document", "score key.jsonl old.jsonl --per-document");
    assert_json(&scratch, "score_per_document_json", "score key.jsonl old.jsonl --per-document --metrics muc,bcub");
}

#[test]
fn score_with_heads_zeros_and_plurals() {
    let scratch = examples();
    scratch.run(&format!("resolve {MILL} -o rules.conllu"));
    let arguments = format!("score {MILL} rules.conllu --match head --metrics all --split-antecedents");
    assert_printed(&scratch, "score_parsed", &arguments);
    assert_json(&scratch, "score_parsed_json", &arguments);
}

#[test]
fn errors() {
    let scratch = examples_by_sentence();
    assert_printed(&scratch, "errors", &format!("errors {PAIR} --language en"));
    assert_json(&scratch, "errors_json", &format!("errors {PAIR} --language en --metrics muc,bcub"));
    assert_printed(&scratch, "errors_groups", "errors key.jsonl old.jsonl --group ^[a-z]+ --per-document --top 2");
    assert_printed(&scratch, "errors_markdown", &format!("errors {PAIR} --top 2 --table markdown"));
}

#[test]
fn compare() {
    let scratch = examples();
    assert_printed(&scratch, "compare", &format!("compare {SYSTEMS}"));
    assert_json(&scratch, "compare_json", &format!("compare {SYSTEMS} --metrics muc,conll"));
    assert_printed(&scratch, "compare_latex", &format!("compare {SYSTEMS} --top 1 --table latex"));
}

#[test]
fn compare_with_intervals_and_groups() {
    let scratch = examples_by_sentence();
    scratch.run("resolve key.jsonl --method one-entity -o lump.jsonl");
    let options = "--resamples 200 --seed 1 --group ^[a-z]+";
    let three = format!("compare key.jsonl old.jsonl new.jsonl lump.jsonl {options} --top 2");
    assert_printed(&scratch, "compare_three", &three);
    let two = format!("compare key.jsonl old.jsonl new.jsonl {options} --metrics bcub");
    assert_json(&scratch, "compare_intervals_json", &two);
}

#[test]
fn audit() {
    let scratch = examples();
    assert_printed(&scratch, "audit", "audit examples/key.conll --language en");
    assert_json(&scratch, "audit_json", "audit examples/key.conll --language en --metrics muc,bcub --seed 1");
}

#[test]
fn agree() {
    let scratch = examples_by_sentence();
    assert_printed(&scratch, "agree", &format!("agree {ANNOTATORS} --language en"));
    assert_json(&scratch, "agree_json", &format!("agree {ANNOTATORS} --language en --metrics muc"));
    assert_printed(&scratch, "agree_csv", &format!("agree {ANNOTATORS} --top 2 --table csv"));
    let options = "--per-document --distance jaccard --chains inclusive --top 2";
    assert_printed(&scratch, "agree_per_document", &format!("agree key.jsonl old.jsonl {options}"));
    let options = "--markables examples/response.jsonl --range 1-52 --top 2";
    assert_printed(&scratch, "agree_markables", &format!("agree {ANNOTATORS} {options}"));
}

#[test]
fn adjudicate() {
    let scratch = examples();
    assert_printed(&scratch, "adjudicate", &format!("adjudicate {ANNOTATORS} -o gold.jsonl --items open.csv"));
    assert_files(&scratch, "adjudicate_files", &["gold.jsonl", "open.csv"]);
    assert_json(&scratch, "adjudicate_json", &format!("adjudicate {ANNOTATORS} -o gold.jsonl"));
    let majority = format!("adjudicate {ANNOTATORS} -o majority.jsonl --method majority --top 1");
    assert_printed(&scratch, "adjudicate_majority", &majority);
}

#[test]
fn adjudicate_with_a_filled_sheet() {
    let scratch = examples();
    let arguments = format!("adjudicate {ANNOTATORS} -o gold.jsonl --items open.csv");
    scratch.run(&arguments);
    let mut sheet = scratch.read("open.csv");
    for choice in ["\n2,referential,he bakes too,", "\n1,mistake,,", "\n2,,,", "\n2,structural,,"] {
        sheet = sheet.replacen("\n,,,", choice, 1);
    }
    scratch.write("open.csv", &sheet);
    assert_printed(&scratch, "adjudicate_decided", &arguments);
    assert_files(&scratch, "adjudicate_decided_files", &["gold.jsonl", "gold.jsonl.decisions.toml", "open.csv"]);
}

#[test]
fn resolve() {
    let scratch = examples();
    assert_printed(&scratch, "resolve", &format!("resolve {MILL} -o rules.conllu"));
    assert_json(&scratch, "resolve_json", &format!("resolve {MILL} -o rules.conllu"));
    assert_files(&scratch, "resolve_files", &["rules.conllu"]);
}

#[test]
fn resolve_by_each_method() {
    let scratch = examples();
    let mut text = String::new();
    for method in ["rules", "singletons", "one-entity", "pronouns-apart", "random"] {
        let run = scratch.run(&format!("resolve examples/key.conll --language en --method {method} -o -"));
        text += &format!("{method}: {}\n", run.json()["clusters"]);
    }
    assert_snapshot("resolve_methods", "the clusters of each method", &text);
}

#[test]
fn review() {
    let scratch = examples();
    assert_printed(&scratch, "review", "review examples/slips.jsonl");
    assert_printed(&scratch, "review_csv", "review examples/slips.jsonl --top 4 --table csv");
}

#[test]
fn convert_to_each_file_format() {
    let scratch = examples();
    for format in ["jsonl", "conll", "conllu"] {
        assert_printed(&scratch, &format!("convert_{format}"), &format!("convert {MILL} --to {format} -o -"));
    }
    assert_printed(&scratch, "convert_unparsed", "convert examples/key.conll --to conllu -o -");
    assert_json(&scratch, "convert_json", &format!("convert {MILL} -o mill.conll"));
}

#[test]
fn convert_to_each_folder_format() {
    let scratch = examples();
    assert_printed(&scratch, "convert_webanno", &format!("convert {MILL} --to webanno -o webanno"));
    assert_files(&scratch, "convert_webanno_files", &["webanno/mill.tsv"]);
    assert_printed(&scratch, "convert_brat", &format!("convert {MILL} --to brat -o brat"));
    assert_files(&scratch, "convert_brat_files", &["brat/mill.txt", "brat/mill.ann", "brat/annotation.conf"]);
}

#[test]
fn check() {
    let scratch = examples();
    scratch.write("unclosed.conll", &scratch.read("examples/key.conll").replacen("letter\t1)", "letter\t-", 1));
    assert_printed(&scratch, "check", &format!("check {PAIR}"));
    assert_json(&scratch, "check_json", &format!("check {PAIR}"));
    assert_printed(&scratch, "check_unclosed", "check unclosed.conll");
    assert_printed(&scratch, "check_unclosed_json", "check unclosed.conll --json");
}

#[test]
fn stats() {
    let scratch = examples_by_sentence();
    assert_printed(&scratch, "stats", &format!("stats examples/key.conll {MILL} --language en"));
    assert_json(&scratch, "stats_json", &format!("stats {MILL} --per-document"));
    assert_printed(&scratch, "stats_per_document", "stats key.jsonl --per-document");
}

#[test]
fn compat() {
    let scratch = examples();
    assert_printed(&scratch, "compat_conll", &format!("compat conll all {PAIR} none"));
    assert_printed(&scratch, "compat_corefud", &format!("compat corefud {PAIR} -x -s"));
}
