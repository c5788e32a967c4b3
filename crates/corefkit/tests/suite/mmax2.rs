//! Reading MMAX2 projects.

use std::fs;

use corefkit::model::LinkKind;
use corefkit::{Code, Corpus, Input, ReadOptions, Result};

use crate::support::*;

/// Reads `path` in a project whose coreference level has these markables, each on a line from the second on.
fn project(path: &str, markables: &[&str]) -> Result<Corpus> {
    edited_project(path, markables, |text| text)
}

/// The same, with an `edit` to every file.
fn edited_project(path: &str, markables: &[&str], edit: fn(String) -> String) -> Result<Corpus> {
    let level = |markables: &[&str]| {
        let lines: String = markables.iter().map(|attributes| format!("<markable {attributes}/>\n")).collect();
        format!("<!DOCTYPE markables SYSTEM \"markables.dtd\"><markables xmlns=\"level\">\n{lines}</markables>")
    };
    let words = (1..).zip("Jörg met Ute . He waved and she left".split(' '));
    let words: String = words.map(|(number, word)| format!("<word id='word_{number}'>{word}</word>")).collect();
    let levels = ["coref", "chunks", "sentence"].map(|name| format!("<level name='{name}'>$_{name}.xml</level>"));
    let folders = "<basedata_path>base/</basedata_path><markable_path>marks\\</markable_path>";
    let files = [
        ("a.mmax", "<mmax_project><words>a.xml</words></mmax_project>".into()),
        ("a.mmax.old", "<mmax_project><words>a.xml</words></mmax_project>".into()),
        ("common_paths.xml", format!("<common_paths>{folders}{}</common_paths>", levels.concat())),
        ("base/a.xml", format!("<?xml version='1.0' encoding='ISO-8859-1'?><words>{words}</words>")),
        ("marks/a_coref.xml", level(markables)),
        ("marks/a_chunks.xml", level(&["id='markable_1' span='word_3'", "id='markable_2' span='word_6'"])),
        ("marks/a_sentence.xml", level(&["id='markable_1' span='word_1..word_4'"])),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, edit(text).chars().map(|latin1| latin1 as u8).collect::<Vec<_>>()).unwrap();
    }
    corefkit::read(&Input::path(folder.path().join(path)), &ReadOptions::default(), &())
}

#[test]
fn sets_and_pointers_make_entities_across_levels() {
    let markables = [
        "id='markable_1' span='word_1' coref_class='set_1' np_form='ne' ambiguity='not_ambig'",
        "id='markable_2' span='word_5' coref_class='set_1'",
        "id='markable_3' span='word_8' coref_class='empty' antecedent='chunks:markable_1'",
        "id='markable_4' span='word_6..word_7,word_9' coref_class='empty' bridged='markable_1'",
    ];
    for path in ["", "a.mmax"] {
        let corpus = project(path, &markables).unwrap();
        let document = &corpus.documents[0];
        assert_eq!(entities(&corpus), "Jörg, He; Ute, she; waved and … left");
        assert_eq!(document.mention(MentionId::new(0)).detail().attributes, [("np_form".into(), "ne".into())]);
        assert_eq!((document.links()[0].kind, document.text().sentences().len()), (LinkKind::Bridging, 2));
        assert!(corpus.warnings.is_empty());
    }
}

#[test]
fn further_pointers_and_sets_are_other_readings() {
    for choice in ["antecedent='markable_1;markable_2'", "coref_class='set_1;set_2'"] {
        let anaphor = format!("id='markable_3' span='word_5' ambiguity='ambig_ante' {choice}");
        let first = "id='markable_1' span='word_1' coref_class='set_1'";
        let corpus = project("", &[first, "id='markable_2' span='word_3' coref_class='set_2'", &anaphor]).unwrap();
        let [_, other, anaphor] = &**corpus.documents[0].mentions() else { panic!() };
        assert_eq!(entities(&corpus), "Jörg, He; Ute");
        assert_eq!(anaphor.detail().alternatives, [other.entity]);
        assert_eq!(anaphor.attribute("ambiguity"), Some("ambig_ante"));
    }
}

#[test]
fn problems_name_the_level_file() {
    for span in ["word_3..word_1", "word_77", "word_10", "word_0", ""] {
        let problem = problem(project("", &[&format!("id='markable_1' span='{span}'")]));
        assert!(problem.code == Code::Span && problem.place.to_string().ends_with("a_coref.xml:2"), "{problem}");
    }
    let dangling = project("", &["id='markable_1' span='word_1' antecedent='markable_9'"]).unwrap();
    assert_eq!(codes(&dangling.warnings), [Code::DanglingLink]);
    assert_eq!(refusal("<mmax_project><words>a.xml</words></mmax_project>").0, Code::MissingFile);
}

#[test]
fn words_may_have_any_ids_and_a_range_may_end_in_a_number() {
    let markables = ["id='markable_1' span='word_1..3'", "id='markable_2' span='word_6..word_8'"];
    for edit in [|text| text, |text: String| text.replace("word_6", "word_5.5")] {
        assert_eq!(entities(&edited_project("", &markables, edit).unwrap()), "Jörg met Ute; waved and she");
    }
    assert_eq!(problem(edited_project("", &markables, |text| text.replace("word_2", "word_1"))).code, Code::Syntax);
}

#[test]
fn a_pleonastic_pronoun_does_not_refer_unless_it_is_in_a_set() {
    let first = "id='markable_1' span='word_5' type='pleonastic' coref_class='empty'";
    let corpus = project("", &[first, "id='markable_2' span='word_8' type='pleonastic' coref_class='set_1'"]).unwrap();
    assert_eq!(
        [0, 1].map(MentionId::new).map(|mention| corpus.documents[0].mention(mention).detail().non_referring),
        [true, false]
    );
}
