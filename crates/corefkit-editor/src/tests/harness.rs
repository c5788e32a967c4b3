//! A folder to work in, and a stand-in for the page.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use corefkit::{Input, Result};
use corefkit_commands::AnnotateOptions;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::project::messages::{Call, Reply};
use crate::project::{self, OutputWriter, Project, Saver, lock};

pub const STORY: &str = "Marta found a letter. She woke her brother, and he lit the oven.\n\n\
    The old men and women waited at the window. It was cold, so Marta's brother let them in.\n";

pub struct Folder {
    root: TempDir,
    pub input: &'static str,
    pub job: AnnotateOptions,
}

impl Folder {
    /// With [`STORY`] as the input.
    pub fn new() -> Self {
        Self::with("story.txt", STORY)
    }

    pub fn with(input: &'static str, text: &str) -> Self {
        let mut folder = Self { root: TempDir::new().unwrap(), input, job: AnnotateOptions::default() };
        folder.write(input, text);
        folder.job.gold.destination.output = folder.path("out.jsonl");
        folder
    }

    /// Learning takes most of the time of a short sitting.
    pub fn without_suggestions(mut self) -> Self {
        self.write("rules.toml", "version = 1\n[editor]\nsuggestions = false\n");
        self.job.gold.adjudication.rules.guidelines = Some(self.path("rules.toml"));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The first document of the output.
    pub fn output(&self) -> Value {
        serde_json::from_str(self.read("out.jsonl").lines().next().unwrap()).unwrap()
    }

    /// A sitting that ends as a kill would end it, without writing the output.
    pub fn try_sitting<T>(&self, work: impl FnOnce(&mut Page) -> T) -> Result<T> {
        let inputs = self.job.read(&[Input::path(self.path(self.input))], &())?;
        project::open(&self.job.gold, inputs, &(), |project, saver| {
            let warnings = project.warnings().iter().map(|warning| warning.message.clone()).collect();
            Ok(Page::visit(project, Project::reply, saver, warnings, work))
        })
    }

    /// A sitting that ends in order.
    pub fn sitting<T>(&self, work: impl FnOnce(&mut Page) -> T) -> T {
        let done = self.try_sitting(|page| {
            let result = work(page);
            page.write_output().unwrap();
            result
        });
        done.unwrap()
    }

    pub fn refusal(&self) -> String {
        self.try_sitting(|_| ()).unwrap_err().to_string()
    }
}

/// What a page knows of its document.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub document: usize,
    pub revision: u64,
    pub text: String,
    pub mentions: BTreeMap<u64, Value>,
    pub entities: BTreeMap<u64, Value>,
    /// In adjudicating, the rows of all documents by their ids.
    pub items: BTreeMap<String, Value>,
}

impl Shown {
    fn apply(&mut self, update: &Value) {
        for (list, field, table) in
            [("mentions", "mention", &mut self.mentions), ("entities", "entity", &mut self.entities)]
        {
            for item in update[list].as_array().unwrap() {
                let key = item["key"].as_u64().unwrap();
                if item[field].is_null() {
                    table.remove(&key);
                } else {
                    table.insert(key, item[field].clone());
                }
            }
        }
        if let Some(items) = update["items"].as_object() {
            self.add_rows(&items["changed"]);
            for key in items["removed"].as_array().unwrap() {
                self.items.remove(key["id"].as_str().unwrap());
            }
        }
    }

    fn add_rows(&mut self, rows: &Value) {
        for row in rows.as_array().into_iter().flatten() {
            self.items.insert(row["key"]["id"].as_str().unwrap().into(), row.clone());
        }
    }

    pub fn contents(&self) -> Value {
        json!([self.mentions, self.entities])
    }
}

pub struct Page<'a> {
    server: &'a dyn Fn(Call) -> Reply,
    writer: &'a mut dyn FnMut() -> Result<()>,
    pub warnings: Vec<String>,
    pub shown: Shown,
}

