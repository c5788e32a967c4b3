"""Seeded, synthetic inputs for the benchmark, shaped like novels with coreference."""

import json
import random
from collections import defaultdict
from pathlib import Path

Span = tuple[int, int]  # first and last word
Entities = list[list[Span]]
Sentences = list[list[str]]
Document = tuple[str, Sentences, Entities]

DOCUMENTS = 50
WORDS_PER_DOCUMENT = 2_100


def make_sentences(words: int, rng: random.Random) -> Sentences:
    vocabulary = ["".join(rng.choices("etaoinshrdlu", k=1 + int(rng.expovariate(0.3)))) for _ in range(5_000)]
    sentences: Sentences = []
    while words > 0:
        sentences.append([*rng.choices(vocabulary, k=rng.randint(5, 40)), "."])
        words -= len(sentences[-1])
    return sentences


def group(spans: list[Span], rng: random.Random, largest: int) -> Entities:
    """Many singletons and a few large entities, as in real texts."""
    spans = rng.sample(spans, len(spans))
    entities = []
    while spans:
        size = min(int(rng.paretovariate(1.1)), largest)
        entities.append(sorted(spans[-size:]))
        del spans[-size:]
    return entities


def make_key(sentences: Sentences, rng: random.Random) -> Entities:
    spans, start = [], 0
    for sentence in sentences:
        firsts = range(start, start + len(sentence) - 4, 5)
        spans += [(first, first + rng.choice((0, 0, 1, 3))) for first in firsts if rng.random() < 0.75]
        start += len(sentence)
    return group(spans, rng, 100)


def make_response(key: Entities, rng: random.Random) -> Entities:
    """Loses and shortens mentions, moves them to other entities, and splits entities."""
    response: Entities = [[] for _ in key]
    for home, entity in enumerate(key):
        for first, last in entity:
            if rng.random() < 0.03:
                home = len(response)
                response.append([])
            if rng.random() > 0.08:
                span = (last, last) if rng.random() < 0.15 else (first, last)
                response[rng.randrange(len(key)) if rng.random() < 0.08 else home].append(span)
    return [entity for entity in response if entity]


def write_jsonl(path: Path, documents: list[Document]) -> None:
    records = ({"doc_key": name, "sentences": text, "clusters": entities} for name, text, entities in documents)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def write_conll(path: Path, documents: list[Document]) -> None:
    lines = []
    for name, sentences, entities in documents:
        cells = defaultdict(list)
        for label, entity in enumerate(entities):
            for first, last in entity:
                cells[first].append(f"({label})" if first == last else f"({label}")
                cells[last] += [f"{label})"] * (first < last)
        lines.append(f"#begin document ({name}); part 000")
        position = 0
        for sentence in sentences:
            for number, word in enumerate(sentence):
                lines.append("\t".join([name, "0", str(number), word, *"_" * 8, "|".join(cells[position]) or "-"]))
                position += 1
            lines.append("")
        lines.append("#end document")
    path.write_text("\n".join(lines) + "\n")


def write_conllu(path: Path, documents: list[Document]) -> None:
    """Each word depends on the next, so that a mention's head is its last word."""
    lines = []
    for document, (name, sentences, entities) in enumerate(documents):
        cells: defaultdict[int, str] = defaultdict(str)
        for number, entity in enumerate(entities):
            for first, last in entity:
                label = f"d{document}e{number}"
                cells[first] += f"({label}--{last - first + 1}"
                cells[last] += ")" if first == last else f"{label})"
        lines += [f"# newdoc id = {name}", "# global.Entity = eid-etype-head-other"]
        position = 0
        for sentence in sentences:
            lines.append(f"# sent_id = {name}-{position}")
            for number, word in enumerate(sentence, 1):
                parent = str((number + 1) % (len(sentence) + 1))
                misc = f"Entity={cells[position]}" if cells[position] else "_"
                lines.append(
                    "\t".join([str(number), word, word, "NOUN", "NN", "Number=Sing", parent, "dep", "_", misc])
                )
                position += 1
            lines.append("")
    path.write_text("\n".join(lines) + "\n")


def generate(folder: Path, seed: int) -> None:
    """Writes NAME.key.EXT and NAME.response.EXT for each workload that `folder` does not have."""
    rng = random.Random(seed)
    for name, count, words in (("corpus", DOCUMENTS, WORDS_PER_DOCUMENT), ("book", 1, DOCUMENTS * WORDS_PER_DOCUMENT)):
        if not (folder / f"{name}.key.jsonl").exists():
            texts = [make_sentences(words, rng) for _ in range(count)]
            keys = [(f"a_novel_and_its_number_{n}", text, make_key(text, rng)) for n, text in enumerate(texts)]
            responses = [(title, text, make_response(key, rng)) for title, text, key in keys]
            for side, documents in (("key", keys), ("response", responses)):
                write_jsonl(folder / f"{name}.{side}.jsonl", documents)
                write_conll(folder / f"{name}.{side}.conll", documents)
                if name == "corpus":
                    write_conllu(folder / f"corefud.{side}.conllu", documents)
    for name, count, words in (("act", 5, 6_000), ("crowd", 20, DOCUMENTS * WORDS_PER_DOCUMENT)):
        text = make_sentences(words, rng)
        key = make_key(text, rng)
        for annotator in range(count):
            write_jsonl(folder / f"{name}.{annotator:02}.jsonl", [(name, text, make_response(key, rng))])
    for name in ("million", "random"):
        if not (folder / f"{name}.key.jsonl").exists():
            spans = [(3 * n, 3 * n + n % 2) for n in range(1_000_000)]
            key = group(spans, rng, 5_000)
            response = make_response(key, rng) if name == "million" else group(spans, rng, 5_000)
            write_jsonl(folder / f"{name}.key.jsonl", [(name, [], key)])
            write_jsonl(folder / f"{name}.response.jsonl", [(name, [], response)])
