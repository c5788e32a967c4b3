//! What a command may write over.

use std::fs;
use std::path::PathBuf;

use crate::support::*;

/// A folder with the example's annotators as `a.jsonl`, `b.jsonl` and `c.jsonl`, in which commands run.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for name in ["a.jsonl", "b.jsonl", "c.jsonl"] {
            project.write(name, &fs::read_to_string(root().join("examples/annotators").join(name)).unwrap());
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn run(&self, arguments: &str) -> Run {
        let mut command = command(arguments);
        command.current_dir(self.0.path());
        finish(command, "")
    }

    fn succeeds(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        run
    }

    /// The command must fail, name `file`, and leave that as it is.
    fn spares(&self, file: &str, arguments: &str) {
        let before = self.read(file);
        let run = self.run(arguments);
        assert_ne!(run.status, 0, "{arguments}");
        assert!(run.stderr.contains(file), "{arguments}: {}", run.stderr);
        assert_eq!(self.read(file), before, "{arguments}");
    }
}

#[test]
fn an_annotation_from_elsewhere_is_replaced_only_by_force() {
    let project = Project::new();
    for command in ["adjudicate -o a.jsonl b.jsonl c.jsonl", "convert -o a.jsonl b.jsonl", "resolve -o a.jsonl b.jsonl"]
    {
        project.spares("a.jsonl", command);
    }
    project.succeeds("adjudicate -o a.jsonl b.jsonl c.jsonl --force");
    assert!(project.read("a.jsonl").contains("support"));
}

#[test]
fn an_earlier_output_is_replaced_until_someone_changes_it() {
    let project = Project::new();
    for output in ["out.conll", "out.jsonl.gz"] {
        project.succeeds(&format!("convert a.jsonl -o {output}"));
        assert_eq!(project.succeeds(&format!("convert b.jsonl -o {output}")).stderr, "");
        assert_eq!(project.run(&format!("score b.jsonl {output} --json")).json()["metrics"]["conll"]["value"], 1.0);
    }
    project.write("out.conll", &project.read("out.conll").replacen("(0)", "(99)", 1));
    project.spares("out.conll", "convert a.jsonl -o out.conll");
}

#[test]
fn a_gold_replaces_a_gold_but_no_annotators_file() {
    let project = Project::new();
    project.succeeds("adjudicate a.jsonl b.jsonl c.jsonl -o gold.jsonl");
    assert_eq!(project.succeeds("adjudicate a.jsonl b.jsonl -o gold.jsonl").stderr, "");
    for own in ["own.jsonl", "own.conll"] {
        project.succeeds(&format!("convert a.jsonl -o {own}"));
        project.write(&format!("{own}.decisions.toml"), "version = 1\n");
        project.spares(own, &format!("adjudicate -o {own} b.jsonl c.jsonl"));
        project.spares(own, &format!("annotate -o {own} b.jsonl c.jsonl"));
    }
}

#[test]
fn a_gold_without_a_receipt_is_copied_before_it_is_replaced() {
    let project = Project::new();
    let earlier = project.succeeds("adjudicate a.jsonl b.jsonl -o -").stdout;
    project.write("gold.jsonl", &earlier);
    assert!(project.succeeds("adjudicate a.jsonl b.jsonl c.jsonl -o gold.jsonl").stderr.contains("gold.jsonl.old1"));
    assert_eq!(project.read("gold.jsonl.old1/gold.jsonl"), earlier);
}

#[test]
fn someones_brat_project_is_left_alone() {
    for file in ["brat/annotation.conf", "brat/bakery_0.ann", "brat/bakery_0.txt", "brat/batch/other.ann"] {
        let project = Project::new();
        project.write(file, "a week of work");
        project.spares(file, "convert a.jsonl --to brat -o brat");
    }
}

#[test]
fn an_export_replaces_the_whole_of_an_earlier_one() {
    let project = Project::new();
    project
        .write("two.jsonl", &(project.read("a.jsonl") + r#"{"doc_key": "extra", "tokens": ["Hi"], "clusters": []}"#));
    project.write("out/notes.md", "keep this");
    project.succeeds("convert two.jsonl --to webanno -o out");
    project.succeeds("convert two.jsonl --to brat -o out");
    assert!(project.succeeds("convert b.jsonl --to brat -o out").stderr.contains("removed 2 files"));
    assert_eq!(project.run("stats out --json").json()["corpora"][0]["documents"], 1);
    assert_eq!(project.read("out/notes.md"), "keep this");
    project.write("out/bakery_0.ann", "T1\tMention 0 5\tMarta\n");
    project.spares("out/bakery_0.ann", "convert b.jsonl --to brat -o out");
}

#[test]
fn an_edited_annotation_keeps_its_text_under_force() {
    let project = Project::new();
    project.write("other.jsonl", r#"{"doc_key": "other", "tokens": ["Hi"], "clusters": []}"#);
    project.succeeds("convert a.jsonl --to brat -o out");
    project.write("out/bakery_0.ann", "T1\tMention 0 5\tMarta\n");
    project.succeeds("convert other.jsonl --to brat -o out --force");
    assert_eq!(project.run("stats out --json").json()["corpora"][0]["documents"], 2);
}

#[cfg(unix)]
#[test]
fn an_input_behind_a_link_is_an_input() {
    let project = Project::new();
    fs::create_dir(project.path("linked")).unwrap();
    std::os::unix::fs::symlink("../a.jsonl", project.path("linked/a.jsonl")).unwrap();
    std::os::unix::fs::symlink("a.jsonl", project.path("alias.jsonl")).unwrap();
    project.spares("a.jsonl", "convert linked -o a.jsonl --force");
    project.spares("a.jsonl", "convert a.jsonl -o alias.jsonl --force");
}

#[test]
fn a_read_only_file_stays() {
    let project = Project::new();
    project.succeeds("convert a.jsonl -o out.conll");
    let mut permissions = fs::metadata(project.path("out.conll")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("out.conll"), permissions).unwrap();
    project.succeeds("convert a.jsonl -o out.conll");
    project.spares("out.conll", "convert b.jsonl -o out.conll --force");
}

#[test]
fn a_report_replaces_only_a_report() {
    let project = Project::new();
    project.write("index.html", "<!doctype html><title>Our corpus</title>");
    project.spares("index.html", "score a.jsonl b.jsonl --html index.html");
    project.succeeds("score a.jsonl b.jsonl --html report.html");
    project.succeeds("agree a.jsonl b.jsonl --html report.html");
}

#[test]
fn a_dash_is_standard_output() {
    let project = Project::new();
    project.succeeds("convert a.jsonl -o out.conll");
    let run = project.succeeds("convert a.jsonl --to conll -o -");
    assert_eq!(run.stdout, project.read("out.conll"));
    assert!(run.stderr.contains("Wrote 1 document"));
    assert!(project.succeeds("score a.jsonl b.jsonl --html -").stdout.trim_end().ends_with("</html>"));
    for refused in
        ["convert a.jsonl --to brat -o -", "annotate a.jsonl -o -", "adjudicate a.jsonl b.jsonl -o - --items x.csv"]
    {
        assert_eq!(project.run(refused).status, 2, "{refused}");
    }
    assert!(!project.path("-").exists());
}
