//! MMAX2: a `.mmax` file that names a file of words, and a file of markables for each level.
//!
//! ```text
//! story.mmax          <mmax_project><words>story_words.xml</words></mmax_project>
//! common_paths.xml    <level name="coref">$_coref_level.xml</level>
//! story_words.xml     <word id="word_1">Ann</word> <word id="word_2">Lee</word> …
//! story_coref_level.xml
//!     <markable id="markable_1" span="word_1..word_2" coref_class="set_1"/>
//!     <markable id="markable_2" span="word_4" coref_class="set_1"/>
//!     <markable id="markable_3" span="word_7" antecedent="markable_2"/>
//! ```
//!
//! Markables corefer if they are in one *set*, or if a *pointer* such as `antecedent` leads from one to the other.

mod attributes;
mod level;
mod markables;
mod project;
mod words;

use super::layer_choice::is_called;
use super::{ReadContext, xml};
use crate::diagnostic::{listed, quoted};
use crate::model::{Document, Draft, Name, NodeId, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, IdVec, Log, Result};
use level::{Level, LevelId, Levels};
use markables::Markables;
use project::Paths;
pub(super) use project::hide_companions;
use words::Words;
pub(super) use words::parse_extent;

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<mmax_project"])
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let paths = Paths::read(context)?;
    // Each step borrows from the one before. In each list the file of words comes first, and then the levels.
    let files = paths.load(context)?;
    let sources = files.iter().map(|file| file.decode(context)).collect::<Result<Vec<_>>>()?;
    let trees = sources.iter().map(xml::parse).collect::<Result<Vec<_>>>()?;
    let mut parsed = sources.iter().zip(&trees);

    let (words_source, words_tree) = parsed.next().expect("the file of words is always loaded");
    let words = Words::read(words_source, words_tree.root())?;
    let mut levels = Levels::new();
    for (path, (source, tree)) in paths.levels.iter().zip(parsed) {
        levels.push(Level { name: &path.name, source, markables: xml::elements(tree.root(), "markable").collect() });
    }

    let mut markables = Markables::new(context, &levels, &words, log)?;
    for level in levels_to_read(context, &levels)? {
        markables.add_level(level, log)?;
    }
    let text = text(words_source, &words, &levels);
    let draft = Draft { place: context.source.place(0), ..Draft::new(Name::default(), text) };
    Ok(vec![markables.graph.finish(draft, log)?])
}

/// The level that the option `layer` names, or else all that hold mentions.
fn levels_to_read(context: &ReadContext, levels: &Levels) -> Result<Vec<LevelId>> {
    let Some(wanted) = &context.options.layer else {
        return Ok(levels.ids().filter(|&level| levels[level].holds_mentions()).collect());
    };
    let named: Vec<LevelId> = levels.ids().filter(|&level| is_called(levels[level].name, wanted)).collect();
    if named.is_empty() {
        let names = listed(levels.iter().map(|level| quoted(level.name)));
        let message = format!("no level is called {}, only {names}", quoted(wanted));
        let problem = Diagnostic::new(Code::MissingLayer, message).at(context.source.place(0));
        return Err(problem.remedy("correct option `layer`").into());
    }
    Ok(named)
}

/// The words, in the sentences that a level of them gives. `source` is the file of words.
fn text(source: &Source, words: &Words, levels: &Levels) -> Text {
    let mut ends_sentence = IdVec::<NodeId, bool>::filled(false, words.forms.len());
    for level in levels.iter().filter(|level| level.name.starts_with("sentence")) {
        for sentence in &level.markables {
            if let Some(extent) = sentence.attribute("span").and_then(|span| words.extent(span)) {
                ends_sentence[extent.span().last()] = true;
            }
        }
    }
    let mut text = Text::new(TextKind::Words);
    text.reserve(words.forms.len());
    for (form, ends_sentence) in words.forms.iter().zip(ends_sentence) {
        text.push_from(source.text(), form);
        if ends_sentence {
            text.end_sentence();
        }
    }
    text
}
