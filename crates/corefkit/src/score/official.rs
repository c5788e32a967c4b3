//! Says where a score differs, on purpose, from the one that corefud-scorer would print.

use crate::align::Alignment;
use crate::diagnostic::quoted;
use crate::measure::{Measure, Score, Scores};
use crate::model::{Document, MentionId};
use crate::{Code, Diagnostic};

const MAY_DIFFER: &str = "the score may differ from corefud-scorer's";

/// Adds to `warnings` the ties and moved zeros of one document.
pub(super) fn warn_of_matches(alignment: &Alignment, warnings: &mut Vec<Diagnostic>) {
    let key = alignment.key.document();
    for &mention in &alignment.tied {
        let problem =
            about_mention(Code::Tie, key, mention, "matches equally well in two ways; the earlier mentions win");
        warnings.push(problem.remedy(format!("{MAY_DIFFER}, which breaks ties by its solver's order")));
    }
    for &zero in &alignment.moved {
        let problem = about_mention(Code::MovedZero, key, zero, "is matched to a zero in another place");
        warnings.push(problem.remedy(format!("{MAY_DIFFER}, which confuses zeros that changed places")));
    }
}

fn about_mention(code: Code, document: &Document, id: MentionId, predicate: &str) -> Diagnostic {
    let mention = document.mention(id);
    let words = quoted(&document.text().quote_briefly(&mention.extent));
    Diagnostic::new(code, format!("{words} {predicate}")).at(document.place.on_line(mention.line))
}

/// Adds to `warnings` what repeated mentions and BLANC's classes change.
pub(super) fn warn_of_result(scores: &Scores, warnings: &mut Vec<Diagnostic>) {
    for warning in warnings.iter_mut() {
        let reason = match warning.code {
            Code::AmbiguousMention => "which counts it twice",
            Code::RepeatedMention => "which counts it twice if the heads differ",
            _ => continue,
        };
        warning.message += &format!("; {MAY_DIFFER}, {reason}");
    }
    if let Some(Score::Blanc { coreference, non_coreference, .. }) = scores.get(Measure::Blanc)
        && [coreference, non_coreference].iter().any(|class| class.wanted() == 0.0 && class.given() > 0.0)
    {
        let problem = Diagnostic::new(Code::BlancClass, "BLANC leaves out a class of pairs that only the response has");
        warnings.push(problem.remedy("it differs from corefud-scorer's, which keeps that class"));
    }
}
