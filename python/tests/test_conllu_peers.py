"""The CoNLL-U that is written from each format passes the UD validator, and udapi finds the same entities in it."""

import io
import json

import pytest
import udapi
from udtools.validator import Validator

import corefkit

# Conversions warn of what they lose, which other tests look at.
pytestmark = pytest.mark.filterwarnings("ignore::corefkit.CorefkitWarning")

TEXT = "The fox hid its cubs"
WORDS = TEXT.split()
ENTITIES = ["The fox, its", "its cubs"]
BRACKETS = ["(0", "0)", "-", "(1|(0)", "1)"]
SPANS = [[[0, 1], [3, 3]], [[3, 4]]]
END_AFTER = [[[0, 2], [3, 4]], [[3, 5]]]


def table(text):
    """Rows whose cells are divided by spaces, with tabs instead."""
    lines = (line.strip() for line in text.strip().splitlines())
    return "".join((line if line.startswith("#") else "\t".join(line.split())) + "\n" for line in lines) + "\n"


def conll(name="den", words=WORDS, tags="-----", parse="-----"):
    cells = enumerate(zip(words, tags, parse, BRACKETS, strict=True))
    rows = "".join(f"{name} 0 {number} {' '.join(row)}\n" for number, row in cells)
    return f"#begin document ({name}); part 000\n{rows}\n#end document\n"


def conllu(name, fields, entities):
    tree = ["DET _ _ 2 det", "NOUN _ _ 3 nsubj", "VERB _ _ 0 root", "PRON _ _ 5 nmod:poss", "NOUN _ _ 3 obj"]
    cells = enumerate(zip(WORDS, tree, entities.split(), strict=True), 1)
    rows = "".join(
        f"{n} {word} _ {tags} _ {misc if misc == '_' else 'Entity=' + misc}\n" for n, (word, tags, misc) in cells
    )
    return table(f"# newdoc id = {name}\n# global.Entity = {fields}\n# sent_id = 1\n# text = {TEXT}\n{rows}")


def label_studio():
    def region(name, start, end):
        value = {"start": start, "end": end, "text": TEXT[start:end], "labels": ["Mention"]}
        return {"id": name, "type": "labels", "from_name": "label", "to_name": "text", "value": value}

    link = {"type": "relation", "from_id": "b", "to_id": "a", "direction": "right", "labels": []}
    result = [region("a", 0, 7), region("b", 12, 15), region("c", 12, 20), link]
    return json.dumps([{"id": 1, "data": {"text": TEXT}, "annotations": [{"completed_by": 1, "result": result}]}])


COREFUD = conllu("corefud", "eid-etype-head-other", "(e1-animal-2 e1) _ (e2-animal-2(e1-animal-1) e2)")
GUM = conllu("gum", "GRP-etype-infstat-minspan", "(1-animal-new-2 1) _ (2-kin-new-2(1-person-giv:act-1) 2)")
HEADLESS = conllu("headless", "eid-etype", "(e1-thing e1) _ (e2(e1-thing) e2)")

UNIVERSAL_ANAPHORA = table("""
    # newdoc id = den
    1 The _ _ _ _ _ _ _ _ (EntityID=1|MarkableID=a|Min=2|SemType=dn _ _ _ _
    2 fox _ _ _ _ _ _ _ _ ) _ _ _ _
    3 hid _ _ _ _ _ _ _ _ _ _ _ _ _
    4 its _ _ _ _ _ _ _ _ (EntityID=2|MarkableID=c(EntityID=1|MarkableID=b) (MarkableID=c|Rel=a-b|MentionAnchor=a _ _ _
    5 cubs _ _ _ _ _ _ _ _ ) ) _ _ _
""")

WEBANNO = table(f"""
    #FORMAT=WebAnno TSV 3.3
    #T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation


    #Text={TEXT}
    1-1 0-3 The nam[1] *->1-1
    1-2 4-7 fox nam[1] *->1-1
    1-3 8-11 hid _ _
    1-4 12-15 its pr[1]|*[2] *->1-2|*->2-1
    1-5 16-20 cubs *[2] *->2-1
""")

