//! Carrying places from a text to a corrected version. In the examples, `[` and `]` mark a span.

use corefkit::align::Revision;
use corefkit::model::{Bytes, Span};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use unicode_segmentation::UnicodeSegmentation;

use crate::support::seeded;

fn unmarked(marked: &str) -> String {
    marked.replace(['[', ']'], "")
}

fn span_of(marked: &str) -> Option<Span<Bytes>> {
    Some(Span::new(marked.find('[')? as u32, marked.find(']')? as u32 - 1))
}

fn assert_carried(examples: &[(&str, &str)]) {
    for (old, new) in examples {
        let revision = Revision::between(&unmarked(old), &unmarked(new));
        assert_eq!(revision.carry(span_of(old).unwrap()), span_of(new), "{old} → {new}");
    }
}

#[test]
fn space_case_and_encoding_change_nothing() {
    assert_carried(&[
        ("I saw [the old man].", "I  SAW\r\n[The old\n\tman] ."),
        ("Then [Zoë] left", "Then [Zoe\u{308}] left"),
        ("[some one] saw it", "[someone] sees it"),
        ("I saw[ Ann ]there", "I saw [Ann] there"),
        ("[Zoe]\u{308} left", "So [Zoe\u{308}] left"),
        ("Then [∅] left", "And then [∅] left"),
    ]);
}

#[test]
fn a_respelled_word_is_covered_whole() {
    assert_carried(&[
        ("I saw [teh cat].", "I saw [the cat]."),
        ("I saw [Ana].", "I saw a man and [Anna]."),
        ("[Jon] left.", "Dear old [John] left."),
        ("I saw [Ann] there.", "I saw [Anne] there."),
        ("I saw [Kathy] there.", "I saw [Cathy] there."),
        ("Then [he] left.", "Then [she] left."),
        ("It is [her].", "It is [hers]."),
        ("Take [ti] home.", "Take [it] home."),
        ("I saw [OBrien] there.", "I saw [O'Brien] there."),
        ("昨天[小明]走了。", "昨天[小名]走了。"),
    ]);
}

#[test]
fn words_come_and_go() {
    assert_carried(&[
        ("I saw [the man].", "I saw [the old man]."),
        ("I saw [Ann] there.", "I saw dear [Ann] again there."),
        ("I saw [the old man] there.", "I saw [old man] there."),
        ("I saw [Mary Smith] there.", "I saw Peter [Smith] there."),
        ("I saw [Mary] there.", "I saw Peter there."),
        ("I saw [Mary] there.", "I saw there."),
        ("昨天[小明]走了。", "昨天张三走了。"),
    ]);
}

#[test]
fn part_of_a_word_stays_that_part() {
    assert_carried(&[
        ("It is [Ann]'s hat.", "It was [Ann]'s cap."),
        ("It is [Ann]'s hat.", "It is [Anne]’s hat."),
        ("It is [Ann]s hat.", "It is [Ann]'s hat."),
        ("ראיתי את בית[ו] אתמול", "ראיתי גם את בבית[ו] אתמול"),
        ("昨天[小明]走了。", "昨天晚上[小明]就走了。"),
    ]);
}

#[test]
fn another_sentence_does_not_attract_spans() {
    assert_carried(&[
        ("[He] came back.", "He left. [He] came back."),
        ("It rained. [He] came bak.", "It rained. He left. [He] came back."),
        ("He left. [He] came bak.", "[He] came back."),
        ("[He] cam back to the old house.", "He left in a hurry. He ran. [He] came back to the old house."),
        ("Ann met [the man] in teh park.", "Anne met [the man] in the park. Ann saw the dog and a man in it."),
        ("[He] left. He came back.", "He came back."),
        ("[He] came back.", "[He] came back. He came back late."),
    ]);
}

#[test]
fn a_moved_paragraph_is_followed() {
    let rest = "Bob came home late. He ate his soup. It was cold by then. He did not mind.";
    for (old, new) in [
        ("[Ann] took the train. She slept.", "[Ann] took the train. She slept."),
        ("Ann took the train. [She] slept in teh car.", "Ann took the train. [She] slept in the car."),
    ] {
        assert_carried(&[(&format!("{old}\n\n{rest}"), &format!("{rest}\n\n{new}"))]);
    }
}

