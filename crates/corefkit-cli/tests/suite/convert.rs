//! `corefkit convert` and `corefkit check`

use std::fs;

use crate::support::*;

#[test]
fn every_format_that_is_written_scores_100_against_its_source() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options) in
        [("a.jsonl", ""), ("a.conll.gz", ""), ("a.conllu", ""), ("tsv", "--to webanno"), ("ann", "--to brat")]
    {
        let out = folder.path().join(name).display().to_string();
        assert_eq!(run(&format!("convert examples/key.conll -o {out} {options} --json")).json()["mentions"], 25);
        assert_eq!(
            run(&format!("score examples/key.conll {out} --json --strict")).json()["metrics"]["conll"]["value"],
            1.0,
            "{name}"
        );
    }
    let files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(files.filter(|path| path.extension() != Some("receipt".as_ref())).count(), 5);
}

#[test]
fn an_input_is_never_overwritten_and_strict_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (inside, input) = (folder.path().display(), r#"{"tokens": ["a", "b", "c"], "clusters": [[[0, 1], [1, 2]]]}"#);
    fs::write(folder.path().join("a.json"), input).unwrap();
    for arguments in [
        format!("{inside}/a.json -o {inside}/./a.json"),
        format!("{inside} -o {inside}/b.json"),
        format!("{inside}/a.json -o {inside}/b.txt"),
    ] {
        assert_eq!(run(&format!("convert {arguments}")).status, 2, "{arguments}");
    }
    assert_eq!(run(&format!("convert {inside}/a.json -o {inside}/b.conll --strict")).status, 1);
    assert_eq!(
        (
            fs::read_dir(folder.path()).unwrap().count(),
            fs::read_to_string(folder.path().join("a.json")).unwrap().as_str()
        ),
        (1, input)
    );
}

#[test]
fn check_prints_its_result_and_fails_on_an_error() {
    assert_eq!(run("check examples/key.conll examples/response.jsonl").status, 0);
    let failed = piped("check -", "#begin document a\n0\tAl\t(1\n#end document\n");
    assert!(failed.status == 1 && failed.stdout.contains("stdin:2"), "{}", failed.stdout);
}

#[test]
fn a_remedy_names_an_option_that_the_command_has() {
    let rivals = r#"{"clusters": [[[0, 0]]], "my_clusters": [[[0, 0], [1, 1]]]}"#;
    assert!(piped("stats -", rivals).stderr.contains("with --field"));
    assert_eq!(piped("check - --field my_clusters --json", rivals).json()["inputs"][0]["mentions"], 2);
    assert!(piped("score examples/key.conll -", rivals).stderr.contains("with --response-field"));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_folder() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("brat");
    let mut child = command(&format!("convert - --to brat -o {}", output.display())).spawn().unwrap();
    let documents = r#"{"tokens": ["Bees"], "clusters": []}"#.repeat(20_000);
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), documents.as_bytes()).unwrap();
    let left = || std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    while left().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    // The command may win the race, and then its output is whole.
    match child.wait().unwrap().signal() {
        Some(_) if !output.exists() => assert!(left().is_empty()),
        _ => assert_eq!((output.read_dir().unwrap().count(), left()), (40_001, vec![output])),
    }
}