XMI = f"""<?xml version="1.0" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:c="http:///webanno/custom.ecore">
<c:Link xmi:id="1" begin="0" end="7" next="2" referenceType="a fox"/><c:Link xmi:id="2" begin="12" end="15"/>
<c:Link xmi:id="3" begin="12" end="20"/><c:Chain xmi:id="4" first="1"/><c:Chain xmi:id="5" first="3"/>
<cas:Sofa xmi:id="9" sofaID="_InitialView" sofaString="{TEXT}"/>
</xmi:XMI>"""

BRAT = """T1\tAnimal 0 7\tThe fox
T2\tMention 12 15\tits
T3\tMention 12 20\tits cubs
R1\tCoreference Arg1:T2 Arg2:T1
R2\tBridging_part-of Arg1:T3 Arg2:T1
R3\tSplitAntecedent Arg1:T3 Arg2:T1
"""

MMAX2 = {
    "den.mmax": "<mmax_project><words>words.xml</words></mmax_project>",
    "common_paths.xml": "<common_paths><basedata_path>base/</basedata_path><markable_path>marks/</markable_path>"
    "<level name='coref'>$_coref.xml</level></common_paths>",
    "base/words.xml": "<words>{}</words>".format(
        "".join(f"<word id='word_{number}'>{word}</word>" for number, word in enumerate(WORDS, 1))
    ),
    "marks/den_coref.xml": "<markables><markable id='markable_1' span='word_1..word_2' coref_class='set_1'/>"
    "<markable id='markable_2' span='word_4' coref_class='set_1' np_form='ppos'/>"
    "<markable id='markable_3' span='word_4..word_5' coref_class='set_2'/></markables>",
}

MUC = """<DOC><DOCNO> den </DOCNO><TXT>
<COREF ID="1" MIN="fox">The fox</COREF> hid <COREF ID="3"><COREF ID="2" REF="1" STATUS="OPT">its</COREF> cubs</COREF>
</TXT></DOC>"""

EXPORT_XML = """<exml-doc><schema><relation name="relation"/></schema><body><text xml:id="t" origin="den">
<sentence xml:id="s"><node xml:id="n1" cat="NX"><word xml:id="w1" form="The" pos="ART"/>
<word xml:id="w2" form="fox" pos="NN" morph="nsm"/></node><word xml:id="w3" form="hid" pos="VVFIN"/>
<word xml:id="w4" form="its" pos="PPOSAT"><relation type="anaphoric" target="n1"/></word>
<word xml:id="w5" form="cubs" pos="NN"/></sentence></text></body></exml-doc>"""

PARSED = conll(tags=["DT", "NN", "VBD", "PRP$", "NNS"], parse=["(TOP(S(NP*", "*)", "(VP*", "(NP*", "*))))"])

JSON_DIALECTS = {
    "e2e": {"doc_key": "den", "sentences": [WORDS], "clusters": SPANS},
    "spanbert": {"sentences": [WORDS], "tokens": WORDS, "subtoken_map": [0, 1, 2, 3, 4], "clusters": SPANS},
    "wl-coref": {"document_id": "den", "part_id": 0, "cased_words": WORDS, "span_clusters": END_AFTER},
    "fastcoref": {"text": TEXT, "clusters": [[[0, 7], [12, 15]], [[12, 20]]]},
    "preco": {"id": "den", "sentences": [WORDS], "mention_clusters": [[[0, 0, 2], [0, 3, 4]], [[0, 3, 5]]]},
    "coref-data": {"id": "den", "sentences": [WORDS], "coref_chains": [[[0, 0, 1], [0, 3, 3]], [[0, 3, 4]]]},
    "maverick": {"tokens": WORDS, "clusters_token_offsets": SPANS},
}

EMPTY = json.dumps({"doc_key": "empty", "sentences": [], "clusters": []})
ODD_WORDS = json.dumps({"doc_key": "odd", "sentences": [["Zoe\u0308", "\n"], ["a  b", ""]], "clusters": [[[0, 2]]]})

