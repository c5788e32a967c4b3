//! Splitting a word keeps the lines of the source, and changes only its sentence.

use corefkit::model::{Mention, Span};
use corefkit::write::OutputFormat;
use corefkit::{Corpus, Log};

use crate::support::*;
use crate::writing::written;

/// The first document, cut at the `/` in each of `cuts`, with one mention at `node`.
fn split(source: &str, cuts: &[&str], node: u32) -> Corpus {
    let document = read(source).documents.remove(0);
    let mut offsets = Vec::new();
    for cut in cuts {
        let start = document.text().content().find(&cut.replace('/', "")).unwrap();
        offsets.push((start + cut.find('/').unwrap()) as u32);
    }
    let mut draft = document.with_words_split(&offsets).without_entities();
    let entity = draft.labelled_entity("1");
    draft.mentions.push(Mention::new(Span::at(node), entity));
    corpus([draft.finish(&mut Log::default()).unwrap()])
}

/// Rows have tabs for their spaces, and spaces for `~`.
fn tabbed(lines: &str) -> String {
    let mut text = String::new();
    for line in lines.lines().map(str::trim) {
        text += &if line.starts_with('#') { line.into() } else { line.replace(' ', "\t").replace('~', " ") };
        text.push('\n');
    }
    text
}

fn through_jsonlines(corpus: &Corpus) -> Corpus {
    read(written(corpus, OutputFormat::Jsonl).0)
}

#[test]
fn conllu_renumbers_the_sentence() {
    let top = "# newdoc id = a\n# global.Entity = eid-etype-head-other\n# sent_id = 1\n# text = Annas, zum New York\n";
    let rest = tabbed("\n# sent_id = 2\n# speaker = Bo\n# text = Ja\n1 Ja ja INTJ _ _ 0 root 0:root Gloss=yes\n\n");
    let before = tabbed(
        "1 Annas Anna PROPN _ _ 5 nmod 1.1:nsubj|5:nmod Gloss=Ann|SpaceAfter=No
         1.1 ist _ AUX _ _ _ _ 5:cop _
         2 , , PUNCT _ _ 1 punct 1:punct _
         3-4 zum _ _ _ _ _ _ _ _
         3 zu zu ADP _ _ 5 case 5:case _
         4 dem der DET _ _ 5 det 5:det _
         5 New~York _ PROPN _ _ 0 root 0:root _",
    );
    let after = tabbed(
        "1 Anna Anna PROPN _ _ 7 nmod 2.1:nsubj|7:nmod Entity=(1)|Gloss=Ann|SpaceAfter=No
         2 s _ X _ _ 1 dep 1:dep SpaceAfter=No
         2.1 ist _ AUX _ _ _ _ 7:cop _
         3 , , PUNCT _ _ 1 punct 1:punct _
         4-6 zum _ _ _ _ _ _ _ _
         4 zu zu ADP _ _ 7 case 7:case _
         5 de der DET _ _ 7 det 7:det _
         6 m _ X _ _ 5 dep 5:dep _
         7 New _ PROPN _ _ 0 root 0:root _
         8 York _ X _ _ 7 dep 7:dep _",
    );
    let cuts = ["/Annas", "Anna/s", "de/m", "New/ York", "New /York"];
    let corpus = split(&format!("{top}{before}{rest}"), &cuts, 0);
    let expected = (format!("{top}{after}{rest}"), String::new());
    assert_eq!(written(&corpus, OutputFormat::Conllu), expected);
    assert_eq!(written(&through_jsonlines(&corpus), OutputFormat::Conllu), expected);
}

#[test]
fn conll_2012_keeps_its_columns() {
    let top = "#begin document (a); part 000\n";
    let rest = tabbed("\na 0 0 Yes UH (TOP*) - - - Al * -\n\n#end document");
    let before = tabbed(
        "a 0 0 Ann's NNP (TOP(NP*) - - - Bo (PERSON) -
         a 0 1 left VBD (VP*)) leave 01 - Bo * -",
    );
    let after = tabbed(
        "a 0 0 Ann NNP (TOP(NP* - - - Bo (PERSON* (1)
         a 0 1 's - *) - - - Bo *) -
         a 0 2 left VBD (VP*)) leave 01 - Bo * -",
    );
    let corpus = split(&format!("{top}{before}{rest}"), &["Ann/'s"], 0);
    assert_eq!(written(&corpus, OutputFormat::Conll), (format!("{top}{after}{rest}"), String::new()));
}

#[test]
fn columns_that_may_name_words_are_lost_with_a_warning() {
    let source = tabbed("#begin document (a); part 000\n1 Ann's 2 SBJ -\n2 left 0 ROOT -\n\n#end document");
    let corpus = split(&source, &["Ann/'s"], 0);
    for format in [OutputFormat::Conll, OutputFormat::Conllu, OutputFormat::Jsonl] {
        let (text, loss) = written(&corpus, format);
        assert!(loss.contains("columns or comments"), "{loss}");
        assert_eq!(entities(&read(text)), "Ann");
    }
}

#[test]
fn tokens_survive_jsonlines() {
    let source = r#"{"doc_key": "a", "sentences": [["Ann's", "dog"], ["It", "ran"]], "clusters": [[[2, 2]]]}"#;
    let back = through_jsonlines(&split(source, &["Ann/'s"], 0));
    assert_eq!(back.documents[0].text().content(), "Ann 's dog\nIt ran");
    assert_eq!((entities(&back), back.warnings), ("Ann".into(), Vec::new()));
}
