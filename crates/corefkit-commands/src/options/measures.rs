//! The options that say what to measure.

use corefkit::settings::{Match, Mentions, Metrics, Preset, Readings, Scope, Singletons, ZeroDivision, Zeros};
use corefkit::{Choice, Error, Measure, Result, Settings};
use serde::Deserialize;

use super::input::InputOptions;
use crate::options::choices;

/// What to measure.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "What to measure")]
pub struct MeasureOptions {
    /// The measures, with commas between them, or `all`
    #[arg(long, value_name = "LIST", long_help = metrics_help())]
    pub metrics: Option<Metrics>,
    /// Whether to score singletons, the entities with only one mention [default: keep]
    #[arg(long, value_name = "WHAT", value_parser = choices::<Singletons>())]
    pub singletons: Option<Singletons>,
    /// The settings of a shared task; other options override them
    #[arg(long, value_name = "TASK", value_parser = choices::<Preset>())]
    pub preset: Option<Preset>,
    /// How a response mention is matched to a key mention; identical spans are matched first [default: exact]
    #[arg(long = "match", value_name = "MODE", value_parser = choices::<Match>())]
    #[serde(rename = "match")]
    pub matching: Option<Match>,
    /// Which mentions are scored
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = choices::<Mentions>())]
    pub mentions: Mentions,
    /// Also score each document on its own
    #[arg(long)]
    pub per_document: bool,
    /// Whether coreference is within each document or across documents; `corpus` does not work with agree, errors or --html
    #[arg(long, default_value_t, value_parser = choices::<Scope>())]
    pub scope: Scope,
    /// The value of a recall or precision that is 0/0, as for MUC without any link
    #[arg(long, value_name = "VALUE", default_value_t, value_parser = choices::<ZeroDivision>())]
    pub zero_division: ZeroDivision,
    /// Which entities count as correct for a mention that the key marks as ambiguous; `any` does not work with agree
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = choices::<Readings>())]
    pub readings: Readings,
    /// How zero mentions, such as dropped subjects, are matched
    #[arg(long, value_name = "HOW", default_value_t, value_parser = choices::<Zeros>())]
    pub zeros: Zeros,
    /// Give credit for split antecedents, as when "they" refers to Ann and Bob
    #[arg(long)]
    pub split_antecedents: bool,
}

fn metrics_help() -> String {
    let mut help = String::from(
        "The measures, with commas between them, or `all` for every one that the input supports. * marks the defaults\n",
    );
    for measure in Measure::ALL {
        let mark = if Measure::DEFAULT.contains(measure) { "*" } else { "" };
        help += &format!("\n- {measure}{mark}: {}", measure.summary());
    }
    help
}

impl MeasureOptions {
    /// The settings that these options and `input` mean. An option that is given overrides the preset.
    pub fn settings(&self, input: &InputOptions) -> Settings {
        let mut settings = input.settings_from(self.preset.map_or_else(Settings::default, Settings::of));
        if let Some(metrics) = &self.metrics {
            settings.metrics = metrics.clone();
        }
        if let Some(singletons) = self.singletons {
            settings.singletons = singletons;
        }
        if let Some(matching) = self.matching {
            settings.matching = matching;
        }
        settings.zeros = self.zeros;
        settings.split_antecedents = self.split_antecedents;
        settings.readings = self.readings;
        settings.mentions = self.mentions;
        settings.scope = self.scope;
        settings.zero_division = self.zero_division;
        settings
    }

    /// Refuses `--per-document` where documents have no scores.
    pub(crate) fn check_per_document(&self) -> Result<()> {
        if self.per_document && self.scope == Scope::Corpus {
            let message = "under --scope corpus no document has a score of its own";
            return Err(Error::usage(message, "leave out --per-document"));
        }
        Ok(())
    }
}