impl Page<'_> {
    /// Opens the first document of what is `served`.
    pub fn visit<Writer: OutputWriter, T>(
        served: Writer::Work,
        reply: fn(&mut Writer::Work, Call) -> Reply,
        mut saver: Saver<Writer>,
        warnings: Vec<String>,
        work: impl FnOnce(&mut Page) -> T,
    ) -> T {
        let served = Mutex::new(served);
        let server = |call| reply(&mut lock(&served), call);
        let mut writer = || saver.finish(&served);
        let mut page = Page { server: &server, writer: &mut writer, warnings, shown: Shown::default() };
        page.open(0);
        work(&mut page)
    }

    pub fn reply(&mut self, request: Value) -> Value {
        let call = json!({"document": self.shown.document, "revision": self.shown.revision, "request": request});
        let reply = json!((self.server)(serde_json::from_value(call).unwrap()));
        self.shown.revision = reply["revision"].as_u64().unwrap();
        if reply["answer"]["kind"] == "update" {
            self.shown.apply(&reply["answer"]);
        }
        reply
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.reply(request)["answer"].take()
    }

    pub fn open(&mut self, document: usize) -> Value {
        self.shown = Shown { document, ..Shown::default() };
        let view = self.ask(json!({"ask": "document"}));
        self.shown.text = view["text"].as_str().unwrap().into();
        self.shown.apply(&view["contents"]);
        let items = self.ask(json!({"ask": "inquire", "inquiry": {"about": "items"}}));
        self.shown.add_rows(&items["rows"]);
        view
    }

    pub fn write_output(&mut self) -> Result<()> {
        (self.writer)()
    }

    /// Gives the description.
    pub fn edit(&mut self, command: Value) -> String {
        let answer = self.ask(json!({"ask": "edit", "command": command}));
        assert_eq!(answer["kind"], "update", "{answer}");
        answer["description"].as_str().unwrap_or("").into()
    }

    /// Gives the reason, and checks that nothing has changed.
    pub fn refused(&mut self, command: Value) -> String {
        let before = self.shown.contents();
        let answer = self.ask(json!({"ask": "edit", "command": command}));
        self.open(self.shown.document);
        assert_eq!(self.shown.contents(), before);
        answer["reason"].as_str().unwrap_or_else(|| panic!("{answer}")).into()
    }

    pub fn undo(&mut self) -> bool {
        self.ask(json!({"ask": "undo"}))["kind"] == "update"
    }

    pub fn redo(&mut self) -> bool {
        self.ask(json!({"ask": "redo"}))["kind"] == "update"
    }

    /// Where the text first reads as `words`. Brackets mark the parts that are meant: `[The old] men and [women]`.
    pub fn passage(&self, words: &str) -> Value {
        let marked = if words.contains('[') { words.to_owned() } else { format!("[{words}]") };
        let byte = self.shown.text.find(&marked.replace(['[', ']'], "")).unwrap_or_else(|| panic!("no {words}"));
        let mut position = self.shown.text[..byte].encode_utf16().count();
        let mut runs = Vec::new();
        for (index, piece) in marked.split(['[', ']']).enumerate() {
            let end = position + piece.encode_utf16().count();
            if index % 2 == 1 {
                runs.push(json!({"start": position, "end": end}));
            }
            position = end;
        }
        runs.into()
    }

    pub fn mention(&self, words: &str) -> u64 {
        let passage = self.passage(words);
        let found = self.shown.mentions.iter().find(|(_, mention)| mention["passage"] == passage);
        *found.unwrap_or_else(|| panic!("{words} is no mention")).0
    }

    pub fn details(&self, words: &str) -> &Value {
        &self.shown.mentions[&self.mention(words)]
    }

    pub fn entity(&self, words: &str) -> u64 {
        self.details(words)["referent"].as_u64().unwrap()
    }

    pub fn name(&self, entity: u64) -> &str {
        self.shown.entities[&entity]["name"].as_str().unwrap()
    }

    pub fn assignment(&self, passages: &[&str], referent: impl Into<Value>) -> Value {
        let passages: Vec<Value> = passages.iter().map(|words| self.passage(words)).collect();
        let accepted = json!({"span": false, "entity": false});
        json!({"command": "assign", "passages": passages, "referent": referent.into(), "accepted": accepted})
    }

    pub fn assign(&mut self, words: &str, referent: impl Into<Value>) -> String {
        self.edit(self.assignment(&[words], referent))
    }

    /// Makes an entity of these passages.
    pub fn chain(&mut self, passages: &[&str]) -> u64 {
        self.edit(self.assignment(passages, Value::Null));
        self.entity(passages[0])
    }

    pub fn set_attribute(&mut self, words: &str, name: &str, value: &str) {
        let of = json!({"mentions": [self.mention(words)]});
        self.edit(json!({"command": "set_attribute", "of": of, "name": name, "value": value}));
    }

    pub fn quote(&self, passage: &Value) -> String {
        let units: Vec<u16> = self.shown.text.encode_utf16().collect();
        let mut parts = Vec::new();
        for run in passage.as_array().unwrap() {
            let [start, end] = ["start", "end"].map(|edge| run[edge].as_u64().unwrap() as usize);
            parts.push(String::from_utf16(&units[start..end]).unwrap());
        }
        parts.join(" … ")
    }

    /// The words of each entity's mentions, in the order in which both were made. A lost one is in parentheses.
    pub fn chains(&self) -> Vec<Vec<String>> {
        let mut chains: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        for mention in self.shown.mentions.values() {
            let Some(entity) = mention["referent"].as_u64() else { continue };
            chains.entry(entity).or_default().push(match mention["lost"]["quote"].as_str() {
                Some(words) => format!("({words})"),
                None => self.quote(&mention["passage"]),
            });
        }
        chains.into_values().collect()
    }
}
