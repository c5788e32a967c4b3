//! The options of `annotate`, and all that it reads before the editor opens.

use std::path::PathBuf;

use corefkit::adjudicate::{AdjudicateOptions, Method};
use corefkit::internal::check_annotators;
use corefkit::{Code, Corpus, Diagnostic, Document, Error, Input, Monitor, ReadOptions, Result, Role};

use crate::destination::is_standard_output;
use crate::files::check_not_an_input;
use crate::gold::GoldOptions;
use crate::inputs::read_all;
use crate::options::{AdjudicationArguments, TrainingOptions, refuse_given};

/// What to open in the editor, and where to save.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct AnnotateOptions {
    /// Where to write, how to read, and how to adjudicate.
    #[command(flatten)]
    pub gold: GoldOptions,
    /// What to learn from.
    #[command(flatten)]
    pub training: TrainingOptions,
    /// A system's output for the same texts, whose mentions and entities are suggested first
    #[arg(long, value_name = "FILE", help_heading = "Learning")]
    pub suggest: Option<PathBuf>,
}

/// What the options of `annotate` name.
pub struct AnnotateInputs {
    /// One to annotate, or several to adjudicate.
    pub corpora: Vec<Corpus>,
    /// Of `--syntax`.
    pub parse: Option<Corpus>,
    /// Of `--train`.
    pub training: Option<Corpus>,
    /// Of `--suggest`.
    pub system: Option<Corpus>,
    /// The guidelines are among these.
    pub adjudication: AdjudicateOptions,
    /// The decisions file of the output. It need not exist.
    pub decisions: PathBuf,
}

impl AnnotateOptions {
    /// Reads `inputs` and every file that an option names. A single input may be plain text.
    pub fn read(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<AnnotateInputs> {
        let destination = &self.gold.destination;
        if is_standard_output(&destination.output) {
            return Err(Error::usage("the editor saves after each change, so it cannot write to `-`", "name a file"));
        }
        let decisions = self.gold.check(inputs, None)?.expect("an output that is a file has a decisions file");
        let train = self.training.input()?;
        let suggest = self.suggest.as_ref().map(Input::path);
        let guidelines = self.gold.adjudication.rules.guidelines.as_ref().map(Input::path);
        check_not_an_input(&destination.output, train.iter().chain(&suggest).chain(&guidelines))?;

        let mut options = self.gold.input.read_options();
        options.is_compared = true;
        options.reads_plain_text = inputs.len() == 1;
        let corpora = read_all(inputs, &options, monitor)?;
        let adjudication = self.gold.adjudication.read(Some(&decisions))?;
        self.refuse_unused(&corpora, &adjudication)?;
        check_words(&corpora)?;

        let mut of_training = self.training.read_options(&options);
        of_training.is_compared = false;
        let mut of_system = ReadOptions::default();
        of_system.role = Role::Response;
        of_system.repair = options.repair;
        of_system.encoding = options.encoding;
        Ok(AnnotateInputs {
            corpora,
            parse: self.gold.input.read_parse(monitor)?,
            training: train.map(|input| corefkit::read(&input, &of_training, monitor)).transpose()?,
            system: suggest.map(|input| corefkit::read(&input, &of_system, monitor)).transpose()?,
            adjudication,
            decisions,
        })
    }

    fn refuse_unused(&self, corpora: &[Corpus], adjudication: &AdjudicateOptions) -> Result<()> {
        let for_suggestions = [("--train", self.training.train.is_some()), ("--suggest", self.suggest.is_some())];
        if corpora.len() > 1 {
            check_annotators(corpora)?;
            return refuse_given("annotate with several inputs", &for_suggestions);
        }
        if !adjudication.rules.guidelines.editor.suggestions {
            refuse_given("annotate with guidelines that switch suggestions off", &for_suggestions)?;
        }
        let AdjudicationArguments { method, rules, .. } = &self.gold.adjudication;
        let for_adjudication = [
            ("--method", *method != Method::default()),
            ("--finished", rules.finished),
            ("--min-votes", rules.min_votes.is_some()),
        ];
        refuse_given("annotate with one input", &for_adjudication)
    }
}

/// Among several annotators, one with words is enough, which only their gold can show.
fn check_words(corpora: &[Corpus]) -> Result<()> {
    let [corpus] = corpora else { return Ok(()) };
    let has_any_words = corpus.documents.iter().any(|document| document.text().has_words());
    for document in corpus.documents.iter().filter(|document| !document.text().has_words()) {
        let is_empty = document.text().node_count() == 0 && document.mentions().is_empty();
        if !(is_empty && has_any_words) {
            return Err(AnnotateInputs::no_words(document).into());
        }
    }
    Ok(())
}

impl AnnotateInputs {
    /// The refusal of a document that the editor cannot show.
    pub fn no_words(document: &Document) -> Diagnostic {
        let problem = Diagnostic::new(Code::MissingLayer, "a document has no words to show").at(document.place.clone());
        problem.remedy("use a format that holds the text; if it is plain text, add --format text")
    }
}
