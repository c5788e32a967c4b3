//! Adjudicates what is spread over several files: brat, MMAX2, and a person's decisions and sheet.
//!
//! The bytes are the files of `NAMES`, with a zero byte between them.

#![no_main]

use corefkit::Input;
use corefkit_commands::{Adjudicate, Job};

const NAMES: [&str; 9] = [
    "gold.jsonl.decisions.toml",
    "open.csv",
    "first/a.txt",
    "first/a.ann",
    "first/a.mmax",
    "first/common_paths.xml",
    "first/a_words.xml",
    "first/a_coref_level.xml",
    "second.jsonl",
];

libfuzzer_sys::fuzz_target!(
    init: rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap(),
    |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::create_dir(path("first")).unwrap();
        for (name, content) in NAMES.into_iter().zip(bytes.split(|&byte| byte == 0)).filter(|file| !file.1.is_empty()) {
            std::fs::write(path(name), content).unwrap();
        }
        let mut job = Adjudicate { items: Some(path("open.csv")), ..Adjudicate::default() };
        job.gold.destination.output = path("gold.jsonl");
        _ = job.run(&["first", "second.jsonl"].map(|name| Input::path(path(name))), &());
    }
);
