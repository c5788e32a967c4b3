//! A folder in which `adjudicate` runs, and a sheet that a test fills in.

use std::fs;
use std::path::PathBuf;

use corefkit::adjudicate::{Adjudication, Decision, DecisionsFile};
use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Corpus, Input, ReadOptions, Result};
use corefkit_commands::{Adjudicate, Job};

use crate::support::*;

/// They differ on `she` and on `he`.
pub const FIRST: &str = "[a Ann] met [b Bea] and [a she] waved at [c Cy] and [c he] left";
pub const SECOND: &str = "[a Ann] met [b Bea] and [b she] waved at [c Cy] and [d he] left";

pub const DECISIONS: &str = "gold.jsonl.decisions.toml";

pub struct Project {
    folder: tempfile::TempDir,
    /// They are called A, B and so on.
    pub annotations: Vec<Corpus>,
    pub sheet_name: &'static str,
}

impl Project {
    /// After a first run, which writes the sheet.
    pub fn new() -> Self {
        Self::of(&[FIRST, SECOND])
    }

    pub fn of(texts: &[&str]) -> Self {
        Self::of_corpora(texts.iter().map(|text| marked(text)).collect())
    }

    pub fn of_corpora(annotations: Vec<Corpus>) -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), annotations, sheet_name: "open.csv" };
        project.run().unwrap();
        project
    }

    pub fn revise(&mut self, texts: &[&str]) {
        self.annotations = texts.iter().map(|text| marked(text)).collect();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run_to(&self, output: &str) -> Result<Adjudication> {
        let mut inputs = Vec::new();
        for (name, annotation) in ('A'..).zip(&self.annotations) {
            let Written::File(text) = write(annotation, OutputFormat::Jsonl, &()).unwrap().0 else { unreachable!() };
            inputs.push(Input::bytes(&name.to_string(), text));
        }
        let mut job = Adjudicate { items: Some(self.path(self.sheet_name)), ..Adjudicate::default() };
        job.gold.destination.output = self.path(output);
        job.gold.destination.to = output.ends_with("brat").then_some(OutputFormat::Brat);
        job.run(&inputs, &())
    }

    pub fn run(&self) -> Result<Adjudication> {
        self.run_to("gold.jsonl")
    }

    /// Saves `sheet`, and runs.
    pub fn submit(&self, sheet: &Sheet) -> Result<Adjudication> {
        self.submit_text(&sheet.to_csv(b','))
    }

    pub fn submit_text(&self, text: &str) -> Result<Adjudication> {
        fs::write(self.path(self.sheet_name), text).unwrap();
        self.run()
    }

    /// Those of submitting `sheet`.
    pub fn warnings(&self, sheet: &Sheet) -> Vec<Code> {
        codes(&self.submit(sheet).unwrap().warnings)
    }

    pub fn gold(&self) -> String {
        self.gold_in("gold.jsonl")
    }

    pub fn gold_in(&self, name: &str) -> String {
        entities(&corefkit::read(&Input::path(self.path(name)), &ReadOptions::default(), &()).unwrap())
    }

    pub fn decisions(&self) -> Vec<Decision> {
        if !self.path(DECISIONS).exists() {
            return Vec::new();
        }
        DecisionsFile::read(&Input::path(self.path(DECISIONS))).unwrap().decisions().to_vec()
    }

    pub fn sheet(&self) -> Sheet {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_path(self.path(self.sheet_name)).unwrap();
        Sheet(reader.records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect())
    }
}

/// Its first row has the titles. The others are named by their mentions.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(pub Vec<Vec<String>>);

impl Sheet {
    pub fn column(&self, title: &str) -> usize {
        self.0[0].iter().position(|cell| cell == title).unwrap_or_else(|| panic!("no column {title}"))
    }

    /// The first about `mention`.
    pub fn row(&self, mention: &str) -> usize {
        let context = self.column("context");
        let found = self.0.iter().position(|row| row[context].contains(&format!("[{mention}]")));
        found.unwrap_or_else(|| panic!("no row on {mention} in {self:?}"))
    }

    pub fn get(&self, mention: &str, title: &str) -> &str {
        &self.0[self.row(mention)][self.column(title)]
    }

    /// It adds the column if there is none.
    pub fn with(mut self, mention: &str, title: &str, text: &str) -> Self {
        if !self.0[0].iter().any(|cell| cell == title) {
            for row in &mut self.0 {
                row.push(String::new());
            }
            *self.0[0].last_mut().unwrap() = title.into();
        }
        let row = self.row(mention);
        let column = self.column(title);
        self.0[row][column] = text.into();
        self
    }

    /// Chooses the reading whose cell has `words`.
    pub fn choosing(self, mention: &str, words: &str) -> Self {
        let number = (1..).find(|number| self.get(mention, &format!("reading {number}")).contains(words)).unwrap();
        self.with(mention, "choice", &number.to_string())
    }

    /// For [`Project::new`], with the choices that give [`CHOSEN`].
    pub fn filled(self) -> Self {
        self.choosing("she", "“Ann”").choosing("he", "of its own")
    }

    pub fn without(mut self, title: &str) -> Self {
        let column = self.column(title);
        for row in &mut self.0 {
            row.remove(column);
        }
        self
    }

    pub fn to_csv(&self, delimiter: u8) -> String {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).terminator(csv::Terminator::CRLF).flexible(true);
        let mut writer = builder.from_writer(Vec::new());
        for row in &self.0 {
            writer.write_record(row).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }
}

pub const CHOSEN: &str = "Ann, she; Bea; Cy; he";
