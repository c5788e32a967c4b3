//! Reads every file of an input into one corpus.

use foldhash::HashMap;

use super::{Format, ReadOptions, Reading, inception, mmax2};
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document, Draft, Name};
use crate::source::{File, Files, Input, Source, SpanList};
use crate::{Choice, Code, Diagnostic, Error, Log, Monitor, Place, Result};

/// Files that lie beside annotations without being any.
const COMPANIONS: [&str; 3] = ["txt", "conf", "dtd"];

/// The warnings of one file that get an excerpt. Later ones only name their line.
const ILLUSTRATED: usize = 200;

/// Reads a file, a folder or an archive.
///
/// Of an export that holds several annotators, it reads the one after whom `input` is [named](Input::named).
pub fn read(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let mut corpora = read_annotators(input, options, monitor)?;
    if corpora.len() > 1 {
        let names: Vec<&str> = corpora.iter().map(|corpus| corpus.name.as_str()).collect();
        let problem =
            Diagnostic::new(Code::SeveralAnnotators, format!("it holds several annotators: {}", names.join(", ")));
        return Err(problem
            .at(input.place())
            .remedy(format!("choose one, as in {}={}", names[0], input.place()))
            .into());
    }
    Ok(corpora.remove(0))
}

/// Reads one corpus for each annotator of a project export, and just one from any other input.
pub fn read_annotators(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
    if let Some(lists) = &input.lists {
        return Ok(vec![from_memory(input, lists, monitor)?]);
    }
    let all = input.files()?;
    let mut files = all.listed().to_vec();
    inception::select(&mut files);
    mmax2::hide_companions(&mut files);
    // Plain text is only read from a folder when it is asked for.
    let is_wanted =
        |file: &File| matches!(options.format, Some(Format::Crac | Format::Text)) && file.extension() == "txt";
    files.retain(|file| file.chosen || is_wanted(file) || !COMPANIONS.contains(&file.extension().as_str()));
    let mut log = Log::new(options.repair);
    let read = log.each(monitor, "reading", files.iter().collect(), |file, log| {
        match read_file(file, &all, options, monitor, log) {
            Err(Error::Input(problem)) if options.skips_broken_files && !file.chosen => {
                log.broken(*problem).map(|()| None)
            }
            read => read,
        }
    })?;
    let mut formats: Vec<_> = read.iter().flatten().map(|(format, _)| format.name()).collect();
    formats.sort_unstable();
    formats.dedup();
    let with_files = files.iter().zip(read).flat_map(|(file, read)| {
        read.into_iter().flat_map(|(_, documents)| documents).map(move |document| (file, document))
    });
    let mut documents: Vec<_> = with_files.collect();
    if documents.is_empty() {
        if let Some(problem) = log.warnings.iter().find(|warning| warning.dropped) {
            return Err(Diagnostic { dropped: false, ..problem.clone() }.into());
        }
        let is_project = all.listed().iter().any(|file| file.relative.contains("annotation_ser/"));
        let remedy = if is_project {
            "export the project again, with TSV 3 or XMI as its secondary format".into()
        } else {
            format_remedy()
        };
        return Err(Diagnostic::new(Code::UnknownFormat, "it holds no document")
            .at(input.place())
            .remedy(remedy)
            .into());
    }
    documents.sort_by(|(_, a), (_, b)| a.annotator.cmp(&b.annotator));
    let mut corpora = Vec::new();
    while let Some(annotator) = documents.last().map(|(_, document)| document.annotator.clone()) {
        let mut own = documents.split_off(documents.partition_point(|(_, document)| document.annotator < annotator));
        tell_names_apart(&mut own)?;
        let (name, documents) =
            (annotator.unwrap_or(input.name().into()), own.into_iter().map(|(_, document)| document).collect());
        corpora.push(Corpus { name, place: input.place(), formats: formats.clone(), documents, warnings: Vec::new() });
    }
    corpora.reverse();
    if corpora.iter().any(|corpus| corpus.name == input.name()) {
        corpora.retain(|corpus| corpus.name == input.name());
    }
    if let [sole] = &mut corpora[..] {
        sole.name = input.name().into();
    }
    corpora[0].warnings = log.warnings;
    Ok(corpora)
}

