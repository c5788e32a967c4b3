//! Which files of an input are read, and in which format. Their content decides, and not their extension.

use foldhash::HashSet;

use super::clues::has_entity_marks;
use super::{Format, ReadContext, ReadOptions, Role, lookalikes};
use crate::model::{Document, Ending, Name, SpanUnitSource};
use crate::source::{File, Files, Source};
use crate::{Choice, Code, Diagnostic, Error, Log, Monitor, Place, Result};

/// The warnings of one file that get an excerpt. Later ones only name their line.
const ILLUSTRATED_WARNINGS: usize = 200;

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

/// Removes the files that belong to others: brat's texts and configuration, the grammars of XML, and what corefkit
/// keeps beside a gold.
pub(super) fn hide_companions(files: &mut Vec<File>, options: &ReadOptions) {
    let mut brat_stems = HashSet::<String>::default();
    if !is_text_format_named(options) {
        let brat_files = files.iter().filter(|file| file.extension() == "ann");
        brat_stems.extend(brat_files.map(|file| file.relative_stem().into()));
    }
    files.retain(|file| file.chosen || !is_companion(file, &brat_stems));
}

fn is_companion(file: &File, brat_stems: &HashSet<String>) -> bool {
    if is_beside_gold(&file.relative) {
        return true;
    }
    match file.extension().as_str() {
        "conf" | "dtd" => true,
        "txt" => brat_stems.contains(file.relative_stem()),
        _ => false,
    }
}

/// Whether a path is that of a gold's decisions or rules, or the editor's journal, or inside an old copy of a gold.
fn is_beside_gold(path: &str) -> bool {
    let mut folders = path.rsplit('/').skip(1);
    [".decisions.toml", ".guidelines.toml", ".journal"].iter().any(|ending| path.ends_with(ending))
        || folders.any(is_old_copy)
}

/// Whether a folder is named like `gold.jsonl.old1`.
fn is_old_copy(folder: &str) -> bool {
    folder.rsplit_once(".old").is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

/// Whether the user named a format whose files are `.txt`, so that every such file is to be read.
fn is_text_format_named(options: &ReadOptions) -> bool {
    matches!(options.format, Some(Format::Crac | Format::Text))
}

pub(super) fn format_remedy() -> String {
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    format!("check the path, or name the format with option `format`: {}", formats.join(", "))
}

/// Reads `wanted`, which are among the `files` of an input.
pub(super) fn read_all<'f>(
    wanted: Vec<&'f File>,
    files: &Files,
    options: &ReadOptions,
    monitor: &dyn Monitor,
) -> Result<Vec<Contents<'f>>> {
    let mut non_text_stems = HashSet::default();
    // Only a `.txt` needs to know of its namesakes.
    if wanted.iter().any(|file| file.extension() == "txt") {
        for file in &wanted {
            let is_original = options.reads_plain_text && lookalikes::is_original(file);
            if file.extension() != "txt" && !is_original {
                non_text_stems.insert(file.relative_stem());
            }
        }
    }
    monitor.map("reading", wanted, |file| {
        let has_namesake = non_text_stems.contains(file.relative_stem());
        FileReader { file, files, options, monitor, has_namesake }.contents()
    })
}

struct FileReader<'f, 'a> {
    file: &'f File,
    files: &'a Files,
    options: &'a ReadOptions,
    monitor: &'a dyn Monitor,
    /// Whether a file that is no `.txt` has the same name but for its extension.
    has_namesake: bool,
}

impl<'f> FileReader<'f, '_> {
    fn contents(&self) -> Result<Contents<'f>> {
        let mut log = Log::new(self.options.repair);
        let contents = match self.read(&mut log) {
            Ok(contents) => contents,
            Err(Error::Input(problem)) if self.options.skips_broken_files && !self.file.chosen => {
                log.broken(*problem)?;
                self.no_contents()
            }
            Err(error) => return Err(error),
        };
        Ok(Contents { warnings: log.warnings, ..contents })
    }

    fn no_contents(&self) -> Contents<'f> {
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
        !self.file.chosen && self.file.extension() == "txt" && !is_text_format_named(self.options)
    }

    /// The warnings go to `log`, so that they are kept if the file is then dropped.
    fn read(&self, log: &mut Log) -> Result<Contents<'f>> {
        let Self { file, files, options, monitor, .. } = *self;
        let bytes = file.bytes()?;
        let source = match Source::decode(file.name.clone(), &bytes, options.encoding.0) {
            Ok(source) => source,
            Err(_) if self.needs_no_decoding(&bytes) => return self.skip(&bytes, log),
            Err(error) => return Err(error),
        };
        let Some(format) = self.format_of(&source) else { return self.skip(&bytes, log) };
        if format == Format::Text && source.text().trim().is_empty() {
            return self.skip(source.text().trim().as_bytes(), log);
        }
        let context = ReadContext { source: &source, file, files, options, monitor };
        let mut documents = format.read(&context, log).map_err(|error| source.illustrated(error))?;
        if documents.is_empty() && log.warnings.is_empty() && !file.chosen {
            return self.skip(&bytes, log);
        }
        for warning in log.warnings.iter_mut().take(ILLUSTRATED_WARNINGS) {
            source.illustrate(warning);
        }
        self.complete(&mut documents, format);
        Ok(Contents { format: Some(format), documents, ..self.no_contents() })
    }

    /// Whether a wrong encoding does not matter: for a picture or a program in a folder, and for prose that is not
    /// read.
    fn needs_no_decoding(&self, bytes: &[u8]) -> bool {
        let is_binary = !self.file.chosen && bytes.contains(&0);
        is_binary || (self.is_prose(bytes) && !self.options.reads_plain_text)
    }

    fn is_prose(&self, bytes: &[u8]) -> bool {
        self.is_loose_text() && !has_entity_marks(&String::from_utf8_lossy(bytes))
    }

    /// Nothing if the file is to be skipped.
    fn format_of(&self, source: &Source) -> Option<Format> {
        if let Some(named) = self.options.format {
            // A README beside the annotations is not forced into their format.
            let is_other_text = self.is_loose_text() && Format::detect(source, self.file) != Some(named);
            return if is_other_text { None } else { Some(named) };
        }
        let detected = Format::detect(source, self.file);
        if !self.options.reads_plain_text || !lookalikes::may_be_plain_text(self.file, source) {
            return detected;
        }
        if let Some(format) = detected
            && !lookalikes::is_prose_like(format, source)
        {
            return Some(format);
        }
        (!self.has_namesake).then_some(Format::Text)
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
        Ok(Contents { may_be_annotation, ..self.no_contents() })
    }

    /// Adds what the file itself says of its documents: whose they are, and what those without a name are called.
    fn complete(&self, documents: &mut [Document], format: Format) {
        let file = self.file;
        let is_sole = documents.len() == 1;
        for (number, document) in (1..).zip(documents.iter_mut()) {
            document.provenance.format = Some(format);
            if self.options.spans.is_some() {
                document.provenance.span_unit_source = SpanUnitSource::Stated;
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
        // These formats have no line that ends a document, so the last may have been cut off unnoticed.
        if matches!(format, Format::Conllu | Format::UniversalAnaphora | Format::Webanno)
            && let Some(last) = documents.last_mut()
        {
            last.provenance.ending = Ending::Unmarked;
        }
    }
}
