//! Rules that a person made from an answer to one of Versley's tests. Each settles the disputes over the same words.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml_edit::{ArrayOfTables, DocumentMut};

use super::evidence::Evidence;
use super::finding::Finding;
use crate::IdVec;
use crate::diagnostic::quoted;
use crate::disputes::blocks::BlockId;
use crate::disputes::dispute::{Claim, Dispute};
use crate::disputes::verdict::Rule;
use crate::disputes::versley::{Consequence, Test, TestAnswer, TestResult};
use crate::disputes::wording::Wording;
use crate::source::comments::take_tables;

/// The name of the list in the guidelines file.
const LIST: &str = "rules";

/// An answer to a test, which holds wherever annotators differ on a link between these words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precedent {
    /// What was asked.
    pub test: Test,
    /// What was answered.
    pub answer: TestAnswer,
    /// Of the disputed mention.
    pub words: String,
    /// The words of each rival antecedent.
    pub antecedents: Vec<String>,
}

/// Reads the list in the guidelines file, and refuses a rule that could fit no dispute.
pub(super) fn read_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Precedent>, D::Error> {
    let rules = Vec::<Precedent>::deserialize(deserializer)?;
    for Precedent { test, words, antecedents, .. } in &rules {
        let needed = match test {
            Test::Sloppiness if antecedents.len() < 2 => "two or more antecedents",
            Test::Vague | Test::Blend | Test::Generic if antecedents.len() != 1 => "just one antecedent",
            _ => continue,
        };
        return Err(D::Error::custom(format!("the rule for {} needs {needed}, as its test is {test}", quoted(words))));
    }
    Ok(rules)
}

impl Precedent {
    /// The text of a guidelines `file` with this rule at its end, and all else as it was. None if that is no valid file.
    pub fn added_to(&self, file: &str) -> Option<String> {
        let mut document: DocumentMut = file.parse().ok()?;
        let mut rules = ArrayOfTables::from_iter(take_tables(&mut document, LIST)?);
        let mut rule = toml_edit::ser::to_document(self).expect("a rule is a table of strings").into_table();
        rule.set_position(Some(isize::MAX));
        rules.push(rule);
        document.insert(LIST, rules.into());
        let text = document.to_string().replace("\r\n", "\n");
        Some(if file.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
    }
}

pub(super) struct PrecedentRule<'a> {
    evidence: &'a Evidence<'a>,
    wording: &'a Wording<'a>,
    /// The [`letters`] of each block's mentions. They are found when first asked for.
    spellings: IdVec<BlockId, OnceLock<BTreeSet<String>>>,
}

impl<'a> PrecedentRule<'a> {
    pub fn new(evidence: &'a Evidence<'a>, wording: &'a Wording<'a>) -> Self {
        Self { evidence, wording, spellings: IdVec::filled(OnceLock::new(), evidence.disputes.blocks.len()) }
    }

    /// Of several rules that fit, the last counts, since a person may have changed their mind.
    pub fn apply(&self, dispute: &Dispute) -> Option<(Rule, Finding)> {
        let block = dispute.block?;
        let precedent = self.evidence.guidelines.rules.iter().rfind(|rule| self.fits(rule, block, dispute))?;
        let Precedent { test, answer, words, antecedents } = precedent;
        let reason = format!("a rule answers {answer} for “{words}” and “{}”", antecedents.join("”, “"));
        let finding = match (TestResult { name: *test, answer: *answer }).consequence() {
            Some(Consequence::OneEntity) => Finding::decided(dispute.antecedents().next()?.reading, reason),
            Some(Consequence::Apart) => {
                Finding::decided(dispute.readings.iter().position(|reading| reading.claim == Claim::Apart)?, reason)
            }
            Some(Consequence::AllReadings) => Finding::justified(reason),
            None => Finding::left_open(reason),
        };
        Some((rule_of(*test), finding))
    }

    fn fits(&self, precedent: &Precedent, block: BlockId, dispute: &Dispute) -> bool {
        let antecedents: Vec<BlockId> = dispute.antecedents().map(|antecedent| antecedent.block).collect();
        // Which of two blocks is the disputed one depends only on their sizes.
        if let ([antecedent], [words]) = (&antecedents[..], &precedent.antecedents[..])
            && self.has(block, words)
            && self.has(*antecedent, &precedent.words)
        {
            return true;
        }
        antecedents.len() == precedent.antecedents.len()
            && self.has(block, &precedent.words)
            && precedent.antecedents.iter().all(|words| antecedents.iter().any(|&block| self.has(block, words)))
            && antecedents.iter().all(|&block| precedent.antecedents.iter().any(|words| self.has(block, words)))
    }

    fn has(&self, block: BlockId, words: &str) -> bool {
        let spellings = self.spellings[block].get_or_init(|| {
            let candidates = &self.evidence.disputes.blocks[block].candidates;
            candidates.iter().map(|&candidate| letters(&self.wording.words(candidate))).collect()
        });
        spellings.contains(&letters(words))
    }
}

/// Case and spaces do not matter, so that a rule holds however a text is cut into words.
fn letters(words: &str) -> String {
    words.to_lowercase().split_whitespace().collect()
}

fn rule_of(test: Test) -> Rule {
    match test {
        Test::Vague => Rule::Vague,
        Test::Blend => Rule::Blend,
        Test::Sloppiness => Rule::Sloppiness,
        Test::Generic => Rule::Generic,
    }
}
