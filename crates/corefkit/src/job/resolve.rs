//! `resolve`

use serde::Deserialize;

use super::{Destination, Job};
use crate::options::{InputOptions, read_one, refuse_given};
use crate::resolve::{Method, RULE, Resolution, Rule, resolve};
use crate::settings::VERSION;
use crate::{Choice, Code, Diagnostic, Document, Error, Input, Monitor, ReadOptions, Result, Role};

/// Puts given mentions into entities.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Resolve {
    /// How
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, default_value_t, help_heading = "Resolving"))]
    pub method: Method,
    /// The seed of `random`
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t, help_heading = "Resolving"))]
    pub seed: u64,
    /// Where to write.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub destination: Destination,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
}

impl Job for Resolve {
    type Output = Resolution;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Resolution> {
        let [input] = inputs else { return Err(Error::usage("one input is needed", "put several files in a folder")) };
        let is_seed_unused = self.seed != 0 && self.method != Method::Random;
        refuse_given(&format!("resolve --method {}", self.method), &[("--seed", is_seed_unused)])?;
        self.destination.check(inputs, &self.input)?;
        // The mentions to resolve may be a key's or a system's.
        let given = read_one(input, &ReadOptions { role: Role::Unstated, ..self.input.read_options() }, monitor)?;
        let settings = self.input.settings(monitor)?;
        let mut resolved = resolve(&given, self.method, self.seed, &settings, monitor)?;
        let mut warnings = std::mem::take(&mut resolved.warnings);
        let has_tags = settings.syntax.is_some() || given.documents.iter().any(|document| document.syntax().has_tags());
        if self.method == Method::Rules && !has_tags && settings.language.is_none() {
            let problem =
                Diagnostic::new(Code::MissingLayer, "without tags or a language, the rules can only match words");
            warnings.push(problem.at(given.place.clone()).remedy("give a parse with --syntax, or name the --language"));
        }
        rayon::spawn(move || drop(given));
        self.destination.deliver(&resolved, &self.input, &mut warnings, monitor)?;
        let mut rules: Vec<(Rule, usize)> = Rule::ALL.iter().map(|&rule| (rule, 0)).collect();
        let names =
            resolved.documents.iter().flat_map(Document::mentions).filter_map(|mention| mention.attribute(RULE));
        names.flat_map(|names| names.split('+')).flat_map(Rule::from_name).for_each(|rule| rules[rule as usize].1 += 1);
        rules.retain(|&(_, count)| count > 0);
        let seed = if self.method == Method::Random { format!("|seed:{}", self.seed) } else { String::new() };
        Ok(Resolution {
            signature: format!("{VERSION}|method:{}{seed}", self.method),
            output: self.destination.output.display().to_string(),
            mentions: resolved.mention_count(),
            entities: resolved.documents.iter().map(|document| document.entities().len()).sum(),
            rules,
            warnings,
        })
    }
}
