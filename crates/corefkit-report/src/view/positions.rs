//! A stand-in text for a document that has no words.
//!
//! Its mentions may be millions of positions apart, so a word for each position will not do. The document is cut
//! wherever a mention or a case starts or ends, and each stretch between two cuts becomes one word, which names its
//! positions. The mentions `0..1` and `500..502` give the cuts 0, 1, 500 and 502, and so three words. The mentions
//! are then `0..1` and `2..3`.

use corefkit::model::{Span, Text};

use super::messages::{Case, SideView};

/// Makes the text, and changes `sides` and `cases` to count its words.
pub(super) fn text_of_positions(sides: &mut [SideView], cases: &mut [Case]) -> Text {
    let boundaries = boundaries(sides, cases);
    let mut cuts: Vec<u32> = boundaries.iter().map(|boundary| **boundary).collect();
    cuts.sort_unstable();
    cuts.dedup();
    for boundary in boundaries {
        *boundary = cuts.binary_search(boundary).expect("each boundary is a cut") as u32;
    }
    // A text without words quotes a span by its positions.
    let no_words = Text::default();
    let words = cuts.array_windows().map(|&[start, end]| no_words.quote(&Span::new(start, end).into()));
    Text::from_sentences([words])
}

/// Every start and every end.
fn boundaries<'a>(sides: &'a mut [SideView], cases: &'a mut [Case]) -> Vec<&'a mut u32> {
    let mut boundaries = Vec::new();
    for side in sides {
        boundaries.extend(&mut side.mentions.starts);
        boundaries.extend(&mut side.mentions.ends);
        for gap in &mut side.mentions.gaps {
            boundaries.extend([&mut gap.span.start, &mut gap.span.end]);
        }
    }
    for case in cases {
        boundaries.extend([&mut case.span.start, &mut case.span.end]);
    }
    boundaries
}
