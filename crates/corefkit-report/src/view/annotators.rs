//! The view of several annotators. Its cases are their disputes, and the mentions that are ambiguous.

use foldhash::HashMap;

use corefkit::agreement::{Agreement, Ambiguous};
use corefkit::align::Alignment;
use corefkit::disputes::{AlignedAnnotators, QuotedDispute};
use corefkit::internal::words;
use corefkit::{Monitor, Result};

use super::column::Column;
use super::messages::{Case, DocumentView, Line, View};

impl View {
    /// Of the annotators on whom `agreement` was measured. It must come from just this `aligned`.
    pub fn of_annotators(aligned: &AlignedAnnotators, agreement: &Agreement, monitor: &dyn Monitor) -> Result<Self> {
        let cases_by_document = cases_by_document(agreement);
        let compared = aligned.shared_documents().zip(&agreement.documents).collect();
        let documents = monitor.map("drawing", compared, |(annotations, summary)| {
            let annotations = annotations?;
            let mut alignments = Vec::new();
            for side in annotations.sides().iter().skip(1) {
                alignments.push(Alignment::new(annotations.first_side(), side, aligned.settings(), monitor)?);
            }
            let names: Vec<&str> = summary.annotators.iter().map(String::as_str).collect();
            let columns = Column::all(&names, &alignments, annotations.text_side());
            let figures = vec![summary.figures.mentions, summary.figures.muc_shared, summary.alpha];
            let cases = cases_by_document.get(summary.name.as_str()).map_or_else(Vec::new, Vec::clone);
            Ok(DocumentView::new(columns, figures, cases))
        })?;
        Ok(Self {
            names: aligned.corpora().iter().map(|corpus| corpus.name.clone()).collect(),
            noun: "disagreement",
            figures: vec!["Mention F1".into(), "Link F1".into(), "Alpha".into()],
            documents,
        })
    }
}

/// The disputes and then the ambiguous mentions, by the name of their document.
fn cases_by_document(agreement: &Agreement) -> HashMap<&str, Vec<Case>> {
    let mut cases: HashMap<&str, Vec<Case>> = HashMap::default();
    for dispute in &agreement.items {
        cases.entry(&dispute.document).or_default().push(dispute_case(dispute));
    }
    for ambiguous in &agreement.ambiguity.mentions {
        // One that is just contested has the case of its dispute.
        if ambiguous.implicit || !ambiguous.marked_by.is_empty() {
            cases.entry(&ambiguous.document).or_default().push(ambiguous_case(ambiguous));
        }
    }
    cases
}

fn dispute_case(dispute: &QuotedDispute) -> Case {
    let mut lines = Vec::new();
    for reading in &dispute.readings {
        lines.push(Line { who: reading.annotators.join(", "), what: reading.reading.clone() });
    }
    if let Some(ruling) = dispute.verdict.ruling() {
        lines.push(Line { who: "rule".into(), what: ruling });
    }
    Case {
        kind: words(dispute.kind),
        span: dispute.mention.span().into(),
        cost: dispute.cost as f32,
        ambiguous: false,
        lines,
    }
}

fn ambiguous_case(ambiguous: &Ambiguous) -> Case {
    let lines = ambiguous.readings.iter().cloned().map(|[who, what]| Line { who, what }).collect();
    Case { kind: "ambiguous".into(), span: ambiguous.mention.span().into(), cost: 0.0, ambiguous: true, lines }
}
