//! The commands in the docs give the output that the docs show.

use std::fs;

use crate::support::*;

/// In a `console` block, `$ corefkit …` is followed by its output, where a line of `…` stands for any lines.
#[test]
fn console_blocks_are_true() {
    let pages =
        fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root().join("README.md")]);
    let mut checked = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let scratch = tempfile::tempdir().unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ corefkit ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap_or((example, ""));
            let out = format!("{}/", scratch.path().display());
            let ran = run(&arguments.replace(" out/", &format!(" {out}")));
            let output = (ran.stderr + &ran.stdout).replace(&out, "out/");
            let mut rest = output.as_str();
            for stretch in shown.split("…\n").map(|stretch| stretch.trim_matches('\n')) {
                let found =
                    rest.find(stretch).unwrap_or_else(|| panic!("{}: `{arguments}` gives\n{output}", page.display()));
                rest = &rest[found + stretch.len()..];
            }
            assert!(ran.status == 0 || shown.contains("error["), "{}: `{arguments}` gives\n{output}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 0);
}
