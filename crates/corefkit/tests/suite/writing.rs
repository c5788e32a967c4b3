//! What holds for several writers: entities' ids, documents' names, what is counted as lost, and the limit on size.

use corefkit::model::{Draft, Extent, Mention, Span, Text};
use corefkit::settings::Scope;
use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Corpus, Document, Input, Log, Measure, ReadOptions};

use crate::support::*;

const BRACKETED: [OutputFormat; 2] = [OutputFormat::Conll, OutputFormat::Conllu];
const FOLDERS: [OutputFormat; 2] = [OutputFormat::Webanno, OutputFormat::Brat];

/// The text of the file, and what was lost.
pub fn written(corpus: &Corpus, target: OutputFormat) -> (String, String) {
    match write(corpus, target, &()).unwrap() {
        (Written::File(text), loss) => (text, loss.map(|loss| loss.warning.message).unwrap_or_default()),
        other => panic!("{other:?}"),
    }
}

/// `source` with a change to its first document.
pub fn edited(source: &Corpus, change: impl FnOnce(&mut Draft)) -> Corpus {
    let first = &source.documents[0];
    let mut draft = first.without_entities();
    draft.shares_labels = first.shares_labels;
    draft.mentions = first.mentions().clone();
    draft.entities = first.entities().clone();
    change(&mut draft);
    corpus([draft.finish(&mut Log::default()).unwrap()].into_iter().chain(source.documents[1..].iter().cloned()))
}

/// What is read back from any format, and what was lost.
fn round_trip(source: &Corpus, target: OutputFormat) -> (Corpus, String) {
    let (files, loss) = write(source, target, &()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    corefkit_commands::files::save(&path, &files, &()).unwrap();
    let back = corefkit::read(&Input::path(path), &ReadOptions::default(), &()).unwrap();
    assert_eq!(back.warnings, []);
    let left_out = loss.as_ref().map_or(0, |loss| loss.mentions);
    assert_eq!(back.mention_count() + left_out, source.mention_count());
    (back, loss.map(|loss| loss.warning.message).unwrap_or_default())
}

/// The label of each mention's entity, with `/` between documents.
fn labels(corpus: &Corpus) -> String {
    let in_document = corpus.documents.iter().map(|document| {
        let entities = document.mentions().iter().map(|mention| &document.entities()[mention.entity]);
        entities.map(|entity| entity.label.as_deref().unwrap()).collect::<Vec<_>>().join(" ")
    });
    in_document.collect::<Vec<_>>().join(" / ")
}

#[test]
fn only_a_new_entity_gets_a_new_id() {
    let source = corpus([document("a", "[7 Bo] met [0 Al] there"), document("b", "[1 Cy] and [d1e1 Di]")]);
    let source = edited(&source, |draft| {
        let entity = draft.new_entity();
        draft.mentions.push(Mention::new(Span::at(3), entity));
    });
    assert_eq!(labels(&round_trip(&source, OutputFormat::Conll).0), "7 0 2 / 1 3");
    assert_eq!(labels(&round_trip(&source, OutputFormat::Conllu).0), "7 0 d1e2 / 1 d1e1");
}

#[test]
fn entities_that_cross_documents_survive() {
    let source = corpus([document("a", "[5 Bo] met [x-y Al]"), document("b", "[x-y Al] met [5 Bo] and [d2.5 Cy]")]);
    let (text, _) = written(&source, OutputFormat::Conllu);
    assert!(text.contains("# eid_prefix = dd2.\n") && text.contains("Entity=(dd2.x%2Dy)"), "{text}");
    assert_eq!(labels(&read(text)), "5 x-y / x-y 5 d2.5");
    assert_eq!(labels(&round_trip(&source, OutputFormat::Conll).0), "5 0 / 0 5 1");
    for target in BRACKETED {
        let scoring = score_with(&source, &round_trip(&source, target).0, |settings| settings.scope = Scope::Corpus);
        assert_eq!(value(&scoring, Measure::Conll), 1.0);
    }
}

#[test]
fn entities_of_different_documents_are_not_fused() {
    let unlabelled = corpus(["a", "b"].map(|name| labelled(name, &[Some(0), Some(1)])));
    assert_eq!(labels(&round_trip(&unlabelled, OutputFormat::Conll).0), "0 1 / 2 3");
    assert_eq!(labels(&round_trip(&unlabelled, OutputFormat::Conllu).0), "d1e1 d1e2 / d2e1 d2e2");
    let mut mixed = corpus(["a", "b", "c"].map(|name| document(name, "[1 Bo]")));
    mixed.documents[0].shares_labels = false;
    mixed.documents[2].shares_labels = false;
    assert_eq!(labels(&round_trip(&mixed, OutputFormat::Conll).0), "0 / 1 / 2");
    assert_eq!(labels(&round_trip(&mixed, OutputFormat::Conllu).0), "d1.1 / 1 / d3.1");
}

#[test]
fn only_entities_that_surely_cross_documents_are_counted_as_split() {
    let one = conllu("1 Bo X _ 0 root (e1)");
    let sure = read(format!("{one}{}", one.replace("story", "sequel")));
    let numbered = round_trip(&corpus(["a", "b"].map(|name| document(name, "[0 Bo]"))), OutputFormat::Conll).0;
    for target in FOLDERS {
        assert!(round_trip(&sure, target).1.ends_with(": 1 cross-document entity split at the ends of documents"));
        assert_eq!(round_trip(&numbered, target).1, "");
        assert_eq!(round_trip(&round_trip(&numbered, OutputFormat::Conllu).0, target).1, "");
    }
}

/// Documents with these names, and texts that tell them apart.
fn named(names: &[&str]) -> Corpus {
    corpus(names.iter().enumerate().map(|(number, name)| document(name, &format!("[a w{number}] [a v{number}]"))))
}

#[test]
fn file_names_are_safe_on_windows_and_still_pair() {
    let source = named(&["CON", "nul.txt", "com1", "LPT²", "end.", "console", "a:b", "a/b", "a_b", "A_B"]);
    let (Written::Folder(files), _) = write(&source, OutputFormat::Webanno, &()).unwrap() else { panic!() };
    let stems: Vec<&str> = files.iter().map(|(name, _)| name.strip_suffix(".tsv").unwrap()).collect();
    assert_eq!(
        stems,
        ["CON_0", "nul_0.txt", "com1_0", "LPT²_0", "end._0", "console", "a_b~1", "a_b~2", "a_b", "A_B~3"]
    );
    for target in FOLDERS {
        let (back, loss) = round_trip(&source, target);
        assert!(loss.ends_with(": 4 document names changed"), "{loss}");
        let scoring = score(&source, &back);
        assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![]));
    }
}

