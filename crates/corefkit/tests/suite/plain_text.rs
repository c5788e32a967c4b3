//! Plain text: how it is cut, and how it is told from annotations.

use corefkit::model::Text;
use corefkit::write::OutputFormat;
use corefkit::{Code, Corpus, Input, ReadOptions, Result};
use proptest::prelude::*;

use crate::support::{codes, conllu, entities, folder, names, problem, read, read_with, seeded, with};
use crate::writing::written;

fn words(content: &str) -> Vec<String> {
    let text = Text::from_prose(content.into());
    text.words().map(|node| text.word(node).to_owned()).collect()
}

/// `|` is before each sentence but the first.
fn assert_sentences(marked: &str) {
    let text = Text::from_prose(marked.replace('|', ""));
    let found: Vec<&str> = text.sentences().map(|sentence| text.slice(sentence)).collect();
    assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
}

fn read_input(input: &Input) -> Result<Corpus> {
    corefkit::read(input, &with(|options: &mut ReadOptions| options.reads_plain_text = true), &())
}

fn read_file(name: &str, content: &str) -> Result<Corpus> {
    read_input(&Input::bytes(name, content))
}

#[test]
fn words_follow_unicode() {
    assert_eq!(words("Ann didn't pay 3.50, 小明!"), ["Ann", "didn't", "pay", "3.50", ",", "小", "明", "!"]);
    assert_eq!(words("👩‍👩‍👧🇫🇷🇩🇪"), ["👩‍👩‍👧", "🇫🇷", "🇩🇪"]);
    assert_eq!(words("Oui\u{202f}! a\u{a0}b \u{301}\r\n"), ["Oui", "!", "a", "b", "\u{301}"]);
    assert_eq!(words("\u{feff}a\u{200b}b \u{200f}c"), ["\u{feff}a\u{200b}", "b", "\u{200f}c"]);
}

#[test]
fn titles_and_initials_end_no_sentence() {
    assert_sentences(
        "Mr. and Mrs. Bennet met Dr. J. K. Smith in St. Ives. |So did I. |\"Go!\" she said. |他走了。|好。",
    );
}

#[test]
fn a_line_break_ends_a_sentence_unless_the_text_is_wrapped() {
    assert_sentences("Ann left\n\n|and Bob came\r\n \r\n|with Mr.\n\n|Smith");
    assert_sentences("The Title\n|Ann left the house early.\n|Bob stayed at home\n|It rained. |It poured.");
    assert_sentences(
        "Ferry, ferry, old and slow,\n|Down the river you will go;\n|Who is waiting at the quay,\n|Counting",
    );
    let wrapped = "Chapter 1\n|The ferry had not come for three days, and all the bread that\n\
        the baker had made for its crew was as hard as wood, said old Mr.\n\
        Quill to his niece one day, who had not asked him about it at all.\n\
        |Whatever the reasons or the excuses of that idle captain from\nLondon may be\n\n|The End";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_sentences(&wrapped.replace('\n', line_end));
    }
}

#[test]
fn prose_that_looks_like_a_format_is_prose() {
    for prose in [
        "1 Ann left her hat (1)\n2 She came back for it (2)\n",
        "In 2003 it was shown, see Smith (2003)\n",
        "(1)\tAnn left her hat.\t(Smith 2003)\n(2)\tShe came back.\t(1)\n",
        "\tAnn left her hat\t(1)\n",
        "1\t他走了。\t(1)\n2\t她来了。\t(2)\n",
        "MARTA\tIs it baked?\t(1)\nTOMAS\tNearly.\t(2)\n",
        "MARTA: Is it baked?\nTOMAS: In a minute (1)\n",
        "Yes. (1)\nNo. (2)\n",
        "1984 was the year in which Ann left her home\nShe never came back.\n",
        "1\tIn the beginning was the word\n2\tAnd so on\n",
        "# Begin documenting\n\nAnn left her hat.\n",
        "# Title\n\n- [ ] Ann left\n\n| a | b |\n|---|---|\n",
        "# To do\n\n[ ] Call Ann\n",
        "[[Ann]] left her hat.\n",
        "[[1]] Ann left her hat.\n",
        "[Illustration]\n\nAnn left.\n",
        "{\"Hello,\" she said.}\n",
        "{} is the empty set.\n",
        "<Ann> what is a <doc> tag?\n<Bob> no idea\n",
        "T1\tHello, how are you?\n",
        "T1\tMeeting 10 12 in the hall\n",
        "Write MarkableID=1 in that column.\n",
    ] {
        for input in [Input::bytes("story.txt", prose), folder(&[("story.txt", prose)])] {
            let corpus = read_input(&input).unwrap_or_else(|error| panic!("{prose}: {error}"));
            assert_eq!(corpus.formats, ["text"], "{prose}");
            assert_eq!(corpus.documents[0].text().content(), prose);
        }
    }
}

