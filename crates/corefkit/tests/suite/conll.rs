//! CoNLL-2012, as it is found.

use corefkit::Code;

use crate::support::*;

const WORDS: [(&str, &str); 6] =
    [("Inès", "(0)"), ("fed", "-"), ("her", "(1|(0)"), ("cat", "1)"), ("(1)", "-"), ("it", "(1)")];
const ENTITIES: &str = "Inès, her; her cat, it";

/// A document whose lines `row` makes from a number, a word and a cell.
fn file(row: impl Fn(usize, &str, &str) -> String) -> String {
    let lines: String = WORDS.iter().enumerate().map(|(number, (word, cell))| row(number, word, cell) + "\n").collect();
    format!("#begin document (pets); part 000\n{lines}\n#end document\n")
}

fn clean() -> String {
    file(|number, word, cell| format!("pets\t0\t{number}\t{word}\t{cell}"))
}

#[test]
fn layouts_give_the_same_entities() {
    let empty = |cell: &str| cell.replace('-', "");
    for content in [
        clean(),
        file(|number, word, cell| format!("  pets   0   {number}  {word}    NN  (NP*)  {cell} ")),
        file(|number, word, cell| format!("{number}\t{word}\t{}", cell.replace('|', "").replace('-', "_"))),
        file(|number, word, cell| format!("1023\t0\t{number}\t{word}\t{cell}")),
        file(|number, word, cell| format!("pets\t0\t{number}\t{word}\t(9)\t{}", empty(cell))),
        file(|number, word, cell| format!("pets\t0\t{number}\t{word}\t(PERSON)\t{}", empty(cell)).trim_end().into()),
        file(|number, word, cell| format!("pets\t0\t{number}\t{word}\t{cell}\t\t")),
        file(|number, word, cell| format!("pets\t0\t{number}\t{word}\t{}{cell}", "*\t".repeat(number))),
        file(|number, word, cell| format!("{}\t0\t{number}\t{word}\t{cell}", "long/".repeat(40))),
        clean().replace('\n', "\r\n"),
        clean().replace('\n', "\r"),
        clean().replace("#begin document (pets); part 000", "\u{feff}\n# a comment\n# begin document pets"),
        clean().replace("(0)", "(person-1-Inès)"),
        clean().lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n"),
    ] {
        let corpus = read(content.clone());
        assert_eq!((entities(&corpus).as_str(), codes(&corpus.warnings)), (ENTITIES, vec![]), "{content}");
    }
}

#[test]
fn two_columns_or_underscores_hold_no_words() {
    for content in
        [file(|_, _, cell| format!("pets {cell}")), file(|number, _, cell| format!("pets\t0\t{number}\t_\t{cell}"))]
    {
        assert_eq!(entities(&read(content)), "[0, 0], [2, 2]; [2, 3], [5, 5]");
    }
}

#[test]
fn openers_come_before_closers_in_a_cell() {
    assert_eq!(entities(&read("0\ta\t(1\n1\tb\t1)|(1\n2\tc\t1)\n")), "a b c, b");
}

#[test]
fn broken_files_are_refused_at_their_line() {
    assert_eq!(refusal(clean().replace("cat\t1)", "cat\t-")), (Code::Bracket, 4));
    assert_eq!(refusal(clean().replace("(1|", "")), (Code::Bracket, 5));
    assert_eq!(refusal(clean().replace("fed\t-", "fed\tVBD")), (Code::Syntax, 3));
    assert_eq!(refusal(clean().replace("#end document", "")), (Code::CutOff, 7));
    assert_eq!(refusal(clean() + "pets\t0\t0\tstray\t(4)\n"), (Code::Syntax, 10));
    assert_eq!(
        refusal(clean() + &clean().replace("(1|", "(2|").replace("1)", "2)").replace("fed", "met")),
        (Code::RepeatedDocument, 10)
    );
    assert_eq!(refusal(format!("#begin document a\n{}#end document", "a (1\n".repeat(1001))), (Code::Limit, 2));
}

#[test]
fn repair_drops_and_counts() {
    let corpus = repaired(&clean().replace("cat\t1)", "cat\t7)"));
    assert_eq!(entities(&corpus), "Inès, her; it");
    assert_eq!(score(&read(clean()), &corpus).dropped, 2);
}

#[test]
fn a_repeated_span_counts_once() {
    let corpus = read(clean().replace("Inès\t(0)", "Inès\t(0)|(0)"));
    assert_eq!((entities(&corpus).as_str(), codes(&corpus.warnings)), (ENTITIES, vec![Code::RepeatedMention]));
}

#[test]
fn a_span_in_two_entities_stays_with_the_one_that_sorts_first() {
    for cell in ["(1)|(0)", "(0)|(1)"] {
        let corpus = read(clean().replace("it\t(1)", &format!("it\t{cell}")));
        assert_eq!(
            (entities(&corpus).as_str(), codes(&corpus.warnings)),
            ("Inès, her, it; her cat", vec![Code::AmbiguousMention])
        );
        assert_eq!(
            corpus.documents[0].mention(MentionId::new(3)).detail().alternatives,
            [corpus.documents[0].mention(MentionId::new(1)).entity]
        );
    }
}

#[test]
fn narrower_sentences_are_read_as_strictly_as_the_widest() {
    let file = |cell: &str| format!("a\t0\t0\tAl\t*\t*\t(A)\na\t0\t1\tran\t*\t*\t-\n\na\t0\t0\tHe\t*\t{cell}\n");
    assert_eq!(entities(&read(file("(A)").replace("(A)", "(1)").replace("*\t(1)\n", "*\t(1)\t\n"))), "Al, He");
    assert_eq!(entities(&read(format!("#begin document\n{}#end document", file("(A)")))), "Al, He");
    assert_eq!(refusal(format!("#begin document\n{}#end document", file("(1),(2)"))), (Code::Syntax, 5));
    assert_eq!(entities(&read("Al\t(1)\n#\t-\nhe\t(1)\n")), "Al, he");
    assert_eq!(entities(&read("w1\t(1)\nw2\t-\nw3\t(1)\n")), "[0, 0], [2, 2]");
}
