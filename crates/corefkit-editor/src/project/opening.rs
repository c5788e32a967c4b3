//! The start of a sitting: from the inputs and the journal to a project that can be served.

use corefkit::internal::quoted;
use corefkit::write::OutputFormat;
use corefkit::{Code, Corpus, Diagnostic, Error, Log, Monitor, Result};
use corefkit_commands::spelling::Messages;
use corefkit_commands::{AnnotateInputs, GoldOptions};

use super::Project;
use super::output::ProjectWriter;
use super::resuming::{Resumed, find_differences};
use super::saving::{Saver, Saving};
use super::source::{DocumentKey, Source, Sources, add_parses, add_system};
use crate::annotation::export;
use crate::assistant::{Assistant, guess_language};
use crate::storage::{DecidedWork, Delivery, Journal, OnForeignFiles, Output};

/// Resumes or begins the work on the only corpus of `inputs`, writes the output, and hands the project to `serve`.
///
/// Nothing is written unless all is well.
pub fn open<T>(
    job: &GoldOptions,
    mut inputs: AnnotateInputs,
    monitor: &dyn Monitor,
    serve: impl for<'a> FnOnce(Project<'a>, Saver<ProjectWriter<'a>>) -> Result<T>,
) -> Result<T> {
    let (journal, mut stored) = Journal::open(&job.destination.output)?;
    let is_first_sitting = stored.outputs.is_empty();
    let mut log = Log::new(job.input.repair);
    let decided = if is_first_sitting { earlier_work(job, &inputs, &mut log, monitor)? } else { None };
    let mut input = inputs.corpora.pop().expect("there is one corpus");
    log.warnings.append(&mut input.warnings);

    let differences = find_differences(&mut input, &stored, &job.destination.output, &mut log)?;
    let sources = sources_of(&input, &inputs, job.destination.target()?, &mut log, monitor)?;
    let mut resumed = Resumed::new(&sources, &mut stored, &differences, &mut log)?;
    if let Some(decided) = &decided {
        resumed.add_decided(&decided.corpus, &sources, &mut log)?;
    }
    let guidelines = &inputs.adjudication.rules.guidelines.editor;
    let language = job.input.language.or_else(|| guess_language(&input.documents));
    let mut assistant = guidelines.suggestions.then(|| Assistant::new(&sources, &inputs, language));
    if let Some(assistant) = &mut assistant {
        log.warnings.extend(assistant.study(&input, &resumed.work, monitor)?);
    }
    job.input.check_strict(&log.warnings)?;

    let mut output =
        Output::new(&job.destination, &journal, edited_corpus(&input, &sources, &resumed)?, stored.outputs);
    let on_foreign_files = match &decided {
        _ if job.destination.force => OnForeignFiles::Replace,
        Some(decided) => decided.on_old_output,
        None => OnForeignFiles::Stop,
    };
    let start = Start { job, journal: &journal, is_first_sitting, on_foreign_files };
    let saving = start.write(&mut output, &sources, &resumed, &mut log)?;
    log.warnings.spell_flags();

    let last_opened = sources.with_ids().find(|(_, source)| Some(&source.name) == stored.last_document.as_ref());
    let project = Project {
        sources: &sources,
        work: resumed.work,
        current: last_opened.map_or_else(DocumentKey::default, |(key, _)| key),
        journal: &journal,
        guidelines,
        assistant,
        saving,
        warnings: log.warnings,
    };
    serve(project, Saver::new(ProjectWriter { output, sources: &sources }))
}

/// The work that 0.2.0 stored for an output without a journal. A new output does not take it if the same output in
/// another format has a journal, since that has later work.
fn earlier_work(
    job: &GoldOptions,
    inputs: &AnnotateInputs,
    log: &mut Log,
    monitor: &dyn Monitor,
) -> Result<Option<DecidedWork>> {
    let output = &job.destination.output;
    let other = if output.exists() { None } else { Journal::path_for_other_format(output) };
    let Some(other) = other else { return DecidedWork::read(job, inputs, log, monitor) };
    let message = format!("this output starts anew, without the work in `{}`", other.with_extension("").display());
    log.warnings.push(Diagnostic::new(Code::Ignored, message).remedy("to change the format of that, use `convert`"));
    Ok(None)
}

fn sources_of<'a>(
    input: &'a Corpus,
    inputs: &'a AnnotateInputs,
    target: OutputFormat,
    log: &mut Log,
    monitor: &dyn Monitor,
) -> Result<Sources<'a>> {
    if input.documents.is_empty() {
        let problem = Diagnostic::new(Code::NoMentions, "there is no document to annotate").at(input.place.clone());
        return Err(problem.remedy("name a text, or a folder of texts").into());
    }
    let mut sources = Source::all(input, monitor)?;
    for source in &mut sources {
        source.keeps_sentences = target == OutputFormat::Conllu && source.document.syntax().has_parse();
    }
    if let Some(parse) = &inputs.parse {
        add_parses(&mut sources, parse, log)?;
    }
    if let Some(system) = &inputs.system {
        add_system(&mut sources, system, log)?;
    }
    Ok(sources)
}

/// A document that nobody has begun is written just as it was read.
fn edited_corpus(input: &Corpus, sources: &Sources, resumed: &Resumed) -> Result<Corpus> {
    let mut corpus = input.clone();
    for ((document, source), work) in corpus.documents.iter_mut().zip(sources).zip(&resumed.work) {
        if work.is_begun {
            *document = export(work.annotation.tables(), source.document, &source.prose)?;
        }
    }
    Ok(corpus)
}

/// The first writing of a sitting.
struct Start<'a> {
    job: &'a GoldOptions,
    journal: &'a Journal,
    is_first_sitting: bool,
    on_foreign_files: OnForeignFiles,
}

impl Start<'_> {
    fn write(&self, output: &mut Output, sources: &Sources, resumed: &Resumed, log: &mut Log) -> Result<Saving> {
        let (written, loss) = output.render()?;
        if self.is_first_sitting {
            let existing = output.existing(&written);
            if !existing.at_risk.is_empty() && self.on_foreign_files == OnForeignFiles::Stop {
                return Err(self.cannot_resume());
            }
            self.job.destination.refuse_to_harm(&existing, true)?;
        }
        for (&key, formerly) in &resumed.outdated {
            self.journal.append(&resumed.work[key].snapshot(&sources[key], formerly.clone()))?;
        }
        let delivery = output.deliver(written, self.on_foreign_files);
        match &delivery {
            // Work that is there already can go on, and the page tells what is wrong.
            Err(error) if !resumed.work.iter().any(|work| work.is_begun) => return Err(error.clone()),
            Ok(Delivery::Written { copy: Some(folder) }) => {
                let message = format!("the earlier output is kept in `{}`", folder.display());
                log.warnings.push(Diagnostic::new(Code::Replaced, message).remedy("delete it if you do not need it"));
            }
            _ => {}
        }
        Ok(Saving::new(output.path(), "the journal", delivery.map(|delivery| (delivery, loss))))
    }

    fn cannot_resume(&self) -> Error {
        let output = &self.job.destination.output;
        let journal = Journal::path_for(output);
        let message = format!(
            "`{}` already exists, and the editor cannot resume it without {}",
            output.display(),
            quoted(&journal.display().to_string())
        );
        Error::usage(message, "to edit that file, give it as the input and choose another output")
    }
}
