"""Seeded annotations of awkward shapes. Each shape gives a key and other annotations of the same text."""

import random
from collections import defaultdict
from collections.abc import Callable
from itertools import chain

from workloads import Document, Entities, Sentences, Span, make_entities, make_key, make_sentences, with_mistakes

Annotations = list[list[Document]]  # the key's documents, and then those of each other annotation
Shape = Callable[[int, random.Random], Annotations]  # from the number of the key's mentions

WORDS_PER_MENTION = 8
OTHERS = 2  # annotations beside the key
DEPTH = 500
CROWD = 50
PRONOUNS = ("he", "she", "it", "they", "I")


def make_text(mentions: int, rng: random.Random) -> Sentences:
    """Every tenth word is a pronoun, so that the resolver has work to do."""
    text = []
    for sentence in make_sentences(WORDS_PER_MENTION * mentions, rng):
        text.append([rng.choice(PRONOUNS) if rng.random() < 0.1 else word for word in sentence])
    return text


def even_spans(mentions: int) -> list[Span]:
    """Spans of one to three words, at equal distances."""
    return [(first, first + first % 3) for first in range(0, WORDS_PER_MENTION * mentions, WORDS_PER_MENTION)]


def key_and_others(keys: list[Document], rng: random.Random, others: int = OTHERS) -> Annotations:
    annotations = [keys]
    for _ in range(others):
        annotations.append([with_mistakes(key, rng) for key in keys])
    return annotations


def usual(mentions: int, rng: random.Random) -> Annotations:
    """Documents of 2,000 words."""
    texts = [make_text(250, rng) for _ in range(max(1, mentions // 250))]
    keys = [Document(f"text{number}", text, make_key(text, rng)) for number, text in enumerate(texts)]
    return key_and_others(keys, rng)


def book(mentions: int, rng: random.Random, others: int = OTHERS) -> Annotations:
    """One long document."""
    text = make_text(mentions, rng)
    return key_and_others([Document("text", text, make_key(text, rng))], rng, others)


def giant(mentions: int, rng: random.Random) -> Annotations:
    """One entity."""
    return key_and_others([Document("text", make_text(mentions, rng), [even_spans(mentions)])], rng)


def singletons(mentions: int, rng: random.Random) -> Annotations:
    entities = [[span] for span in even_spans(mentions)]
    return key_and_others([Document("text", make_text(mentions, rng), entities)], rng)


def scraps(mentions: int, rng: random.Random) -> Annotations:
    """Documents of three mentions."""
    words = list(chain.from_iterable(make_text(mentions, rng)))
    length = 3 * WORDS_PER_MENTION
    annotations = []
    for _ in range(1 + OTHERS):
        documents = []
        for number in range(mentions // 3):
            sentence = words[number * length : (number + 1) * length]
            documents.append(Document(f"text{number}", [sentence], one_or_two_entities(even_spans(3), rng)))
        annotations.append(documents)
    return annotations


def one_or_two_entities(spans: list[Span], rng: random.Random) -> Entities:
    by_label = defaultdict(list)
    for span in spans:
        by_label[rng.randrange(2)].append(span)
    return list(by_label.values())


def nested(mentions: int, rng: random.Random) -> Annotations:
    """Mentions inside one another, of which each side ends some a word earlier."""
    text = make_text(mentions, rng)
    spans = []
    for start in range(0, 4 * (mentions - DEPTH + 1), 4 * DEPTH):
        outermost_last = start + 4 * DEPTH - 1
        spans += [(start + depth, outermost_last - 2 * depth) for depth in range(DEPTH)]
    key = make_entities(spans, rng, largest=100)
    annotations = [[Document("text", text, key)]]
    for _ in range(OTHERS):
        annotations.append([Document("text", text, [shorten_some(entity, rng) for entity in key])])
    return annotations


def shorten_some(spans: list[Span], rng: random.Random) -> list[Span]:
    return [(first, last - 1 if rng.random() < 0.3 else last) for first, last in spans]


def drifting(mentions: int, rng: random.Random) -> Annotations:
    """The others respell a tenth of the words, and lose or add one word in fifty."""
    key, *others = book(mentions, rng)
    return [key] + [[drift(document, rng)] for [document] in others]


def drift(document: Document, rng: random.Random) -> Document:
    sentences = []
    new_positions = []  # of each of the document's words
    sentence_start = 0
    for words in document.sentences:
        sentence: list[str] = []
        for word in words:
            new_positions.append(sentence_start + len(sentence))
            spelling = word + "x" if rng.random() < 0.1 else word
            [copies] = rng.choices((0, 1, 2), weights=(1, 98, 1))
            sentence += [spelling] * copies
        sentence.append(".")
        sentences.append(sentence)
        sentence_start += len(sentence)
    entities = []
    for entity in document.entities:
        entities.append([(new_positions[first], new_positions[last]) for first, last in entity])
    return Document(document.name, sentences, entities)


def shuffled(mentions: int, rng: random.Random) -> Annotations:
    """Random entities of 2 to 20 mentions on every side, which is the hardest case for CEAF."""
    text = make_text(mentions, rng)
    return [[Document("text", text, random_entities(mentions, rng))] for _ in range(1 + OTHERS)]


def random_entities(mentions: int, rng: random.Random) -> Entities:
    spans = rng.sample(even_spans(mentions), mentions)
    entities = []
    while spans:
        size = min(rng.randint(2, 20), len(spans))
        entities.append([spans.pop() for _ in range(size)])
    return entities


def crowd(mentions: int, rng: random.Random) -> Annotations:
    """Fifty annotators of one text, which has a twentieth of the mentions."""
    return book(mentions // 20, rng, others=CROWD - 1)


SHAPES: dict[str, Shape] = {
    shape.__name__: shape for shape in (usual, book, giant, singletons, scraps, nested, drifting, shuffled, crowd)
}