/// Sentences of made-up words, of which a few are very common.
fn book(seed: u64, word_count: usize) -> String {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut book = String::new();
    for _ in 0..word_count {
        let mut rank = 5000f64.powf(random.random_range(0.15..1.0)) as u32;
        while rank > 0 {
            book.push_str(["ta", "e", "on", "ris", "hu", "ld", "a"][rank as usize % 7]);
            rank /= 7;
        }
        book.push_str(if random.random_range(0..15) == 0 { ". " } else { " " });
    }
    book
}

#[test]
fn versions_are_told_from_other_texts() {
    let long = book(1, 5000);
    for (old, new, is_same) in [
        ("Mary left.", "Peter left.", true),
        ("Ann saw Bob.", "Ann met Bob.", true),
        ("Ann left.", &format!("Ann left. {long}"), true),
        (&long, &long[9000..9500], true),
        ("", "", true),
        ("Ann left.", "", false),
        ("The cat sat.", "The dog ran.", false),
        (&book(2, 60), &long, false),
        (&book(2, 500), &book(3, 500), false),
        (&book(2, 5000), &long, false),
    ] {
        assert_eq!(Revision::between(old, new).is_same_text(), is_same, "{old:.40} → {new:.40}");
    }
}

#[test]
fn a_place_stays_near() {
    for (old, new) in [
        ("Ann |left.", "Then Ann |left."),
        ("Ann| left.", "Dear Anne| left."),
        ("I saw |Mary there.", "So I saw |Peter there."),
        ("Ann left.|", "Then Ann left.|"),
        ("Ann left. Bob |came.", "Ann left.|"),
        ("Ann |left.", "|"),
    ] {
        let revision = Revision::between(&old.replace('|', ""), &new.replace('|', ""));
        assert_eq!(revision.place_near(old.find('|').unwrap() as u32), new.find('|').unwrap() as u32, "{old} → {new}");
    }
}

/// Each word but every third is unlike all others, so that there is one right answer.
fn numbered_word(number: usize) -> String {
    match number % 9 {
        0 | 6 => "the".into(),
        3 => "end.".into(),
        _ => format!("w{number}é"),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn spans_away_from_the_edits_keep_their_words(edits in prop::collection::vec(0..24u8, 1..60)) {
        let mut old = String::new();
        let mut new = String::new();
        let mut places = Vec::new();
        for (number, &edit) in edits.iter().enumerate() {
            let word = numbered_word(number);
            let starts = [old.len() as u32, new.len() as u32];
            places.push(starts.map(|start| Span::<Bytes>::new(start, start + word.len() as u32)));
            old.push_str(&format!("{word} "));
            new.push_str(&match edit {
                0 => String::new(),
                1 => format!("{word} and so on. "),
                2 => format!("x{word} "),
                3 => "other ".into(),
                _ => format!("{word}{}", if edit < 8 { "\r\n" } else { " " }),
            });
        }
        let revision = Revision::between(&old, &new);
        for (window, places) in edits.windows(4).zip(places.windows(4)) {
            if window.iter().all(|&edit| edit > 3) {
                let [old_span, new_span] = [0, 1].map(|version| places[1][version].hull(places[2][version]));
                prop_assert_eq!(revision.carry(old_span), Some(new_span), "{} → {}", old, new);
            }
        }
    }

    #[test]
    fn results_are_whole_clusters_without_space_at_their_edges(
        old in "[abİ .'\n\u{301}\u{200d}\u{feff}👩明_]{0,14}",
        inserted in "[abİ .'\n\u{301}\u{200d}\u{feff}👩明_]{0,5}",
        cut in (0..30usize, 0..4usize),
    ) {
        let mut new = old.clone();
        new.replace_range(old.floor_char_boundary(cut.0)..old.floor_char_boundary(cut.0 + cut.1), &inserted);
        let bounds: Vec<usize> = new.grapheme_indices(true).map(|(start, _)| start).chain([new.len()]).collect();
        let revision = Revision::between(&old, &new);
        for start in 0..old.len() as u32 + 2 {
            prop_assert!(new.is_char_boundary(revision.place_near(start) as usize));
            for end in start..old.len() as u32 + 2 {
                let Some(span) = revision.carry(Span::new(start, end)) else { continue };
                prop_assert!(bounds.contains(&span.range().start) && bounds.contains(&span.range().end));
                prop_assert!(!span.is_empty() && new[span.range()].trim() == &new[span.range()]);
            }
        }
    }
}
