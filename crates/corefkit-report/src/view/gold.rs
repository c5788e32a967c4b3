//! The view of a gold standard in the editor. It has no cases and no figures.

use corefkit::align::{Alignment, Wanted, align_tokens, describe};
use corefkit::{Document, Log, Monitor, Result, Settings};

use super::column::Column;
use super::messages::DocumentView;

impl DocumentView {
    /// Of a gold standard, with the named `annotations` that it was made from beside it.
    pub fn of_gold(
        gold: &Document,
        annotations: &[(&str, &Document)],
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let mut names = vec!["gold"];
        let mut documents = vec![gold];
        for &(name, document) in annotations {
            names.push(name);
            documents.push(document);
        }
        let mut sides = align_tokens(&documents, &mut Log::new(settings.repair))?;
        describe(&mut sides, None, Wanted { profiles: true, ..settings.wanted() });

        let (gold_side, other_sides) = sides.split_first().expect("each document has a side");
        let mut alignments = Vec::new();
        for side in other_sides {
            alignments.push(Alignment::new(gold_side, side, settings, monitor)?);
        }
        // A column takes its mentions from an alignment, so a gold that is alone is aligned with itself.
        if alignments.is_empty() {
            alignments.push(Alignment::new(gold_side, gold_side, settings, monitor)?);
        }
        Ok(Self::new(Column::all(&names, &alignments, gold_side), Vec::new(), Vec::new()))
    }
}