/// A document's number stands in for its line.
fn from_memory(input: &Input, lists: &[SpanList], monitor: &dyn Monitor) -> Result<Corpus> {
    let (mut log, place) = (Log::default(), input.place());
    let documents = log.each(monitor, "reading", lists.iter().zip(1..).collect(), |(list, number), log| {
        let mut draft = Draft { place: place.on_line(number), ..list.draft() };
        if !draft.name.given {
            draft.name.text = format!("{}#{number}", input.name());
        }
        draft.finish(log)
    })?;
    Ok(Corpus { name: input.name().into(), place, formats: Vec::new(), documents, warnings: log.warnings })
}

fn format_remedy() -> String {
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    format!("check the path, or name the format with --format: {}", formats.join(", "))
}

fn read_file(
    file: &File,
    files: &Files,
    options: &ReadOptions,
    monitor: &dyn Monitor,
    log: &mut Log,
) -> Result<Option<(Format, Vec<Document>)>> {
    let bytes = file.bytes()?;
    let source = Source::decode(file.name.clone(), &bytes, options.encoding.0);
    // A picture or a program in a folder is not text in a wrong encoding.
    let is_binary = !file.chosen && source.is_err() && bytes.contains(&0);
    let recognised = match source {
        _ if is_binary => None,
        source => {
            source.map(|source| options.format.or_else(|| Format::of(&source, file)).map(|format| (source, format)))?
        }
    };
    let Some((source, format)) = recognised else {
        let message = if bytes.trim_ascii().is_empty() { "the file is empty" } else { "its format is not recognised" };
        let problem = Diagnostic::new(Code::UnknownFormat, message).at(Place::file(file.name.clone()));
        if file.chosen {
            return Err(problem.remedy(format_remedy()).into());
        }
        log.warn(Diagnostic { message: format!("skipped: {message}"), ..problem }.remedy(format_remedy()));
        return Ok(None);
    };
    let reading = Reading { source: &source, file, files, options, monitor };
    let mut documents = format.functions().1(&reading, log).map_err(|error| source.illustrated(error))?;
    log.warnings.iter_mut().take(ILLUSTRATED).for_each(|warning| source.illustrate(warning));
    for document in &mut documents {
        document.annotator = document.annotator.take().or(file.annotator.clone());
        file.document.iter().for_each(|name| document.name = Name::given(name));
    }
    let is_sole = documents.len() == 1;
    for (number, document) in (1..).zip(&mut documents).filter(|(_, document)| !document.name.given) {
        document.name.text = if is_sole { file.stem().into() } else { format!("{}#{number}", file.stem()) };
    }
    Ok(Some((format, documents)))
}

/// Puts the file's path before a name that several files use, and refuses a name that is still repeated.
fn tell_names_apart(documents: &mut [(&File, Document)]) -> Result<()> {
    let mut uses: HashMap<String, usize> = HashMap::default();
    documents.iter().for_each(|(_, document)| *uses.entry(document.name.text.clone()).or_default() += 1);
    let mut seen: HashMap<String, Place> = HashMap::default();
    for (file, document) in documents.iter_mut().filter(|(_, document)| uses[&document.name.text] > 1) {
        let (name, path) = (document.name.plain(), file.relative_stem());
        document.name.text = match name.strip_prefix(file.stem()).filter(|_| !document.name.given) {
            Some(number) => format!("{path}{number}"),
            None => format!("{path}:{name}"),
        };
        if let Some(first) = seen.insert(document.name.text.clone(), document.place.clone()) {
            let message = format!("a document called {} is already at {first}", quoted(&name));
            let problem = Diagnostic::new(Code::RepeatedDocument, message).at(document.place.clone());
            return Err(problem.remedy("remove one, or give each its own name or part number").into());
        }
    }
    Ok(())
}