#[test]
fn documents_do_not_get_one_name() {
    let source = named(&["a", "a_0", "b c", "b_c_0", "b  c"]);
    for target in BRACKETED {
        let scoring = score(&source, &round_trip(&source, target).0);
        assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![]));
    }
}

#[test]
fn an_empty_document_comes_back_empty() {
    let source = corpus([document("empty", ""), document("full", "[a Bo]")]);
    for target in BRACKETED.into_iter().chain(FOLDERS) {
        let (back, loss) = round_trip(&source, target);
        let words: Vec<u32> = back.documents.iter().map(|document| document.text().word_count()).collect();
        assert_eq!((words, loss.as_str()), (vec![0, 1], ""), "{target}");
    }
    let (Written::Folder(files), _) = write(&source, OutputFormat::Webanno, &()).unwrap() else { panic!() };
    assert!(files[0].1.ends_with("referenceRelation\n\n\n#Text=\n1-1\t0-0\t\t_\t_\t\n"));
}

#[test]
fn a_mention_of_white_space_comes_back_or_is_counted() {
    let source = edited(&marked("[b [a Bo] x] [a y] [a he]"), |draft| {
        draft.text = Text::from_sentences([["Bo", " ", "\n", "he"]]);
    });
    for target in [OutputFormat::Conll, OutputFormat::Conllu, OutputFormat::Webanno] {
        assert_eq!(value(&score(&source, &round_trip(&source, target).0), Measure::Conll), 1.0, "{target}");
    }
    let (back, loss) = round_trip(&source, OutputFormat::Brat);
    assert_eq!(back.mention_count(), 2);
    assert!(
        loss.ends_with(
            ": 1 mention left out, since it would have the span of another; 1 mention of only white space left out"
        ),
        "{loss}"
    );
}

#[test]
fn a_mention_that_would_get_the_span_of_another_is_counted() {
    let source = edited(&marked("[a one two three] [a it]"), |draft| {
        let entity = draft.new_entity();
        draft.mentions.push(Mention::new(Extent::from_parts([Span::at(0), Span::at(2)]).unwrap(), entity));
    });
    for target in [OutputFormat::Conll, OutputFormat::Webanno] {
        let (back, loss) = round_trip(&source, target);
        assert_eq!(entities(&back), "one two three, it");
        assert!(loss.ends_with("; 1 mention left out, since it would have the span of another"), "{loss}");
    }
}

#[test]
fn columns_that_only_the_source_can_hold_are_counted() {
    let conll = "#begin document (a); part 000\na 0 0 Bo - - - - - narrator * (0)\n#end document\n";
    for target in [OutputFormat::Conllu, OutputFormat::Webanno, OutputFormat::Brat] {
        assert!(round_trip(&read(conll), target).1.contains("1 document written without"), "{target}");
        assert_eq!(round_trip(&read(conll.replace("narrator", "-")), target).1, "");
    }
    let commented = read(conllu("# speaker = Al\n1 Bo X _ 0 root (e1)"));
    assert!(round_trip(&commented, OutputFormat::Conll).1.contains("1 document written without"));
}

fn without_text(name: &str, length: u32) -> Document {
    Document::from_spans(name, [[Span::new(0, length), Span::at(1)]], &mut Log::default()).unwrap()
}

#[test]
fn a_few_bytes_do_not_become_gigabytes() {
    let one = corpus([without_text("d", 60_000_000)]);
    let many = corpus((0..500).map(|number| without_text(&number.to_string(), 100_000)));
    for target in BRACKETED {
        assert_eq!(problem(write(&one, target, &())).code, Code::Limit);
        assert_eq!(problem(write(&many, target, &())).code, Code::Limit);
        assert_eq!(round_trip(&corpus([without_text("d", 10_000)]), target).0.mention_count(), 2);
    }
    assert_eq!(round_trip(&one, OutputFormat::Jsonl).0.mention_count(), 2);
}

#[test]
fn nor_does_anything_else_that_a_format_repeats() {
    let words = 20_000;
    let nested = edited(&marked("[a x]"), |draft| {
        draft.text = Text::from_sentences([vec!["honeycomb"; words as usize]]);
        for start in 1..999 {
            let mut mention = Mention::new(Span::new(start, words), EntityId::new(0));
            mention.detail_mut().minimal = Some(mention.extent.clone());
            draft.mentions.push(mention);
        }
    });
    for target in [OutputFormat::Conllu, OutputFormat::Webanno, OutputFormat::Brat] {
        assert_eq!(problem(write(&nested, target, &())).code, Code::Limit, "{target}");
    }
    let long_name = corpus([without_text(&"x".repeat(10_000), words)]);
    assert_eq!(problem(write(&long_name, OutputFormat::Conll, &())).code, Code::Limit);
}