#[test]
fn an_annotation_called_txt_is_an_annotation() {
    for annotation in [
        "#begin document (a); part 0\na 0 0 Ann (1)\na 0 1 left -\na 0 2 her (1)\n#end document\n",
        "a 0 0 Ann (1)\na 0 1 left -\na 0 2 her (1)\n",
        "1 Ann ann NNP (1)\n2 left leave VBD -\n3 her she PRP (1)\n",
        "Ann (1)\nleft -\nher (1)\n",
        "Ann\t(1)\nleft\t\nher\t(1)\n",
        "1\tAnn\t(1)\n2\ther\t(1)\n",
        "Ann|[e1] left her|[e1]\n",
        "{\"sentences\": [[\"Ann\", \"left\", \"her\"]], \"clusters\": [[[0, 0], [2, 2]]]}\n",
        "<DOC><COREF ID=\"1\">Ann</COREF> left <COREF ID=\"2\" REF=\"1\">her</COREF></DOC>\n",
        &conllu("1 Ann PROPN _ 2 nsubj (e1)\n2 left VERB _ 0 root _\n3 her PRON _ 2 obj (e1)"),
    ] {
        for input in [Input::bytes("story.txt", annotation), folder(&[("story.txt", annotation)])] {
            let corpus = read_input(&input).unwrap_or_else(|error| panic!("{annotation}: {error}"));
            assert_eq!(entities(&corpus), "Ann, her", "{annotation}");
        }
    }
    for broken in ["Ann (1\nleft -\n", "{\"sentences\": [[\"Ann\", "] {
        assert!(read_file("story.txt", broken).is_err(), "{broken}");
    }
}

#[test]
fn a_named_file_needs_no_txt() {
    for name in ["story.md", "story", "story.text"] {
        assert_eq!(read_file(name, "Ann left.").unwrap().formats, ["text"]);
    }
    for (name, content) in [("a.conll", "Ann left."), ("a.json", "Ann left."), ("a", "Ann\0"), ("a.txt", " \n")] {
        assert_eq!(problem(read_file(name, content)).code, Code::UnknownFormat, "{name}");
    }
    assert_eq!(problem(read_with("Ann left.", &ReadOptions::default())).code, Code::UnknownFormat);
}

#[test]
fn a_folder_may_have_other_files() {
    let files = [("a.txt", "Ann left."), ("a.pdf", "%PDF-1.4"), ("b.txt", ""), ("c.txt", "\u{feff}\r\n")];
    let corpus = read_input(&folder(&files)).unwrap();
    assert_eq!(names(&corpus), ["a"]);
    assert_eq!(codes(&corpus.warnings), [Code::UnknownFormat; 3]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn prose_survives_jsonlines(
        content in "A[aB1 .'\"#_\r\n\t\u{a0}\u{202f}\u{85}\u{301}\u{200b}\u{200d}\u{feff}👩明]{0,20}",
    ) {
        let corpus = read_file("story.txt", &content).unwrap();
        let again = read(written(&corpus, OutputFormat::Jsonl).0);
        prop_assert_eq!(again.documents[0].text(), corpus.documents[0].text());
    }
}
