//! Folders, archives and encodings.

use std::fs;
use std::io::{Cursor, Write};

use corefkit::{Code, Input, ReadOptions};
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use crate::support::*;

const UNNAMED: &str = r#"{"tokens": ["Zoë"], "clusters": [[[0, 0]]]}"#;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_folder_and_its_zip_read_alike() {
    let files: [(&str, &[u8]); 7] = [
        ("b/one.json", UNNAMED.as_bytes()),
        ("a/one.json.gz", &gzip(&UNNAMED.replace("Zoë", "Ann"))),
        ("two.json", UNNAMED.as_bytes()),
        ("two.txt", b"Zoe"),
        (".hidden/three.json", UNNAMED.as_bytes()),
        ("notes.md", b"Remember the milk."),
        ("photo.png", b"\x89PNG\0\xff"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), content).unwrap();
    }
    for corpus in
        [corefkit::read(&Input::path(folder.path()), &ReadOptions::default(), &()).unwrap(), read(zip(&files))]
    {
        assert_eq!(names(&corpus), ["a/one", "b/one", "two"]);
        assert_eq!(codes(&corpus.warnings), [Code::UnknownFormat; 2]);
    }
}

#[test]
fn every_member_of_a_gzip_is_read_and_a_cut_one_is_refused() {
    let member = gzip(&format!("{UNNAMED}\n"));
    assert_eq!(read([member.clone(), member.clone()].concat()).documents.len(), 2);
    assert_eq!(refusal(&member[..member.len() - 9]).0, Code::Io);
}

/// A document inside `depth` archives.
fn nested(depth: usize) -> Vec<u8> {
    let mut archive = zip(&[("a.json", UNNAMED.as_bytes())]);
    for _ in 1..depth {
        archive = zip(&[("a.zip", &archive)]);
    }
    archive
}

#[test]
fn archives_may_not_nest_without_end() {
    assert_eq!(read(nested(3)).documents.len(), 1);
    assert_eq!(refusal(nested(4)).0, Code::Limit);
}

#[test]
fn other_encodings_are_named_or_marked() {
    let latin: Vec<u8> = UNNAMED.chars().map(|character| character as u8).collect();
    assert_eq!(refusal(latin.clone()), (Code::Encoding, 1));
    let options = with(|options: &mut ReadOptions| options.encoding = "latin1".parse().unwrap());
    assert_eq!(entities(&read_with(latin, &options).unwrap()), "Zoë");
    let utf16: Vec<u8> = format!("\u{feff}{UNNAMED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(entities(&read(utf16)), "Zoë");
}

#[test]
fn what_is_no_annotation_is_refused() {
    assert_eq!([refusal("").0, refusal("Dear reader,\nhello.").0], [Code::UnknownFormat; 2]);
    assert_eq!(problem(corefkit::read(&Input::path("no/such/file"), &ReadOptions::default(), &())).code, Code::Io);
}
