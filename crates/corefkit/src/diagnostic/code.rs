//! The kinds of problem.

use crate::choice::choice;

choice! {
    /// The stable name of a kind of problem.
    #[non_exhaustive]
    pub enum Code {
        /// The options contradict each other or the input.
        Usage = "usage",
        /// A file cannot be read or written.
        Io = "io",
        /// The input is past a stated limit.
        Limit = "limit",
        /// The bytes are not text in the chosen encoding.
        Encoding = "encoding",
        /// A file is in no format that is known.
        UnknownFormat = "unknown-format",
        /// A line does not follow its format.
        Syntax = "syntax",
        /// A file or document ends too early.
        CutOff = "cut-off",
        /// A bracket never closes, or never opens.
        Bracket = "bracket",
        /// A span is reversed or outside the text.
        Span = "span",
        /// It is not clear which JSON field holds the entities.
        Field = "field",
        /// A span is twice in one entity.
        RepeatedMention = "repeated-mention",
        /// A span is in two entities.
        AmbiguousMention = "ambiguous-mention",
        /// Two documents of one input have the same name.
        RepeatedDocument = "repeated-document",
        /// A document is in one input only.
        UnpairedDocument = "unpaired-document",
        /// Documents were paired without a name or text to confirm it.
        UnconfirmedPair = "unconfirmed-pair",
        /// Words in the same place are spelled differently.
        Spelling = "spelling",
        /// Two versions of a document differ in their text.
        TextDiffers = "text-differs",
        /// An input has no mentions.
        NoMentions = "no-mentions",
        /// Hardly any mentions match.
        FewMatches = "few-matches",
        /// The spans seem to be off by one.
        OffByOne = "off-by-one",
        /// An option needs something that the input does not have.
        MissingLayer = "missing-layer",
        /// A link names something that is not there.
        DanglingLink = "dangling-link",
        /// Part of a file is not read.
        Ignored = "ignored",
        /// Mentions without a head were given their first word.
        FirstWordHeads = "first-word-heads",
        /// Mentions match equally well in two ways.
        Tie = "tie",
        /// Zeros changed places.
        MovedZero = "moved-zero",
        /// Only the response has one of BLANC's classes.
        BlancClass = "blanc-class",
        /// An annotator seems to have stopped halfway.
        Unfinished = "unfinished",
        /// A link's label is not known to mean identity, or anything else.
        UnknownLink = "unknown-link",
        /// A file that belongs to another is not there.
        MissingFile = "missing-file",
        /// An export holds several annotators, where one is needed.
        SeveralAnnotators = "several-annotators",
        /// The format that is written cannot hold everything.
        Lost = "lost",
        /// Two mentions of one entity cross.
        Crossing = "crossing",
        /// A mention runs over the end of a sentence.
        CrossesSentences = "crosses-sentences",
        /// A document is in no group.
        Ungrouped = "ungrouped",
        /// There are too few documents for resampling to be trusted.
        FewDocuments = "few-documents",
        /// A decision no longer holds, or is about something that is no longer there.
        StaleDecision = "stale-decision",
        /// A sheet and an earlier decision answer one item differently.
        ConflictingDecisions = "conflicting-decisions",
        /// An output held something else, of which a copy was kept.
        Replaced = "replaced",
        /// A text to learn from is also in the input.
        SharedText = "shared-text",
    }
}
