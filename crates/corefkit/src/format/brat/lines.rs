//! The lines of an `.ann` file. The first character of a line's id says what kind of annotation it is.

use std::ops::Range;

use crate::diagnostic::quoted;
use crate::model::{Chars, Span};
use crate::source::{Source, offset_in};
use crate::{Code, Log, Result};

/// A marked span: `T1 Person 0 3 Ann`, or with a gap, `T2 Person 0 3;8 11 Ann Lee`.
pub(super) struct TextBound<'a> {
    pub id: &'a str,
    pub label: &'a str,
    /// Its part of [`Annotations::fragments`].
    fragments: Range<usize>,
    /// The text that is said to be at its offsets.
    pub quote: &'a str,
    pub line: u32,
}

/// A link between two ids: `R1 Coreference Arg1:T2 Arg2:T1`, or two neighbours in `* Equiv T1 T2 T3`.
pub(super) struct Relation<'a> {
    pub label: &'a str,
    pub anaphor: &'a str,
    pub antecedent: &'a str,
    pub line: u32,
}

/// An attribute (`A1 Number T1 plural`), a note (`#1 AnnotatorNotes T1 unsure`) or a normalisation
/// (`N1 Reference T1 Wikipedia:534366 Ann`).
pub(super) struct Attribute<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub value: &'a str,
}

/// `E1 Meeting:T3 Agent:T1`, of which only the span that triggers it matters here.
pub(super) struct Event<'a> {
    pub id: &'a str,
    pub trigger: &'a str,
}

/// What the lines of one file say.
#[derive(Default)]
pub(super) struct Annotations<'a> {
    pub spans: Vec<TextBound<'a>>,
    /// The offsets of all `spans` in one list, which spares an allocation for each.
    fragments: Vec<Span<Chars>>,
    pub relations: Vec<Relation<'a>>,
    pub attributes: Vec<Attribute<'a>>,
    pub events: Vec<Event<'a>>,
}

impl<'a> Annotations<'a> {
    /// Reads a file.
    ///
    /// brat itself divides a span at a line end, but converters and its early versions quote the line end as it is. So
    /// where a quote is shorter than its offsets say, the lines after it may be the rest of it.
    pub fn parse(source: &'a Source, log: &mut Log) -> Result<Self> {
        let mut annotations = Self::default();
        // The characters that the last span's quote still lacks.
        let mut lacking = 0;
        for (number, line) in (1..).zip(source.lines(source.text())) {
            if continues_quote(line, lacking) {
                lacking = lacking.saturating_sub(line.chars().count() + 1);
                annotations.extend_last_quote(source, line);
                continue;
            }
            let span_count = annotations.spans.len();
            if !line.trim().is_empty() && annotations.add(line.trim_start(), number).is_none() {
                let problem = source.problem(Code::Syntax, line, format!("{} is not brat standoff", quoted(line)));
                log.broken(problem.remedy("write `T1 Label 0 3 Ann` or `R1 Label Arg1:T2 Arg2:T1`"))?;
            }
            let is_span = annotations.spans.len() > span_count;
            lacking = if is_span { annotations.lacking_in_last_quote() } else { 0 };
        }
        Ok(annotations)
    }

    pub fn fragments_of(&self, span: &TextBound) -> &[Span<Chars>] {
        &self.fragments[span.fragments.clone()]
    }

    /// The characters that the span's quote should have.
    pub fn length_of(&self, span: &TextBound) -> usize {
        let fragments = self.fragments_of(span);
        let characters: usize = fragments.iter().map(|fragment| fragment.len() as usize).sum();
        let spaces_between = fragments.len() - 1;
        characters + spaces_between
    }

    fn lacking_in_last_quote(&self) -> usize {
        let span = self.spans.last().expect("a span was just added");
        self.length_of(span).saturating_sub(span.quote.chars().count())
    }

