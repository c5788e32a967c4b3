//! `adjudicate`

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::destination::is_standard_output;
use super::options::{AdjudicationOptions, InputOptions};
use super::reading::read_all;
use super::sheet::Sheet;
use super::{Destination, Job};
use crate::adjudicate::{Adjudication, Adjudicator, Decision, read_decisions, write_decisions};
use crate::disputes::{AlignedAnnotators, PairedAnnotators, check_annotators};
use crate::write::{OutputFormat, Written, check_not_an_input, save_watched};
use crate::{Choice, Error, Input, Monitor, ReadOptions, Result};

/// What is added to the name of a gold standard for that of its decisions.
const DECISIONS: &str = "decisions.toml";

/// What `adjudicate` and `annotate` both need to make a gold standard.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct GoldOptions {
    /// Where to write.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub destination: Destination,
    /// How it is made.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub adjudication: AdjudicationOptions,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
}

impl GoldOptions {
    /// The decisions file, if no file that is written would harm an input or another. Standard output has none beside it.
    pub(super) fn check(&self, inputs: &[Input], sheet: Option<&Path>) -> Result<Option<PathBuf>> {
        self.destination.check(inputs, &self.input)?;
        let output = Some(self.destination.output.as_path()).filter(|output| !is_standard_output(output));
        let decisions = match (&self.adjudication.decisions, output) {
            (Some(named), _) => Some(named.clone()),
            (None, Some(output)) => Some(decisions_beside(output, inputs)?),
            (None, None) => None,
        };
        if decisions.as_deref().into_iter().chain(sheet).any(is_standard_output) {
            return Err(Error::usage("decisions and sheets are read again, so they cannot go to `-`", "name a file"));
        }
        if sheet.is_some() && decisions.is_none() {
            return Err(Error::usage(
                "with `-o -`, a sheet's choices have nowhere to go",
                "name a file with --decisions",
            ));
        }
        let mut used: Vec<Input> =
            self.adjudication.rules.guidelines.iter().chain(&self.input.syntax).map(Input::path).collect();
        for path in output.into_iter().chain(decisions.as_deref()).chain(sheet) {
            check_not_an_input(path, inputs.iter().chain(&used))?;
            used.push(Input::path(path));
        }
        Ok(decisions)
    }
}

/// The decisions at `path`; none if there is no such file yet.
pub(super) fn read_decisions_if_any(path: &Path) -> Result<Vec<Decision>> {
    if path.exists() { read_decisions(&Input::path(path)) } else { Ok(Vec::new()) }
}

/// Where the decisions of just this `output` are kept.
fn decisions_of(output: &Path) -> PathBuf {
    output.with_added_extension(DECISIONS)
}

/// The decisions of `output`, or else those of the same gold in another format: `gold.jsonl`'s for `gold.conllu`.
fn decisions_beside(output: &Path, inputs: &[Input]) -> Result<PathBuf> {
    let own = decisions_of(output);
    let is_of_same_gold = |file: &PathBuf| {
        let gold = file.to_str().and_then(|file| file.strip_suffix(DECISIONS)?.strip_suffix('.'));
        // An input has its decisions in it already.
        gold.is_some_and(|gold| {
            without_format(gold.as_ref()) == without_format(output) && check_not_an_input(gold.as_ref(), inputs).is_ok()
        })
    };
    let folder = output.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let mut others: Vec<PathBuf> =
        folder.map(|entry| output.with_file_name(entry.file_name())).filter(is_of_same_gold).collect();
    others.sort();
    match &others[..] {
        _ if own.exists() => Ok(own),
        [] => Ok(own),
        [other] => Ok(other.clone()),
        [first, second, ..] => Err(Error::usage(
            format!("both `{}` and `{}` hold decisions on this gold", first.display(), second.display()),
            "choose one with --decisions",
        )),
    }
}

/// The name of a file or a folder, without an extension that names its format.
fn without_format(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_format = |extension| OutputFormat::for_path(path, OutputFormat::from_name(extension).ok()).is_ok();
    let parts = name.trim_end_matches(".gz").rsplit_once('.').filter(|(_, extension)| is_format(extension));
    parts.map_or(&*name, |(stem, _)| stem).into()
}

/// Makes one gold standard from several annotations.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Adjudicate {
    /// A CSV of the open items, to fill in; choices that are in it become decisions
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = "Adjudication"))]
    pub items: Option<PathBuf>,
    /// The gold standard.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub gold: GoldOptions,
}

impl Job for Adjudicate {
    type Output = Adjudication;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Adjudication> {
        let GoldOptions { destination, adjudication: options, input } = &self.gold;
        let path = self.gold.check(inputs, self.items.as_deref())?;
        if let Some(path) = &options.decisions
            && self.items.is_none()
            && !path.exists()
        {
            return Err(Error::usage(format!("there is no decisions file `{}`", path.display()), "check its name"));
        }
        let corpora = read_all(inputs, &ReadOptions { is_compared: true, ..input.read_options() }, monitor)?;
        check_annotators(&corpora)?;
        let settings = input.settings();
        let parse = input.read_parse(monitor)?;
        let options = self.gold.adjudication.read()?;
        let paired = PairedAnnotators::new(&corpora, parse.as_ref(), &settings)?;
        let aligned = AlignedAnnotators::new(&paired, self.gold.adjudication.coverage(), monitor)?;
        let adjudicator = Adjudicator::new(&aligned, &options, monitor)?;
        let mut decisions = path.as_deref().map_or(Ok(Vec::new()), read_decisions_if_any)?;
        let mut settled = adjudicator.settle_all(&decisions, monitor)?;
        let read = |path| Sheet::read(path, settled.iter().flat_map(|own| &own.questions), &decisions);
        let sheet = self.items.as_deref().map(read).transpose()?.unwrap_or_default();
        if !sheet.decisions.is_empty() {
            decisions.extend_from_slice(&sheet.decisions);
            settled = adjudicator.settle_all(&decisions, monitor)?;
        }
        let (gold, mut result) = adjudicator.sum(settled, &decisions);
        result.warnings.extend_from_slice(&sheet.warnings);
        result.decisions = path.as_ref().filter(|_| !decisions.is_empty()).map(|path| path.display().to_string());
        result.items = self.items.as_ref().map(|path| path.display().to_string());
        destination.deliver_made_from(&gold, &corpora, input, &mut result.warnings, monitor)?;
        // The choices leave the sheet only once they are safe.
        if !sheet.decisions.is_empty() {
            let path = path.expect("a sheet has a decisions file");
            let before = std::fs::read_to_string(&path).unwrap_or_default();
            save_watched(&path, &Written::File(write_decisions(&decisions, &before)), monitor)?;
        }
        self.items
            .as_ref()
            .map_or(Ok(()), |path| save_watched(path, &Written::File(sheet.write(&result.open)), monitor))?;
        Ok(result)
    }
}
