//! `resolve`

use std::collections::BTreeMap;

use corefkit::internal::VERSION;
use corefkit::resolve::{Method, RULE, Resolution, Rule, resolve};
use corefkit::{Choice, Code, Corpus, Diagnostic, Document, Error, Input, Monitor, Result, Role};
use serde::Deserialize;

use crate::inputs::read_one;
use crate::options::{InputOptions, choices, refuse_given};
use crate::{Destination, Job};

/// Puts given mentions into entities.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Resolve {
    /// How to group the mentions into entities
    #[serde(default)]
    #[arg(long, default_value_t, help_heading = "Resolving", value_parser = choices::<Method>())]
    pub method: Method,
    /// The random seed for --method random
    #[serde(default)]
    #[arg(long, value_name = "N", default_value_t, help_heading = "Resolving")]
    pub seed: u64,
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
        let is_seed_unused = self.seed != 0 && self.method != Method::Random;
        refuse_given(&format!("resolve --method {}", self.method), &[("--seed", is_seed_unused)])?;
        self.destination.check(inputs, &self.input)?;
        // The mentions to resolve may be a key's or a system's.
        let mut options = self.input.read_options();
        options.role = Role::Unstated;
        let given = read_one(input, &options, monitor)?;
        let parse = self.input.read_parse(monitor)?;
        let mut resolved = resolve(&given, parse.as_ref(), self.method, self.seed, &self.input.settings(), monitor)?;
        let mut warnings = std::mem::take(&mut resolved.warnings);
        warnings.extend(self.lack_of_grammar(&given));
        // Another thread frees it while the result is written.
        rayon::spawn(move || drop(given));
        let mentions_left_out = self.destination.deliver(&resolved, &self.input, &mut warnings, monitor)?;
        Ok(Resolution {
            signature: self.signature(),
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

    fn signature(&self) -> String {
        let mut signature = format!("{VERSION}|method:{}", self.method);
        if self.method == Method::Random {
            signature += &format!("|seed:{}", self.seed);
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
