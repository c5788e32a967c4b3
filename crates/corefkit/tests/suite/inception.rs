//! INCEpTION's project exports.

use corefkit::{Code, Input, read_annotators};

use crate::sources::zip;
use crate::support::*;
use crate::xmi::{CHAIN, xmi};

const TSV: &[u8] =
    b"#FORMAT=WebAnno TSV 3.3\n#T_CH=webanno.custom.Chain|referenceRelation\n\n\n1-1\t0-4\tBees\t*->1-1\n";

/// Each annotator's documents, which must read without a warning.
fn contents(files: &[(&str, &[u8])]) -> Vec<String> {
    let corpora = read_annotators(&Input::bytes("export.zip", zip(files)), &Default::default(), &()).unwrap();
    assert_eq!(codes(&corpora[0].warnings), []);
    corpora.iter().map(|corpus| format!("{}: {}", corpus.name, names(corpus).join(" "))).collect()
}

#[test]
fn only_annotators_are_read_from_a_project() {
    let packed = zip(&[("TypeSystem.xml", b"<types/>"), ("b.xmi", xmi("Bees feed their", CHAIN).as_bytes())]);
    let files = [
        ("p/exportedproject.json", &b"{}"[..]),
        ("p/annotation/hive.txt/INITIAL_CAS.zip", &packed),
        ("p/annotation/hive.txt/a.1.tsv", TSV),
        ("p/annotation/hive.txt/b.zip", &packed),
        ("p/annotation/nest.txt/webanno12export.zip", &packed),
        ("p/annotation_ser/hive.txt/b.ser", b"\xac\xed"),
        ("p/curation/hive.txt/CURATION_USER.tsv", TSV),
        ("p/log/event.log", b"{}"),
        ("p/source/hive.tsv", TSV),
    ];
    assert_eq!(contents(&files), ["a.1: hive", "b: hive nest"]);
}

#[test]
fn documents_that_differ_in_extension_keep_it() {
    let files = [("annotation/hive.txt/a.tsv", TSV), ("annotation/hive.pdf/a.tsv", TSV)];
    assert_eq!(contents(&files), ["export: hive.pdf hive.txt"]);
}

#[test]
fn a_folder_called_annotation_is_not_a_project() {
    let files = [("annotation/train/hive.tsv", TSV), ("nest.tsv", TSV), ("TypeSystem.xml", b"<types/>")];
    assert_eq!(contents(&files), ["export: hive nest"]);
}

#[test]
fn a_temporary_name_stands_for_its_user() {
    let files = [
        ("annotation/hive.txt/al_4343257511917352145.tsv", TSV),
        ("annotation/hive.txt/bo18090299544098498525.tsv", TSV),
        ("annotation/nest.txt/al_917711718907062679.tsv", TSV),
        ("annotation/nest.txt/s20240000000001.tsv", TSV),
        ("annotation_ser/hive.txt/al.ser", b""),
        ("annotation_ser/hive.txt/bo1.ser", b""),
        ("annotation_ser/nest.txt/al.ser", b""),
        ("annotation_ser/nest.txt/s20.ser", b""),
        ("annotation_ser/nest.txt/s20240000000001.ser", b""),
    ];
    assert_eq!(contents(&files), ["al: hive nest", "bo1: hive", "s20240000000001: nest"]);
}

fn project_with_states(states: &[(&str, &str, &str)]) -> Input {
    let assignments: Vec<_> = states
        .iter()
        .map(|(name, user, state)| serde_json::json!({"name": name, "user": user, "state": state}))
        .collect();
    let description = serde_json::json!({"annotation_documents": assignments}).to_string();
    let paths: Vec<String> = states.iter().map(|(name, user, _)| format!("annotation/{name}/{user}.tsv")).collect();
    let mut files: Vec<(&str, &[u8])> = paths.iter().map(|path| (path.as_str(), TSV)).collect();
    files.extend([("exportedproject.json", description.as_bytes()), ("curation/nest.txt/CURATION_USER.tsv", TSV)]);
    Input::bytes("export.zip", zip(&files))
}

#[test]
fn locked_and_reset_documents_do_not_count_and_unfinished_ones_are_named() {
    let project = project_with_states(&[
        ("hive.txt", "a", "FINISHED"),
        ("hive.txt", "b", "IGNORE"),
        ("nest.txt", "a", "NEW"),
        ("nest.txt", "b", "IN_PROGRESS"),
    ]);
    let corpora = read_annotators(&project, &Default::default(), &()).unwrap();
    let documents: Vec<Vec<String>> = corpora.iter().map(names).collect();
    assert_eq!(documents, [["hive"], ["nest"]]);
    assert_eq!(codes(&corpora[0].warnings), [Code::Unfinished]);
    assert!(corpora[0].warnings[0].message.contains("b has 1 of 1 document still in progress, such as `nest`"));
}

#[test]
fn the_curation_is_chosen_by_name_or_by_being_alone() {
    let project = project_with_states(&[("hive.txt", "a", "FINISHED"), ("hive.txt", "b", "FINISHED")]);
    assert_eq!(names(&corefkit::read(&project.named("curation"), &Default::default(), &()).unwrap()), ["nest"]);
    let curated = [("curation/hive.txt/CURATION_USER.tsv", TSV), ("curation/hive.txt/CURATION_USER.ser", b"\xac\xed")];
    assert_eq!(contents(&curated), ["export: hive"]);
    let uncurated = Input::bytes("export.zip", zip(&[("annotation/hive.txt/a.tsv", TSV)])).named("curation");
    assert_eq!(problem(corefkit::read(&uncurated, &Default::default(), &())).code, Code::MissingFile);
}

#[test]
fn an_archive_that_is_called_like_an_annotator_does_not_choose_them() {
    let files = [("annotation/hive.txt/export.tsv", TSV), ("annotation/hive.txt/b.tsv", TSV)];
    assert_eq!(contents(&files), ["b: hive", "export: hive"]);
}

#[test]
fn a_name_never_stands_for_another_annotators_work() {
    let project = project_with_states(&[("hive.txt", "a", "FINISHED"), ("hive.txt", "b", "IGNORE")]);
    assert!(complaint(corefkit::read(&project.clone().named("b"), &Default::default(), &())).contains("locked"));

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("annotation/hive.txt")).unwrap();
    std::fs::write(folder.path().join("annotation/hive.txt/a.tsv"), TSV).unwrap();
    let named = |name| Input::path(folder.path()).named(name);
    assert!(complaint(conll(named("a"), named("nobody"))).contains("no annotator called `nobody`"));
}
