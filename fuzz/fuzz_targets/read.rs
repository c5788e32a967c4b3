//! Reads any bytes, and scores and writes whatever they give. Nothing may panic.
//!
//! The format is recognised, so the seeds decide which reader is tried; the variable `FORMAT` names one instead.

#![no_main]

use std::sync::LazyLock;

use corefkit::write::{OutputFormat, write};
use corefkit::{Choice, Format, Input, ReadOptions, Settings};

static FORMAT: LazyLock<Option<Format>> =
    LazyLock::new(|| std::env::var("FORMAT").ok().map(|name| Format::from_name(&name).unwrap()));

libfuzzer_sys::fuzz_target!(
    init: rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap(),
    |bytes: &[u8]| {
        let mut options = ReadOptions::default();
        (options.format, options.repair) = (*FORMAT, bytes.len() % 2 == 0);
        for corpus in corefkit::read_annotators(&Input::bytes("file", bytes), &options, &()).unwrap_or_default() {
            _ = corefkit::score(&corpus, &corpus, &Settings::default(), &());
            _ = write(&corpus, OutputFormat::ALL[bytes.len() / 2 % OutputFormat::ALL.len()], &());
        }
    }
);
