//! Which files of an input are read, and in which format. Their content decides, and not their extension.

use foldhash::HashSet;

use super::clues::has_entity_marks;
use super::{Format, ReadContext, ReadOptions, Role};
use crate::model::{Document, Ending, Name, SpanUnit};
use crate::source::{File, Files, Source};
use crate::{Choice, Code, Diagnostic, Error, Log, Monitor, Place, Result};

/// The warnings of one file that get an excerpt. Later ones only name their line.
const ILLUSTRATED: usize = 200;

/// What one file gave.
pub(super) struct Contents<'f> {
    pub file: &'f File,
    /// None if it was skipped.
    pub format: Option<Format>,
    pub documents: Vec<Document>,
    /// Whether it was skipped although it may be an annotation, in a format that is not known.
    pub may_be_annotation: bool,
    pub warnings: Vec<Diagnostic>,
}

/// Removes the files that belong to others: brat's texts and configuration, the grammars of XML, and what corefkit keeps
/// beside a gold.
pub(super) fn hide_companions(files: &mut Vec<File>, options: &ReadOptions) {
    let mut annotated = HashSet::<String>::default();
    if !reads_texts_as_told(options) {
        annotated.extend(files.iter().filter(|file| file.extension() == "ann").map(|file| file.relative_stem().into()));
    }
    files.retain(|file| match file.extension().as_str() {
        _ if file.chosen => true,
        _ if is_beside_gold(&file.relative) => false,
        "conf" | "dtd" => false,
        "txt" => !annotated.contains(file.relative_stem()),
        _ => true,
    });
}

/// Whether a path is that of a gold's decisions, or inside a folder such as `gold.jsonl.old1`.
fn is_beside_gold(path: &str) -> bool {
    let is_copy = |folder: &str| folder.rsplit_once(".old").is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    path.ends_with(".decisions.toml") || path.rsplit('/').skip(1).any(is_copy)
}

fn reads_texts_as_told(options: &ReadOptions) -> bool {
    matches!(options.format, Some(Format::Crac | Format::Text))
}

pub(super) fn format_remedy() -> String {
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    format!("check the path, or name the format with --format: {}", formats.join(", "))
}

/// Reads `wanted`, which are among `all` the files of an input.
pub(super) fn read_all<'f>(
    wanted: Vec<&'f File>,
    all: &Files,
    options: &ReadOptions,
    monitor: &dyn Monitor,
) -> Result<Vec<Contents<'f>>> {
    let mut other_stems = HashSet::default();
    if wanted.iter().any(|file| file.extension() == "txt") {
        other_stems.extend(wanted.iter().filter(|file| file.extension() != "txt").map(|file| file.relative_stem()));
    }
    monitor.map("reading", wanted, |file| {
        let reader =
            FileReader { file, all, options, monitor, has_namesake: other_stems.contains(file.relative_stem()) };
        let mut log = Log::new(options.repair);
        let contents = match reader.read(&mut log) {
            Err(Error::Input(problem)) if options.skips_broken_files && !file.chosen => {
                log.broken(*problem)?;
                reader.nothing()
            }
            contents => contents?,
        };
        Ok(Contents { warnings: log.warnings, ..contents })
    })
}

struct FileReader<'f, 'a> {
    file: &'f File,
    all: &'a Files,
    options: &'a ReadOptions,
    monitor: &'a dyn Monitor,
    /// Whether a file that is no `.txt` has the same name but for its extension.
    has_namesake: bool,
}

