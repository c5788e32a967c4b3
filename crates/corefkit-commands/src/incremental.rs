//! `score`, a few documents at a time, as in a training loop.

use corefkit::{Diagnostic, Error, Input, Monitor, Result, Role, Scorer, Scoring};

use crate::score::Score;
use crate::spelling::{Messages, with_flags};

impl Score {
    /// A scorer that takes a few documents at a time, under these options.
    pub fn scorer(&self) -> Result<Scorer> {
        if self.input.syntax.is_some() {
            return Err(Error::usage("a separate parse needs all documents at once", "use `score` for that"));
        }
        let scorer = Scorer::new(&self.measures.settings(&self.input)).map_err(with_flags)?;
        Ok(if self.measures.per_document { scorer.with_document_scores() } else { scorer })
    }

    /// Reads a key and a response, adds them to `scorer`, and gives their warnings.
    pub fn update(
        &self,
        scorer: &mut Scorer,
        key: &Input,
        response: &Input,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Diagnostic>> {
        let mut warnings = self.read_into(scorer, key, response, monitor).map_err(with_flags)?;
        warnings.spell_flags();
        self.input.check_strict(&warnings)?;
        Ok(warnings)
    }

    fn read_into(
        &self,
        scorer: &mut Scorer,
        key: &Input,
        response: &Input,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Diagnostic>> {
        let options = self.input.read_options_for(scorer.settings().wanted());
        let key = corefkit::read(key, &self.sides.read_options(Role::Key, &options), monitor)?;
        let response = corefkit::read(response, &self.sides.read_options(Role::Response, &options), monitor)?;
        Ok(scorer.update(&key, &response, monitor)?.to_vec())
    }

    /// The scores of all that `scorer` has been given.
    pub fn result(&self, scorer: &Scorer) -> Result<Scoring> {
        let mut scoring = scorer.result().map_err(with_flags)?;
        scoring.spell_flags();
        self.input.check_strict(&scoring.warnings)?;
        Ok(scoring)
    }
}
