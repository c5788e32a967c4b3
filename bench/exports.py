"""Documents in the formats that corefkit reads but does not write. Their mentions must not overlap."""

import json
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path

from workloads import Document, Sentences

Files = dict[str, str]  # by the endings of their names


@dataclass
class Mention:
    first: int  # its first word, which is also its id
    last: int
    entity: int
    antecedent: int | None  # the id of the entity's previous mention


@dataclass
class Standoff:
    """A mention with its characters in the running text."""

    mention: Mention
    start: int
    end: int


def mentions(document: Document) -> Iterator[Mention]:
    for number, entity in enumerate(document.entities):
        antecedent = None
        for first, last in entity:
            yield Mention(first, last, number, antecedent)
            antecedent = first


def words_of(document: Document) -> list[str]:
    return list(chain.from_iterable(document.sentences))


def in_sentences(cells: list[str], document: Document) -> Sentences:
    """Divides something that has a string for each word as the document's words are divided."""
    sentences = []
    start = 0
    for sentence in document.sentences:
        sentences.append(cells[start : start + len(sentence)])
        start += len(sentence)
    return sentences


def standoff(document: Document) -> tuple[str, list[Standoff]]:
    """The running text, and the mentions in it."""
    words = words_of(document)
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    placed = [Standoff(mention, starts[mention.first], starts[mention.last + 1] - 1) for mention in mentions(document)]
    return " ".join(words), placed


def crac(document: Document) -> Files:
    words = words_of(document)
    for mention in mentions(document):
        if mention.first == mention.last:
            words[mention.first] += f"|[e{mention.entity}]"
        else:
            words[mention.first] += f"|[e{mention.entity}"
            words[mention.last] += f"|e{mention.entity}]"
    return {".crac": " ".join(words)}


def universal_anaphora(document: Document) -> Files:
    tags = [""] * len(words_of(document))
    for mention in mentions(document):
        tags[mention.first] += f"(EntityID={mention.entity}|MarkableID=m{mention.first}"
        tags[mention.last] += ")"
    lines = [f"# newdoc id = {document.name}"]
    for sentence, sentence_tags in zip(document.sentences, in_sentences(tags, document), strict=True):
        for number, (word, tag) in enumerate(zip(sentence, sentence_tags, strict=True), 1):
            lines.append("  ".join([str(number), word, *["_"] * 8, tag or "_", *["_"] * 4]))
        lines.append("")
    return {".conllua": "\n".join(lines)}


def muc(document: Document) -> Files:
    words = words_of(document)
    for mention in mentions(document):
        words[mention.first] = f'<COREF ID="{mention.entity}">' + words[mention.first]
        words[mention.last] += "</COREF>"
    text = "\n".join(" ".join(sentence) for sentence in in_sentences(words, document))
    return {".sgml": f"<DOC>\n{text}\n</DOC>\n"}


def export_xml(document: Document) -> Files:
    words = [f'<word xml:id="w{number}" form="{word}" pos="NN"/>\n' for number, word in enumerate(words_of(document))]
    for mention in mentions(document):
        opener = f'<node xml:id="n{mention.first}" cat="NX">'
        if mention.antecedent is not None:
            opener += f'<relation type="coreferential" target="n{mention.antecedent}"/>'
        words[mention.first] = opener + words[mention.first]
        words[mention.last] += "</node>"
    # A mention may run over the end of a sentence, so the text is one.
    return {".xml": f"<exml-doc><body><text><sentence>{''.join(words)}</sentence></text></body></exml-doc>"}


def label_studio(document: Document) -> Files:
    text, placed = standoff(document)
    result: list[dict[str, object]] = []
    for span in placed:
        mention = span.mention
        value = {"start": span.start, "end": span.end, "text": text[span.start : span.end], "labels": ["Mention"]}
        result.append(
            {"id": f"m{mention.first}", "from_name": "label", "to_name": "text", "type": "labels", "value": value}
        )
        if mention.antecedent is not None:
            result.append({"from_id": f"m{mention.first}", "to_id": f"m{mention.antecedent}", "type": "relation"})
    task = {"id": document.name, "annotations": [{"completed_by": 1, "result": result}], "data": {"text": text}}
    return {".json": json.dumps([task])}


def xmi_id(mention: Mention) -> int:
    """The id 1 is the text's, and 0 means none."""
    return mention.first + 2


def xmi(document: Document) -> Files:
    text, placed = standoff(document)
    by_antecedent = {span.mention.antecedent: span.mention for span in placed}
    lines = [
        '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:c="http:///c.ecore">'
    ]
    for span in placed:
        mention = span.mention
        attributes = f'xmi:id="{xmi_id(mention)}" begin="{span.start}" end="{span.end}"'
        if mention.first in by_antecedent:
            attributes += f' next="{xmi_id(by_antecedent[mention.first])}"'
        lines.append(f"<c:Link {attributes}/>")
        if mention.antecedent is None:
            lines.append(f'<c:Chain xmi:id="{len(text) + mention.first}" first="{xmi_id(mention)}"/>')
    lines.append(f'<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{text}"/></xmi:XMI>')
    return {".xmi": "\n".join(lines)}


def mmax2(document: Document) -> Files:
    words = "".join(f'<word id="word_{number}">{word}</word>\n' for number, word in enumerate(words_of(document)))
    markables = []
    for mention in mentions(document):
        span = f"word_{mention.first}..word_{mention.last}"
        markables.append(
            f'<markable id="markable_{mention.first}" span="{span}" coref_class="set_{mention.entity}"/>\n'
        )
    return {
        ".mmax": f"<mmax_project><words>{document.name}_words.xml</words></mmax_project>",
        "_words.xml": f"<words>{words}</words>",
        "_coref_level.xml": f"<markables>{''.join(markables)}</markables>",
    }


EXPORTS: dict[str, Callable[[Document], Files]] = {
    "crac": crac,
    "ua": universal_anaphora,
    "muc": muc,
    "exportxml": export_xml,
    "label-studio": label_studio,
    "xmi": xmi,
    "inception": xmi,
    "mmax2": mmax2,
}


def write_zipped_xmi(folder: Path, text: str) -> None:
    """As INCEpTION exports the work of the annotator `a`."""
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xmi", text)


def export(folder: Path, name: str, documents: list[Document]) -> None:
    """Writes a new folder in the format `name`."""
    folder.mkdir()
    for document in documents:
        for ending, text in EXPORTS[name](document).items():
            if name == "inception":
                write_zipped_xmi(folder / "annotation" / document.name, text)
            else:
                (folder / f"{document.name}{ending}").write_text(text)
    if name == "mmax2":
        (folder / "common_paths.xml").write_text(
            '<common_paths><level name="coref">$_coref_level.xml</level></common_paths>'
        )
