//! A folder with the work of several annotators, and what a page does with their items.

use std::collections::BTreeMap;

use corefkit::adjudicate::Adjudication;
use corefkit::{Input, Result};
use corefkit_commands::{Adjudicate, Job};
use serde_json::{Value, json};

use super::harness::{Folder, Page};
use crate::adjudication::{self, Gold};

pub const DECISIONS: &str = "out.jsonl.decisions.toml";
pub const SHEET: &str = "open.csv";

pub struct Team {
    pub folder: Folder,
    names: Vec<String>,
}

impl Team {
    /// The annotators are A, B and so on. Each has a line for each document, as in `[a Ann] met [b her [c old] dog]`.
    pub fn new<Text: AsRef<str>>(annotations: &[Text]) -> Self {
        let names = ('A'..).take(annotations.len()).map(|name| format!("{name}.jsonl")).collect();
        let team = Self { folder: Folder::new(), names };
        for (place, annotation) in annotations.iter().enumerate() {
            team.revise(place, annotation.as_ref());
        }
        team
    }

    pub fn revise(&self, annotator: usize, annotation: &str) {
        let lines: Vec<String> = annotation.lines().enumerate().map(|(number, line)| record(number, line)).collect();
        self.folder.write(&self.names[annotator], lines.join("\n"));
    }

    fn inputs(&self) -> Vec<Input> {
        self.names.iter().map(|name| Input::path(self.folder.path(name))).collect()
    }

    /// A sitting that ends in order.
    pub fn sitting<T>(&self, work: impl FnOnce(&mut Page) -> T) -> T {
        self.try_sitting(work).unwrap()
    }

    /// It is an error if the gold could not be written at the end.
    pub fn try_sitting<T>(&self, work: impl FnOnce(&mut Page) -> T) -> Result<T> {
        let job = &self.folder.job;
        let inputs = job.read(&self.inputs(), &()).unwrap();
        adjudication::open(&job.gold, &inputs, &(), |gold, saver| {
            Page::visit(gold, Gold::reply, saver, Vec::new(), |page| {
                let result = work(page);
                page.write_output().map(|()| result)
            })
        })
    }

    /// Runs the command, with a sheet.
    pub fn adjudicate(&self) -> Result<Adjudication> {
        let job = Adjudicate { items: Some(self.folder.path(SHEET)), gold: self.folder.job.gold.clone() };
        job.run(&self.inputs(), &())
    }

    /// Writes the number of a reading into the sheet's row for an item. It tells whether there is one.
    pub fn fill_in(&self, key: &Value, reading: usize) -> bool {
        let sheet = self.folder.read(SHEET);
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes());
        let mut writer = csv::Writer::from_path(self.folder.path(SHEET)).unwrap();
        let mut is_found = false;
        for row in reader.records() {
            let mut cells: Vec<String> = row.unwrap().iter().map(String::from).collect();
            if cells.iter().any(|cell| key["id"] == **cell) {
                cells[0] = (reading + 1).to_string();
                is_found = true;
            }
            writer.write_record(cells).unwrap();
        }
        is_found
    }
}

fn record(number: usize, marked: &str) -> String {
    let mut words: Vec<&str> = Vec::new();
    let mut open = Vec::new();
    let mut clusters = BTreeMap::<&str, Vec<[usize; 2]>>::new();
    for piece in marked.split_whitespace() {
        if let Some(label) = piece.strip_prefix('[') {
            open.push((label, words.len()));
            continue;
        }
        words.push(piece.trim_end_matches(']'));
        for _ in piece.matches(']') {
            let (label, start) = open.pop().unwrap();
            clusters.entry(label).or_default().push([start, words.len() - 1]);
        }
    }
    let clusters: Vec<_> = clusters.into_values().collect();
    json!({"doc_key": format!("story{number}"), "sentences": [words], "clusters": clusters}).to_string()
}

impl Page<'_> {
    pub fn inquire(&mut self, inquiry: Value) -> Value {
        self.ask(json!({"ask": "inquire", "inquiry": inquiry}))
    }

    /// Gives the description.
    pub fn rule(&mut self, ruling: Value) -> String {
        let answer = self.ask(json!({"ask": "rule", "ruling": ruling}));
        assert_eq!(answer["kind"], "update", "{answer}");
        answer["description"].as_str().unwrap_or("").into()
    }

    /// Of the only item on `words` in the open document.
    pub fn key(&self, words: &str) -> Value {
        let passage = self.passage(words);
        let rows = self.shown.items.values();
        let mut rows = rows.filter(|row| row["passage"] == passage && row["key"]["document"] == self.shown.document);
        let row = rows.next().unwrap_or_else(|| panic!("{words} has no item"));
        assert_eq!(rows.next(), None);
        row["key"].clone()
    }

    pub fn item(&mut self, words: &str) -> Value {
        self.inquire(json!({"about": "item", "item": self.key(words)}))
    }

    /// The choice of the reading that begins with `reading`.
    pub fn choice(&mut self, words: &str, reading: &str) -> Value {
        let item = self.item(words);
        let mut readings = item["readings"].as_array().unwrap().iter();
        let place = readings.position(|offered| offered["words"].as_str().unwrap().starts_with(reading));
        json!({"item": item["row"]["key"], "reading": place.unwrap_or_else(|| panic!("no {reading} in {item}"))})
    }

    pub fn choose(&mut self, words: &str, reading: &str) -> String {
        let choice = self.choice(words, reading);
        self.rule(json!({"do": "choose", "choice": choice}))
    }

    /// The words of each open item, in alphabetical order.
    pub fn open_items(&self) -> Vec<&str> {
        let open = self.shown.items.values().filter(|row| row["status"] == "open");
        let mut words: Vec<&str> = open.map(|row| row["excerpt"]["words"].as_str().unwrap()).collect();
        words.sort_unstable();
        words
    }

    /// The entities in the order of the text, as in `Ann, she; Bea`. Unlike keys, that is the same in every sitting.
    pub fn entities(&self) -> String {
        let mut mentions: Vec<&Value> = self.shown.mentions.values().collect();
        mentions.sort_by_key(|mention| (mention["passage"][0]["start"].as_u64(), self.quote(&mention["passage"])));
        let mut chains: Vec<(&Value, Vec<String>)> = Vec::new();
        for mention in mentions {
            let words = self.quote(&mention["passage"]);
            match chains.iter_mut().find(|(referent, _)| **referent == mention["referent"]) {
                Some((_, chain)) => chain.push(words),
                None => chains.push((&mention["referent"], vec![words])),
            }
        }
        Vec::from_iter(chains.into_iter().map(|(_, chain)| chain.join(", "))).join("; ")
    }
}
