//! Reads a command's inputs, and checks them against its options and against each other.

use corefkit::internal::{check_column_names, check_layers, check_names, check_read_options};
use corefkit::{Corpus, Error, Input, Monitor, ReadOptions, Result, Role};

use crate::options::{SideOptions, TrainingOptions};

/// Reads a command's only input.
pub(crate) fn read_one(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let corpus = corefkit::read(input, options, monitor)?;
    check_read_options(options, "", std::slice::from_ref(&corpus))?;
    Ok(corpus)
}

/// A command's only input, and the annotation that `--train` names.
pub(crate) struct InputAndTraining {
    pub input: Corpus,
    pub training: Option<Corpus>,
}

impl InputAndTraining {
    /// Reads both at once. Each of `options` must be of use for one of them.
    pub fn read(
        input: &Input,
        training: &TrainingOptions,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let Some(train) = training.input()? else {
            return Ok(Self { input: read_one(input, options, monitor)?, training: None });
        };
        let of_training = training.read_options(options);
        let (input, trained_on) =
            rayon::join(|| corefkit::read(input, options, monitor), || corefkit::read(&train, &of_training, monitor));
        let has_inputs_field = options.field.is_some() && training.train_field.is_none();
        let has_inputs_format = of_training.format.is_some() && training.train_format.is_none();
        let trained_on = match trained_on {
            Err(Error::Input(problem)) if has_inputs_field || has_inputs_format => {
                let remedy =
                    "--field and --format hold for --train too; give it its own with --train-field and --train-format";
                Err(problem.remedy(remedy).into())
            }
            result => result,
        };
        let both = [input?, trained_on?];
        check_read_options(options, "", &both)?;
        let [input, trained_on] = both;
        let mut only_for_training = ReadOptions::default();
        only_for_training.field = training.train_field.clone();
        check_read_options(&only_for_training, "train_", std::slice::from_ref(&trained_on))?;
        Ok(Self { input, training: Some(trained_on) })
    }
}

/// Reads `inputs` all at once, and gives a corpus for each annotator in them.
pub fn read_all(inputs: &[Input], options: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
    let by_input =
        monitor.map("reading", inputs.iter().collect(), |input| corefkit::read_annotators(input, options, monitor))?;
    check_names(inputs.iter().zip(by_input.iter().map(Vec::as_slice)))?;
    let corpora: Vec<Corpus> = by_input.into_iter().flatten().collect();
    check_layers(&corpora, options)?;
    check_read_options(options, "", &corpora)?;
    Ok(corpora)
}

/// For inputs that lack a key or a response, or have more responses than the command takes.
pub(crate) fn wrong_number_of_inputs() -> Error {
    Error::usage("a key and a response are needed", "name the key first")
}

/// A key and one or more responses to it.
pub struct KeyAndResponses {
    /// The annotation that is taken as right.
    pub key: Corpus,
    /// The annotations to score.
    pub responses: Vec<Corpus>,
}

impl KeyAndResponses {
    /// Reads `inputs` all at once. The first is the key.
    pub fn read(inputs: &[Input], both: &ReadOptions, sides: &SideOptions, monitor: &dyn Monitor) -> Result<Self> {
        let [key, response, ..] = inputs else {
            return Err(wrong_number_of_inputs());
        };
        let has_one_field = both.field.is_some() && sides.key_field.is_none() && sides.response_field.is_none();
        if has_one_field && key.on_disk().is_some() && key.on_disk() == response.on_disk() {
            let message = "the key and the response are the same file, so --field would score one field against itself";
            return Err(Error::usage(message, "name the predictions with --response-field"));
        }
        let mut corpora = monitor.map("reading", inputs.iter().enumerate().collect(), |(position, input)| {
            let role = if position == 0 { Role::Key } else { Role::Response };
            let options = sides.read_options(role, both);
            check_column_names(&options.columns)?;
            corefkit::read(input, &options, monitor)
        })?;
        check_names(inputs.iter().zip(corpora.iter().map(std::slice::from_ref)))?;
        check_layers(&corpora, both)?;
        let (key, responses) = corpora.split_at(1);
        let nothing_else = ReadOptions::default();
        check_read_options(&sides.read_options(Role::Key, &nothing_else), "key_", key)?;
        check_read_options(&sides.read_options(Role::Response, &nothing_else), "response_", responses)?;
        check_read_options(both, "", &corpora)?;
        let key = corpora.remove(0);
        Ok(Self { key, responses: corpora })
    }

    /// The response of a command that takes just one.
    pub fn response(&self) -> &Corpus {
        self.responses.first().expect("there is a response")
    }
}
