//! `resolve`

use std::collections::BTreeMap;

use corefkit::internal::{VERSION, learning_signature};
use corefkit::resolve::{Method, RULE, Resolution, Rule, resolve, resolve_learned};
use corefkit::{Choice, Code, Corpus, Diagnostic, Document, Error, Input, Monitor, Result, Role};
use serde::Deserialize;

use crate::inputs::InputAndTraining;
use crate::options::{InputOptions, TrainingOptions, choices, refuse_given};
use crate::{Destination, Job};

/// Puts given mentions into entities.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Resolve {
    /// How to group the mentions into entities
    #[serde(default)]
    #[arg(long, default_value_t, help_heading = "Resolving", value_parser = choices::<Method>())]
    pub method: Method,
    /// The random seed for --method random and --method learned
    #[serde(default)]
    #[arg(long, value_name = "N", default_value_t, help_heading = "Resolving")]
    pub seed: u64,
    /// What to learn from.
    #[serde(flatten)]
    #[command(flatten)]
    pub training: TrainingOptions,
    /// Where to write.
    #[serde(flatten)]
    #[command(flatten)]
    pub destination: Destination,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Job for Resolve {
    type Output = Resolution;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Resolution> {
        let [input] = inputs else { return Err(Error::usage("one input is needed", "put several files in a folder")) };
        self.check_options(inputs)?;
        // The mentions to resolve may be a key's or a system's.
        let mut options = self.input.read_options();
        options.role = Role::Unstated;
        options.reads_plain_text = self.method == Method::Learned;
        let InputAndTraining { input: given, training } =
            InputAndTraining::read(input, &self.training, &options, monitor)?;
        let parse = self.input.read_parse(monitor)?;
        let settings = self.input.settings();
        let mut resolved = match &training {
            Some(training) => resolve_learned(&given, parse.as_ref(), training, self.seed, &settings, monitor)?,
            None => resolve(&given, parse.as_ref(), self.method, self.seed, &settings, monitor)?,
        };
        let mut warnings = std::mem::take(&mut resolved.warnings);
        warnings.extend(self.lack_of_grammar(&given));
        // Another thread frees it while the result is written.
        rayon::spawn(move || drop(given));
        let mentions_left_out = self.destination.deliver(&resolved, &self.input, &mut warnings, monitor)?;
        Ok(Resolution {
            signature: self.signature(training.as_ref(), parse.as_ref()),
            output: self.destination.output.display().to_string(),
            mentions: resolved.mention_count(),
            mentions_left_out,
            entities: resolved.documents.iter().map(|document| document.entities().len()).sum(),
            rules: count_rules(&resolved),
            warnings,
        })
    }
}

impl Resolve {
    fn check_options(&self, inputs: &[Input]) -> Result<()> {
        let is_learned = self.method == Method::Learned;
        if self.training.train.is_some() && !is_learned {
            return Err(Error::usage(
                format!("--method {} does not learn", self.method),
                "add --method learned, or leave out --train",
            ));
        }
        let is_seed_unused = self.seed != 0 && self.method != Method::Random && !is_learned;
        refuse_given(&format!("resolve --method {}", self.method), &[("--seed", is_seed_unused)])?;
        let mut all_read = inputs.to_vec();
        all_read.extend(self.training.input()?);
        self.destination.check(&all_read, &self.input)?;
        Ok(())
    }

    /// A warning, if the rules have nothing but the words to go by.
    fn lack_of_grammar(&self, given: &Corpus) -> Option<Diagnostic> {
        let has_grammar = self.input.syntax.is_some()
            || self.input.language.is_some()
            || given.documents.iter().any(|document| document.syntax().has_tags());
        if self.method != Method::Rules || has_grammar {
            return None;
        }
        let problem = Diagnostic::new(Code::MissingLayer, "without tags or a language, the rules can only match words");
        Some(problem.at(given.place.clone()).remedy("give a parse with --syntax, or name the --language"))
    }

    fn signature(&self, training: Option<&Corpus>, parse: Option<&Corpus>) -> String {
        let mut signature = format!("{VERSION}|method:{}", self.method);
        if self.method == Method::Random {
            signature += &format!("|seed:{}", self.seed);
        } else if self.method == Method::Learned {
            signature += &learning_signature(self.seed, training, parse, &self.input.settings());
        }
        signature
    }
}

/// How often each rule has linked a mention, as the mentions' attributes say.
fn count_rules(resolved: &Corpus) -> Vec<(Rule, usize)> {
    let mut counts = BTreeMap::new();
    for mention in resolved.documents.iter().flat_map(Document::mentions) {
        let Some(names) = mention.attribute(RULE) else { continue };
        for rule in names.split('+').flat_map(Rule::from_name) {
            *counts.entry(rule).or_default() += 1;
        }
    }
    counts.into_iter().collect()
}