# For each case, the files of a folder and the entities that udapi must find.
CASES = {
    "conll": ({"a.conll": conll()}, ENTITIES),
    "conll with a parse": ({"a.conll": PARSED}, ENTITIES),
    "conll without words": ({"a.conll": conll(words="_____")}, ["_ _", "_ _, _"]),
    "conll without a name": (
        {"a.conll": "".join(f"{n} {cell}\n" for n, cell in enumerate(BRACKETS))},
        ["_ _", "_ _, _"],
    ),
    "conll with ids that come again": ({"a.conll": conll("a") + conll("b")}, ENTITIES * 2),
    **{name: ({"a.jsonl": json.dumps(record)}, ENTITIES) for name, record in JSON_DIALECTS.items()},
    "json without a text": ({"a.jsonl": json.dumps({"clusters": SPANS})}, ["_ _", "_ _, _"]),
    "odd words, then an empty document": ({"a.jsonl": f"{ODD_WORDS}\n{EMPTY}\n"}, ["Zo\u00eb _ a b"]),
    "conllu": ({"a.conllu": COREFUD}, ENTITIES),
    "conllu without heads": ({"a.conllu": HEADLESS}, ENTITIES),
    "conllu with three declarations": ({"a.conllu": COREFUD, "b.conllu": GUM, "c.conllu": HEADLESS}, ENTITIES * 3),
    "ua": ({"a.ua": UNIVERSAL_ANAPHORA}, ENTITIES),
    "crac with a zero": ({"a.crac": "The|[e1 fox|e1] hid ##it|[e1]\nNothing here\n"}, ["The fox, it"]),
    "webanno": ({"a.tsv": WEBANNO}, ENTITIES),
    "xmi": ({"a.xmi": XMI}, ENTITIES),
    "brat": ({"a.ann": BRAT, "a.txt": TEXT + "."}, ENTITIES),
    "brat with a gap": ({"a.ann": "T1\tMention 0 7;16 20\tThe fox cubs\n", "a.txt": TEXT}, ["The fox cubs"]),
    "mmax2": (MMAX2, ENTITIES),
    "label-studio": ({"a.json": label_studio()}, ENTITIES),
    "muc": ({"a.sgml": MUC}, ENTITIES),
    "exportxml": ({"a.xml": EXPORT_XML}, ["The fox, its"]),
}


def saved(files, folder):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def entities_of_valid(path):
    """What udapi finds in a file, once the validator has passed it."""
    report = io.StringIO()
    state = Validator(lang="ud", level=2, check_coref=True, output=report).validate_files([str(path)])
    assert state.passed(), report.getvalue()
    return sorted(
        ", ".join(" ".join(word.form for word in mention.words) for mention in entity.mentions)
        for entity in udapi.Document(str(path)).coref_entities
    )


@pytest.mark.parametrize("by_way_of_jsonl", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_every_format_converts(case, by_way_of_jsonl, tmp_path):
    files, entities = CASES[case]
    source = saved(files, tmp_path / "source")
    if by_way_of_jsonl:
        corefkit.convert(source, tmp_path / "between.jsonl")
        source = tmp_path / "between.jsonl"
    corefkit.convert(source, tmp_path / "out.conllu")
    assert entities_of_valid(tmp_path / "out.conllu") == sorted(entities)


def test_plain_text_converts(tmp_path):
    source = saved({"a.txt": "The fox hid.\nIts cubs slept!"}, tmp_path) / "a.txt"
    corefkit.convert(source, tmp_path / "out.conllu", format="text")
    assert entities_of_valid(tmp_path / "out.conllu") == []


def test_a_resolved_file_is_valid(tmp_path):
    source = saved({"a.conllu": GUM}, tmp_path) / "a.conllu"
    corefkit.resolve(source, tmp_path / "out.conllu", method="one-entity")
    assert entities_of_valid(tmp_path / "out.conllu") == ["The fox, its cubs, its"]


def test_a_gold_standard_is_valid(tmp_path):
    files = {"a.conllu": GUM, "b.conllu": COREFUD, "c.conllu": HEADLESS}
    saved(files, tmp_path)
    corefkit.adjudicate(*(tmp_path / name for name in files), output=tmp_path / "gold.conllu")
    assert entities_of_valid(tmp_path / "gold.conllu") == ENTITIES
