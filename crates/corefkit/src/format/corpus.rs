//! Reads every file of an input into one corpus for each annotator.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{self, Contents};
use super::{ReadOptions, Spans, inception, layer_choice, misreadings, mmax2, namesakes};
use crate::diagnostic::listed;
use crate::model::{Corpus, Counting, Document, Draft, SpanUnitSource};
use crate::source::{File, Files, Input, SpanList};
use crate::{Choice, Code, Diagnostic, Error, Log, Monitor, Place, Result};

/// Reads a file, a folder or an archive.
///
/// Of an export that holds several annotators, it reads the one after whom `input` is [named](Input::named).
pub fn read(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let mut corpora = read_annotators(input, options, monitor)?;
    if let [first, _, ..] = &corpora[..] {
        let names = listed(corpora.iter().map(|corpus| corpus.name.clone()));
        let problem = Diagnostic::new(Code::SeveralAnnotators, format!("it holds several annotators: {names}"));
        let remedy = format!("choose one, as in {}={}", first.name, input.place());
        return Err(problem.at(input.place()).remedy(remedy).into());
    }
    Ok(corpora.pop().expect("there is at least one corpus"))
}

/// Reads one corpus for each annotator of a project export, and just one from any other input.
///
/// There is at least one corpus, and the first has the warnings of all.
pub fn read_annotators(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
    if let Some(lists) = input.span_lists() {
        return Ok(vec![from_memory(input, lists, options, monitor)?]);
    }
    let mut log = Log::new(options.repair);
    let input_files = input.files()?;
    let mut wanted = input_files.listed().to_vec();
    inception::select(&mut wanted, input)?;
    mmax2::hide_companions(&mut wanted);
    files::hide_companions(&mut wanted, options);

    let mut contents = files::read_all(wanted.iter().collect(), &input_files, options, monitor)?;
    layer_choice::settle(&mut contents, input, &input_files, options, monitor, &mut log)?;
    let mut gathered = Gathered::new(contents, &mut log);
    if gathered.by_annotator.is_empty() {
        return Err(no_document(input, &input_files, &log));
    }
    misreadings::check(&gathered.documents(), options, &mut log)?;
    if let Some(name) = input.given_name() {
        gathered.choose_annotator(name);
    }
    gathered.into_corpora(input, log)
}

/// What all the files of an input gave.
#[derive(Default)]
struct Gathered<'f> {
    /// Each document with the file that it is from.
    by_annotator: BTreeMap<Option<String>, Vec<(&'f File, Document)>>,
    formats: BTreeSet<&'static str>,
    /// The files that were not read, although they may be annotations.
    skipped: Vec<Place>,
}

impl<'f> Gathered<'f> {
    /// The files' warnings go to `log`.
    fn new(contents: Vec<Contents<'f>>, log: &mut Log) -> Self {
        let mut gathered = Self::default();
        for Contents { file, format, documents, may_be_annotation, warnings } in contents {
            log.warnings.extend(warnings);
            if let Some(format) = format {
                gathered.formats.insert(format.name());
            }
            if may_be_annotation {
                gathered.skipped.push(Place::file(file.name.clone()));
            }
            for document in documents {
                gathered.by_annotator.entry(document.annotator.clone()).or_default().push((file, document));
            }
        }
        gathered
    }

    fn documents(&self) -> Vec<&Document> {
        self.by_annotator.values().flatten().map(|(_, document)| document).collect()
    }

    /// Drops the other annotators, if there is one called `name`.
    fn choose_annotator(&mut self, name: &str) {
        let chosen = Some(name.to_owned());
        if self.by_annotator.contains_key(&chosen) {
            self.by_annotator.retain(|annotator, _| *annotator == chosen);
        }
    }

    fn into_corpora(self, input: &Input, mut log: Log) -> Result<Vec<Corpus>> {
        let has_several_annotators = self.by_annotator.len() > 1;
        let mut corpora = Vec::new();
        for (annotator, documents) in self.by_annotator {
            inception::warn_of_unfinished(&documents, &mut log);
            let name = match annotator {
                Some(annotator) if has_several_annotators => annotator,
                _ => input.name().into(),
            };
            corpora.push(Corpus {
                name,
                place: input.place(),
                formats: self.formats.iter().copied().collect(),
                documents: namesakes::tell_apart(documents, &mut log)?,
                skipped: self.skipped.clone(),
                warnings: Vec::new(),
            });
        }
        corpora.first_mut().expect("an input without documents was refused").warnings = log.warnings;
        Ok(corpora)
    }
}

/// Why an input gave nothing. If the option `repair` dropped something, that is the reason.
fn no_document(input: &Input, input_files: &Files, log: &Log) -> Error {
    if let Some(problem) = log.warnings.iter().find(|warning| warning.dropped) {
        return Diagnostic { dropped: false, ..problem.clone() }.into();
    }
    let is_inception_project = input_files.listed().iter().any(|file| file.relative.contains("annotation_ser/"));
    let remedy = if is_inception_project {
        "export the project again, with TSV 3 or XMI as its secondary format".into()
    } else {
        files::format_remedy()
    };
    Diagnostic::new(Code::UnknownFormat, "it holds no document").at(input.place()).remedy(remedy).into()
}

/// A document's number stands in for its line.
fn from_memory(input: &Input, lists: &[SpanList], options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let mut log = Log::default();
    let place = input.place();
    let numbered_lists = lists.iter().zip(1..).collect();
    let documents = log.each(monitor, "reading", numbered_lists, |(list, number), log| {
        let mut document = Draft { place: place.on_line(number), ..list.draft() }.finish(log)?;
        if !document.name.given {
            document.name.text = format!("{}#{number}", input.name());
            document.provenance.is_numbered = true;
        }
        document.provenance.counting = Counting::Offsets(options.spans.unwrap_or(Spans::WordInclusive));
        if options.spans.is_some() {
            document.provenance.span_unit_source = SpanUnitSource::Stated;
        }
        Ok(document)
    })?;
    Ok(Corpus { name: input.name().into(), place, documents, warnings: log.warnings, ..Corpus::default() })
}
