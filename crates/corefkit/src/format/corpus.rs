//! Reads every file of an input into one corpus for each annotator.

use std::collections::BTreeMap;

use super::files::{self, Contents};
use super::{ReadOptions, Spans, inception, layer_choice, misreadings, mmax2, namesakes};
use crate::diagnostic::listed;
use crate::model::{Corpus, Counting, Document, Draft, SpanUnit};
use crate::source::{File, Files, Input, SpanList};
use crate::{Choice, Code, Diagnostic, Error, Log, Monitor, Place, Result};

/// Reads a file, a folder or an archive.
///
/// Of an export that holds several annotators, it reads the one after whom `input` is [named](Input::named).
pub fn read(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let mut corpora = read_annotators(input, options, monitor)?;
    if corpora.len() > 1 {
        let names = listed(corpora.iter().map(|corpus| corpus.name.clone()));
        let problem = Diagnostic::new(Code::SeveralAnnotators, format!("it holds several annotators: {names}"));
        let remedy = format!("choose one, as in {}={}", corpora[0].name, input.place());
        return Err(problem.at(input.place()).remedy(remedy).into());
    }
    Ok(corpora.remove(0))
}

/// Reads one corpus for each annotator of a project export, and just one from any other input.
pub fn read_annotators(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
    if let Some(lists) = &input.lists {
        return Ok(vec![from_memory(input, lists, options, monitor)?]);
    }
    let mut log = Log::new(options.repair);
    let all = input.files()?;
    let mut wanted = all.listed().to_vec();
    inception::select(&mut wanted, input)?;
    mmax2::hide_companions(&mut wanted);
    files::hide_companions(&mut wanted, options);

    let mut contents = files::read_all(wanted.iter().collect(), &all, options, monitor)?;
    layer_choice::settle(&mut contents, input, &all, options, monitor, &mut log)?;
    let mut formats = Vec::new();
    let mut skipped = Vec::new();
    let mut by_annotator = BTreeMap::<Option<String>, Vec<(&File, Document)>>::new();
    for Contents { file, format, documents, may_be_annotation, mut warnings } in contents {
        log.warnings.append(&mut warnings);
        formats.extend(format.map(Choice::name));
        if may_be_annotation {
            skipped.push(Place::file(file.name.clone()));
        }
        for document in documents {
            by_annotator.entry(document.annotator.clone()).or_default().push((file, document));
        }
    }
    if by_annotator.is_empty() {
        return Err(no_document(input, &all, &log));
    }
    formats.sort_unstable();
    formats.dedup();
    let documents: Vec<&Document> = by_annotator.values().flatten().map(|(_, document)| document).collect();
    misreadings::check(&documents, options, &mut log)?;

    if let Some(chosen) = input.given_name().map(|name| Some(name.to_owned()))
        && by_annotator.contains_key(&chosen)
    {
        by_annotator.retain(|annotator, _| *annotator == chosen);
    }
    let is_sole = by_annotator.len() == 1;
    let mut corpora = Vec::new();
    for (annotator, documents) in by_annotator {
        inception::warn_of_unfinished(&documents, &mut log);
        corpora.push(Corpus {
            name: annotator.filter(|_| !is_sole).unwrap_or_else(|| input.name().into()),
            place: input.place(),
            formats: formats.clone(),
            documents: namesakes::tell_apart(documents, &mut log)?,
            skipped: skipped.clone(),
            warnings: Vec::new(),
        });
    }
    corpora[0].warnings = log.warnings;
    Ok(corpora)
}

fn no_document(input: &Input, all: &Files, log: &Log) -> Error {
    if let Some(problem) = log.warnings.iter().find(|warning| warning.dropped) {
        return Diagnostic { dropped: false, ..problem.clone() }.into();
    }
    let is_project = all.listed().iter().any(|file| file.relative.contains("annotation_ser/"));
    let remedy = if is_project {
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
    let documents = log.each(monitor, "reading", lists.iter().zip(1..).collect(), |(list, number), log| {
        let mut document = Draft { place: place.on_line(number), ..list.draft() }.finish(log)?;
        if !document.name.given {
            document.name.text = format!("{}#{number}", input.name());
            document.provenance.is_numbered = true;
        }
        document.provenance.counting = Counting::Offsets(options.spans.unwrap_or(Spans::WordInclusive));
        if options.spans.is_some() {
            document.provenance.span_unit = SpanUnit::Stated;
        }
        Ok(document)
    })?;
    Ok(Corpus { name: input.name().into(), place, documents, warnings: log.warnings, ..Corpus::default() })
}
