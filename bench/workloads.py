"""Seeded, synthetic inputs for the benchmark, shaped like novels with coreference."""

import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

Span = tuple[int, int]  # first and last word
Entities = list[list[Span]]
Sentences = list[list[str]]

DOCUMENTS = 50
WORDS_PER_DOCUMENT = 2_100
WORDS_PER_BOOK = DOCUMENTS * WORDS_PER_DOCUMENT


class Document(NamedTuple):
    name: str
    sentences: Sentences
    entities: Entities


def make_word(rng: random.Random) -> str:
    length = 1 + int(rng.expovariate(0.3))
    return "".join(rng.choices("etaoinshrdlu", k=length))


def make_sentences(words: int, rng: random.Random) -> Sentences:
    vocabulary = [make_word(rng) for _ in range(5_000)]
    sentences: Sentences = []
    while words > 0:
        sentences.append([*rng.choices(vocabulary, k=rng.randint(5, 40)), "."])
        words -= len(sentences[-1])
    return sentences


def make_entities(spans: list[Span], rng: random.Random, largest: int) -> Entities:
    """Many singletons and a few large entities, as in real texts."""
    spans = rng.sample(spans, len(spans))
    entities = []
    while spans:
        size = min(int(rng.paretovariate(1.1)), largest)
        entities.append(sorted(spans[-size:]))
        del spans[-size:]
    return entities


def make_key(sentences: Sentences, rng: random.Random) -> Entities:
    """A mention of up to four words begins at most of the fifth words of a sentence."""
    spans = []
    start = 0
    for sentence in sentences:
        for first in range(start, start + len(sentence) - 4, 5):
            if rng.random() < 0.75:
                spans.append((first, first + rng.choice((0, 0, 1, 3))))
        start += len(sentence)
    return make_entities(spans, rng, largest=100)


def make_response(key: Entities, rng: random.Random) -> Entities:
    """Loses and shortens mentions, moves them to other entities, and splits entities."""
    response: Entities = [[] for _ in key]
    for home, entity in enumerate(key):
        for first, last in entity:
            is_split_here = rng.random() < 0.03
            if is_split_here:
                home = len(response)
                response.append([])
            is_lost = rng.random() <= 0.08
            if is_lost:
                continue
            is_shortened = rng.random() < 0.15
            is_moved = rng.random() < 0.08
            destination = rng.randrange(len(key)) if is_moved else home
            response[destination].append((last, last) if is_shortened else (first, last))
    return [entity for entity in response if entity]


def with_mistakes(key: Document, rng: random.Random) -> Document:
    return Document(key.name, key.sentences, make_response(key.entities, rng))


def write_jsonl(path: Path, documents: list[Document]) -> None:
    records = ({"doc_key": name, "sentences": text, "clusters": entities} for name, text, entities in documents)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def conll_brackets(entities: Entities) -> defaultdict[int, list[str]]:
    """The brackets at each word."""
    brackets = defaultdict(list)
    for label, entity in enumerate(entities):
        for first, last in entity:
            if first == last:
                brackets[first].append(f"({label})")
            else:
                brackets[first].append(f"({label}")
                brackets[last].append(f"{label})")
    return brackets


def write_conll(path: Path, documents: list[Document]) -> None:
    lines = []
    for name, sentences, entities in documents:
        brackets = conll_brackets(entities)
        lines.append(f"#begin document ({name}); part 000")
        position = 0
        for sentence in sentences:
            for number, word in enumerate(sentence):
                coreference = "|".join(brackets[position]) or "-"
                lines.append("\t".join([name, "0", str(number), word, *["_"] * 8, coreference]))
                position += 1
            lines.append("")
        lines.append("#end document")
    path.write_text("\n".join(lines) + "\n")


def conllu_brackets(entities: Entities, document_number: int) -> defaultdict[int, str]:
    """The value of `Entity=` at each word."""
    brackets: defaultdict[int, str] = defaultdict(str)
    for number, entity in enumerate(entities):
        label = f"d{document_number}e{number}"
        for first, last in entity:
            head = last - first + 1
            brackets[first] += f"({label}--{head}"
            brackets[last] += ")" if first == last else f"{label})"
    return brackets


def write_conllu(path: Path, documents: list[Document]) -> None:
    """Each word depends on the next, so that a mention's head is its last word."""
    lines = []
    for document_number, (name, sentences, entities) in enumerate(documents):
        brackets = conllu_brackets(entities, document_number)
        lines += [f"# newdoc id = {name}", "# global.Entity = eid-etype-head-other"]
        position = 0
        for sentence in sentences:
            lines.append(f"# sent_id = {name}-{position}")
            for number, word in enumerate(sentence, 1):
                parent = number + 1 if number < len(sentence) else 0
                misc = f"Entity={brackets[position]}" if brackets[position] else "_"
                cells = [str(number), word, word, "NOUN", "NN", "Number=Sing", str(parent), "dep", "_", misc]
                lines.append("\t".join(cells))
                position += 1
            lines.append("")
    path.write_text("\n".join(lines) + "\n")


def generate(folder: Path, seed: int) -> None:
    """Writes NAME.key.EXT and NAME.response.EXT for each workload that `folder` does not have."""
    rng = random.Random(seed)
    generate_novels(folder, "corpus", rng, count=DOCUMENTS, words=WORDS_PER_DOCUMENT)
    generate_novels(folder, "book", rng, count=1, words=WORDS_PER_BOOK)
    generate_annotators(folder, "act", rng, count=5, words=6_000)
    generate_annotators(folder, "crowd", rng, count=20, words=WORDS_PER_BOOK)
    generate_million(folder, "million", rng, is_response_random=False)
    generate_million(folder, "random", rng, is_response_random=True)


def generate_novels(folder: Path, name: str, rng: random.Random, count: int, words: int) -> None:
    if (folder / f"{name}.key.jsonl").exists():
        return
    texts = [make_sentences(words, rng) for _ in range(count)]
    keys = [Document(f"a_novel_and_its_number_{n}", text, make_key(text, rng)) for n, text in enumerate(texts)]
    responses = [with_mistakes(key, rng) for key in keys]
    for side, documents in (("key", keys), ("response", responses)):
        write_jsonl(folder / f"{name}.{side}.jsonl", documents)
        write_conll(folder / f"{name}.{side}.conll", documents)
        if name == "corpus":
            write_conllu(folder / f"corefud.{side}.conllu", documents)


def generate_annotators(folder: Path, name: str, rng: random.Random, count: int, words: int) -> None:
    """Writes NAME.00.jsonl and so on: one text, as each annotator did it."""
    text = make_sentences(words, rng)
    key = Document(name, text, make_key(text, rng))
    for annotator in range(count):
        write_jsonl(folder / f"{name}.{annotator:02}.jsonl", [with_mistakes(key, rng)])


def generate_million(folder: Path, name: str, rng: random.Random, is_response_random: bool) -> None:
    """One document of a million mentions, without words."""
    if (folder / f"{name}.key.jsonl").exists():
        return
    spans = [(3 * n, 3 * n + n % 2) for n in range(1_000_000)]
    key = make_entities(spans, rng, largest=5_000)
    response = make_entities(spans, rng, largest=5_000) if is_response_random else make_response(key, rng)
    write_jsonl(folder / f"{name}.key.jsonl", [Document(name, [], key)])
    write_jsonl(folder / f"{name}.response.jsonl", [Document(name, [], response)])