    fn extend_last_quote(&mut self, source: &'a Source, line: &'a str) {
        let span = self.spans.last_mut().expect("a span comes before its further lines");
        let start = offset_in(source.text(), span.quote);
        let end = offset_in(source.text(), line) + line.len();
        span.quote = &source.text()[start..end];
    }

    /// Adds what a line says. Gives nothing if it is malformed.
    pub fn add(&mut self, written: &'a str, line: u32) -> Option<()> {
        let mut fields = Fields { rest: written };
        let id = fields.word()?;
        let label = fields.word()?;
        if !is_id(id) {
            return None;
        }
        match id.bytes().next()? {
            b'T' => self.add_span(id, label, fields, line)?,
            b'R' => self.add_relation(label, fields, line)?,
            b'*' => self.add_equivalence(label, fields, line)?,
            b'E' => {
                let (_kind, trigger) = label.rsplit_once(':')?;
                self.events.push(Event { id, trigger });
            }
            b'N' => {
                let owner = fields.word()?;
                let value = fields.word()?;
                self.attributes.push(Attribute { owner, name: label, value });
            }
            b'A' | b'M' | b'#' => {
                let owner = fields.word()?;
                self.attributes.push(Attribute { owner, name: label, value: fields.rest.trim() });
            }
            _ => return None,
        }
        Some(())
    }

    fn add_span(&mut self, id: &'a str, label: &'a str, mut fields: Fields<'a>, line: u32) -> Option<()> {
        let first_fragment = self.fragments.len();
        loop {
            let start = fields.number()?;
            let end = fields.number()?;
            self.fragments.push(Span::new(start, end));
            let Some(further) = fields.rest.strip_prefix(';') else { break };
            fields.rest = further;
        }
        let quote = fields.rest.strip_prefix(['\t', ' '])?;
        self.spans.push(TextBound { id, label, fragments: first_fragment..self.fragments.len(), quote, line });
        Some(())
    }

    /// The anaphor comes first, unless the name of the first argument says otherwise.
    fn add_relation(&mut self, label: &'a str, mut fields: Fields<'a>, line: u32) -> Option<()> {
        let (first_role, first) = fields.word()?.split_once(':')?;
        let (_, second) = fields.word()?.split_once(':')?;
        let relation = match first_role {
            "Arg2" | "Antecedent" => Relation { label, anaphor: second, antecedent: first, line },
            _ => Relation { label, anaphor: first, antecedent: second, line },
        };
        self.relations.push(relation);
        Some(())
    }

    /// Links each id to the one before it.
    fn add_equivalence(&mut self, label: &'a str, mut fields: Fields<'a>, line: u32) -> Option<()> {
        let mut antecedent = fields.word()?;
        while let Some(anaphor) = fields.word() {
            self.relations.push(Relation { label, anaphor, antecedent, line });
            antecedent = anaphor;
        }
        Some(())
    }
}

fn is_id(word: &str) -> bool {
    word == "*" || word.starts_with('#') || word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `line` goes on with a quote that is `lacking` so many characters, of which one is the line end before it.
fn continues_quote(line: &str, lacking: usize) -> bool {
    lacking > 0 && line.trim_end().chars().count() < lacking && !is_annotation(line)
}

fn is_annotation(line: &str) -> bool {
    line.contains('\t') && Annotations::default().add(line, 0).is_some()
}

/// Takes the fields off a line. Editors turn tabs into spaces, so either separates.
struct Fields<'a> {
    rest: &'a str,
}

impl<'a> Fields<'a> {
    fn word(&mut self) -> Option<&'a str> {
        let word = self.take_while(|byte| byte > b' ');
        (!word.is_empty()).then_some(word)
    }

    fn number(&mut self) -> Option<u32> {
        self.take_while(|byte| byte.is_ascii_digit()).parse().ok()
    }

    /// Skips white space first.
    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let trimmed = self.rest.trim_ascii_start();
        let (field, rest) = trimmed.split_at(trimmed.bytes().take_while(|&byte| belongs(byte)).count());
        self.rest = rest;
        field
    }
}