impl<'f> FileReader<'f, '_> {
    fn nothing(&self) -> Contents<'f> {
        Contents {
            file: self.file,
            format: None,
            documents: Vec::new(),
            may_be_annotation: false,
            warnings: Vec::new(),
        }
    }

    /// Whether it is a `.txt` that the user did not name. Those are often a README or a document's plain text.
    fn is_loose_text(&self) -> bool {
        !self.file.chosen && self.file.extension() == "txt" && !reads_texts_as_told(self.options)
    }

    fn read(&self, log: &mut Log) -> Result<Contents<'f>> {
        let bytes = self.file.bytes()?;
        let source = match Source::decode(self.file.name.clone(), &bytes, self.options.encoding.0) {
            Ok(source) => source,
            // A picture or a program in a folder is not text in a wrong encoding.
            Err(_) if !self.file.chosen && bytes.contains(&0) => return self.skip(&bytes, log),
            Err(_) if self.is_prose(&bytes) && !self.options.reads_plain_text => return self.skip(&bytes, log),
            Err(error) => return Err(error),
        };
        let Some(format) = self.format_of(&source) else { return self.skip(&bytes, log) };
        let Self { file, all, options, monitor, .. } = *self;
        let reading = ReadContext { source: &source, file, files: all, options, monitor };
        let mut documents = format.functions().1(&reading, log).map_err(|error| source.illustrated(error))?;
        if documents.is_empty() && log.warnings.is_empty() && !file.chosen {
            return self.skip(&bytes, log);
        }
        for warning in log.warnings.iter_mut().take(ILLUSTRATED) {
            source.illustrate(warning);
        }
        self.describe(&mut documents, format);
        Ok(Contents { format: Some(format), documents, ..self.nothing() })
    }

    fn is_prose(&self, bytes: &[u8]) -> bool {
        self.is_loose_text() && !has_entity_marks(&String::from_utf8_lossy(bytes))
    }

    fn format_of(&self, source: &Source) -> Option<Format> {
        match self.options.format {
            Some(format) if self.is_loose_text() => Format::of(source, self.file).filter(|&found| found == format),
            Some(format) => Some(format),
            None => {
                let is_plain_text = self.options.reads_plain_text && self.is_loose_text() && !self.has_namesake;
                Format::of(source, self.file).or(is_plain_text.then_some(Format::Text))
            }
        }
    }

    /// Passes over a file that is not recognised, unless the user named that very file.
    fn skip(&self, bytes: &[u8], log: &mut Log) -> Result<Contents<'f>> {
        let is_empty = bytes.trim_ascii().is_empty();
        let reason = if is_empty { "the file is empty" } else { "its format is not recognised" };
        let place = Place::file(self.file.name.clone());
        if self.file.chosen {
            return Err(Diagnostic::new(Code::UnknownFormat, reason).at(place).remedy(format_remedy()).into());
        }
        let is_text_of_another = self.is_loose_text() && self.has_namesake;
        if !is_text_of_another {
            let problem = Diagnostic::new(Code::UnknownFormat, format!("skipped: {reason}"));
            log.warn(problem.at(place).remedy(format_remedy()));
        }
        // A system that found nothing may leave an empty file, but a key's is one that was lost.
        let may_be_annotation = (!is_empty || self.options.role == Role::Key) && !self.is_prose(bytes);
        Ok(Contents { may_be_annotation, ..self.nothing() })
    }

    /// Adds what the file itself says of its documents: whose they are, and what those without a name are called.
    fn describe(&self, documents: &mut [Document], format: Format) {
        let file = self.file;
        let is_sole = documents.len() == 1;
        for (number, document) in (1..).zip(documents.iter_mut()) {
            document.provenance.format = Some(format);
            if self.options.spans.is_some() {
                document.provenance.span_unit = SpanUnit::Stated;
            }
            if document.annotator.is_none() {
                document.annotator = file.annotator.clone();
            }
            if let Some(name) = &file.document {
                document.name = Name::given(name);
            } else if !document.name.given && is_sole {
                document.name.text = file.stem().into();
            } else if !document.name.given {
                document.name.text = format!("{}#{number}", file.stem());
                document.provenance.is_numbered = true;
            }
        }
        if matches!(format, Format::Conllu | Format::UniversalAnaphora | Format::Webanno)
            && let Some(last) = documents.last_mut()
        {
            last.provenance.ending = Ending::Unmarked;
        }
    }
}
