"""Each way of holding an annotation gives the right scores, or a refusal that names the cause."""

import dataclasses
import io
import json
import random
import subprocess
import sys
import warnings

import numpy
import pandas
import pytest
import spacy

import corefkit

KEY = [[(0, 0), (4, 5), (8, 8)], [(2, 2), (6, 7)], [(9, 9)]]
RESPONSE = [[(0, 0), (4, 5)], [(2, 2), (6, 7), (8, 8)], [(3, 3)]]
KEY_LABELS = [0, 0, 0, 1, 1]
RESPONSE_LABELS = [0, 0, 1, 1, 1]


class Tensor:
    """Like PyTorch's, it hashes by identity, and its items are tensors."""

    def __init__(self, content):
        self.array = numpy.asarray(content)
        self.ndim = self.array.ndim

    def __hash__(self):
        return id(self)

    def __eq__(self, other):
        return Tensor(self.array == getattr(other, "array", other))

    def __iter__(self):
        return map(Tensor, self.array)

    def __index__(self):
        return self.array.__index__()

    def tolist(self):
        return self.array.tolist()


class Mention:
    def __init__(self, first, last):
        self.first = first
        self.last = last


@dataclasses.dataclass(frozen=True)
class FrozenMention:
    first: int
    last: int


def by_functions(key, response, **options):
    return corefkit.score(key, response, **options)


def by_scorer(key, response, **options):
    scorer = corefkit.Scorer(**options)
    scorer.update(key, response)
    return scorer.compute()


@pytest.fixture(params=[by_functions, by_scorer])
def score(request):
    return request.param


def each_mention(convert, document):
    return [[convert(*mention) for mention in entity] for entity in document]


def padded(document, filler, entities=4, mentions=4):
    grid = numpy.full((entities, mentions, 2), filler)
    for row, entity in zip(grid, document, strict=False):
        row[: len(entity)] = entity
    return grid


def object_array(items):
    array = numpy.empty(len(items), dtype=object)
    for at, item in enumerate(items):
        array[at] = item
    return array


def assert_right(scores):
    """Five of six mentions match, and two of three links."""
    assert (scores.key.mentions, scores.key.entities, scores.response.mentions) == (6, 3, 6)
    assert (scores.mentions.f1, scores.muc.f1) == pytest.approx((5 / 6, 2 / 3))


FORMS = {
    "padded tensor": lambda document: Tensor(padded(document, -1)),
    "padded with -100": lambda document: padded(document, -100),
    "padded lists": lambda document: padded(document, -1).tolist(),
    "padded floats": lambda document: Tensor(padded(document, -1.0)),
    "floats": lambda document: each_mention(lambda *span: tuple(map(float, span)), document),
    "padded with NaN": lambda document: padded(document, numpy.nan),
    "masked array": lambda document: numpy.ma.masked_less(padded(document, -1), 0),
    "tensor for each entity": lambda document: [Tensor(entity) for entity in document],
    "tensor for each mention": lambda document: each_mention(lambda *span: Tensor(span), document),
    "tensor for each offset": lambda document: each_mention(lambda *span: tuple(Tensor(span)), document),
    "float tensor for each offset": lambda document: each_mention(
        lambda *span: list(Tensor([*map(float, span)])), document
    ),
    "NumPy scalars": lambda document: each_mention(lambda *span: tuple(numpy.int32(span)), document),
    "sets of tensors": lambda document: [set(Tensor(entity)) for entity in document],
    "Series": lambda document: pandas.Series(document),
    "object arrays": lambda document: object_array([object_array(list(numpy.array(entity))) for entity in document]),
    "map": lambda document: map(list, document),
    "zip for each entity": lambda document: [zip(*numpy.array(entity).T, strict=True) for entity in document],
    "iterators throughout": lambda document: (map(iter, entity) for entity in document),
    "a dict's values": lambda document: dict(enumerate(document)).values(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_spans_in_any_container(form, score):
    assert_right(score(form(KEY), form(RESPONSE)))
    assert_right(score(KEY, form(RESPONSE)))
    assert_right(score({"doc_key": "a", "clusters": form(KEY)}, {"doc_key": "a", "clusters": form(RESPONSE)}))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_lists_of_documents_in_any_container(form):
    assert_right(corefkit.score([KEY, []], [form(RESPONSE), []]))
    assert_right(corefkit.score(KEY, [form(RESPONSE)]))


def test_a_batch_is_a_list_of_documents(tmp_path):
    key = Tensor([padded(KEY, -1), padded([], -1)])
    response = Tensor([padded(RESPONSE, -100), padded([], -100)])
    assert_right(corefkit.score(key, response))
    assert corefkit.agree(key, response).pairs[0].muc.f1 == pytest.approx(2 / 3)
    assert corefkit.stats(key).corpora[0].mentions == 6
    corefkit.convert(key, tmp_path / "key.jsonl")
    assert json.loads((tmp_path / "key.jsonl").read_text().splitlines()[0])["clusters"] == each_mention(
        lambda *span: list(span), KEY
    )
    with pytest.raises(corefkit.UsageError, match="several documents"):
        corefkit.Scorer().update(key, response)


def test_no_array_library_is_imported():
    program = "import sys, corefkit; corefkit.score([0, 0], [0, 0]); print({'numpy', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_an_iterator_is_read_once(score):
    shared = iter(KEY)
    assert score(KEY, shared).muc.f1 == 1
    with pytest.raises(corefkit.InputError, match="read before"):
        score(KEY, shared)


@pytest.mark.parametrize(
    "response",
    [
        padded(RESPONSE, 0),
        padded(RESPONSE, 0).tolist(),
        padded(RESPONSE, 512),
        padded([[(2, 2), (6, 7)], [(3, 3)]], 0, entities=2, mentions=2),
        padded([[(0, 0), (6, 7)], [(3, 3)]], 0, entities=2, mentions=2).tolist(),
        padded([[(2, 2)]], 0, entities=1, mentions=3).tolist(),
        [[(0, 0), (0, 0), (3, 3)], [(2, 2), (6, 7), (8, 8)]],
        {"clusters": padded(RESPONSE, 0)},
    ],
)
def test_padding_that_could_be_a_mention_is_refused(response, score):
    with pytest.raises(corefkit.InputError, match="looks like padding"):
        score(KEY, response)


def test_zeros_are_padding_if_ends_are_exclusive(score):
    response = padded(each_mention(lambda first, last: (first, last + 1), RESPONSE), 0)
    assert_right(score(KEY, response, response_spans="word-exclusive"))


def test_the_first_word_may_be_in_two_entities(score):
    with pytest.warns(corefkit.CorefkitWarning, match="in two entities"):
        assert_right(score(KEY, [RESPONSE[0], [(0, 0), *RESPONSE[1]], RESPONSE[2]]))


@pytest.mark.parametrize(
    ("span", "fault"),
    [((5, 4), "reversed"), *((span, "not a pair") for span in [(3, -1), (1, 1.5), (3, None), (0, 2**70)])],
)
def test_a_broken_span_is_refused_or_repaired(span, fault, score):
    response = [*RESPONSE, [span]]
    with pytest.raises(corefkit.InputError, match=fault):
        score(KEY, response)
    assert [error.code for error in corefkit.check(response).errors] == ["span"]
    with pytest.warns(corefkit.CorefkitWarning, match="dropped"):
        assert_right(score(KEY, response, repair=True))


def test_a_broken_span_is_repaired_beside_a_dict():
    with pytest.warns(corefkit.CorefkitWarning):
        assert corefkit.score({"clusters": KEY}, [*KEY, [(5, 4)]], repair=True).conll.value == 1


def test_a_refusal_names_the_input_and_the_document():
    with pytest.raises(corefkit.InputError) as caught:
        corefkit.score([KEY, KEY], [KEY, [[(5, 4)]]])
    assert (caught.value.file, caught.value.line, caught.value.code) == ("response", 2, "span")


@pytest.mark.parametrize(
    ("key", "response"),
    [
        (Tensor(KEY_LABELS), Tensor(RESPONSE_LABELS)),
        (list(Tensor(KEY_LABELS)), list(Tensor(RESPONSE_LABELS))),
        (pandas.Series([*KEY_LABELS, None], dtype="Int64"), pandas.Series([*RESPONSE_LABELS, None])),
        (["e1", "e1", "e1", "Q42", "Q42"], map(float, RESPONSE_LABELS)),
        ([-100, *KEY_LABELS, -100], [-100, *RESPONSE_LABELS, -100, -100]),
        (Tensor([-100, *KEY_LABELS, -100]), Tensor([1, *RESPONSE_LABELS, 0])),
    ],
)
def test_labels_in_any_container(key, response):
    scores = corefkit.score(key, response)
    assert (scores.key.mentions, scores.mentions.f1, scores.muc.f1) == pytest.approx((5, 1, 2 / 3))


@pytest.mark.parametrize("filler", [-1, -100])
def test_a_batch_of_labels_may_be_padded(filler):
    key = Tensor([KEY_LABELS, [0, 0, filler, filler, filler]])
    scores = corefkit.score(key, Tensor([RESPONSE_LABELS, [3, 3, filler, filler, filler]]))
    assert (scores.key.mentions, scores.muc.f1) == (7, 0.75)


def test_a_responses_padding_misses_the_keys_mention(score):
    assert score([-100, 0, 0, 0, 0], [-100, 0, 0, 0, -100]).mentions.recall == 0.75


def test_minus_one_is_never_an_entity(score):
    key = [0, 0, 1, 1, 2]
    response = [0, 0, -1, -1, -1]
    with pytest.raises(corefkit.InputError, match="noise"):
        score(key, response)
    scores = score(key, response, singletons="drop")
    assert (scores.muc.recall, scores.muc.precision) == (0.5, 1)


def test_labels_are_the_same_in_any_unit(score):
    assert score(KEY_LABELS, RESPONSE_LABELS, spans="word-exclusive").muc.f1 == pytest.approx(2 / 3)


def test_arrays_may_hold_numbered_mentions(score):
    key = [Tensor([0, 1, 2]), Tensor([3, 4])]
    assert score(key, [Tensor([0, 1]), Tensor([2, 3, 4])]).muc.f1 == pytest.approx(2 / 3)
    assert score(key, [[0, 1, -1], [2, 3, 4]]).mentions.f1 == 1


def test_objects_are_mentions_if_they_can_match(score):
    assert_right(score(each_mention(FrozenMention, KEY), each_mention(FrozenMention, RESPONSE)))


def test_names_may_hold_tensors():
    key = each_mention(lambda *span: ("doc", *Tensor(span)), KEY)
    assert_right(by_scorer(key, each_mention(lambda *span: ("doc", *span), RESPONSE)))


def test_gaps_are_compared_by_their_words(score):
    key = [[(0, 1), frozenset({(3, 3), (6, 7)})]]
    response = [[frozenset({(0, 1), (1, 2)}), frozenset({(3, 4), (6, 7), (7, 8)})], [(9, 10)]]
    assert score(key, response, response_spans="word-exclusive").muc.f1 == 1
    with pytest.raises(corefkit.InputError, match="compared exactly"):
        score(key, key, match="overlap")


WORDS = ["Ines", "said", "the", "cat", "saw", "the", "dog"]
TRIPLES = each_mention(lambda *span: (*span, "PER"), KEY)

REFUSED = {
    "open file": (KEY, io.StringIO(json.dumps(KEY)), "open file"),
    "bytes": (KEY, json.dumps(KEY).encode(), "bytes"),
    "answer": (KEY, f"```json\n{json.dumps(KEY)}\n```", "model's answer"),
    "list of answers": (KEY, [json.dumps(KEY)], "no label"),
    "nothing": (KEY, None, "not an annotation"),
    "number": (KEY, Tensor(3), "not an annotation"),
    "table": (KEY, pandas.DataFrame({"clusters": [KEY]}), "DataFrame"),
    "words": (WORDS, WORDS, "no label"),
    "tags": (["B-1", "I-1", "B-1"], ["B-1", "I-1", "B-1"], "no label"),
    "outside tags": (["1", "O", "O"], ["1", "O", "O"], "no label"),
    "mentions' words": ([["Ines", "her"]], [["Ines", "her"]], "mention's words"),
    "repeated names": ([["m1", "m2"], ["m1"]], [["m1"], ["m2"]], "twice"),
    "names against spans": (KEY, [["m1", "m2"]], "one kind"),
    "numbers against strings": ([[1, 2, 3]], [["1", "2", "3"]], "one kind"),
    "names of two shapes": ([["m1", 2]], [["m1", 2]], "one kind"),
    "names without a digit": ([["first", "second"]], [["first", "second"]], "no id"),
    "tuples of words": (KEY, [[("the", "cat"), ("a", "pet")]], "mention's words"),
    "triples against pairs": (KEY, TRIPLES, "no span"),
    "a stray triple": (KEY, [[(0, 0), (4, 5, 6)]], "one kind"),
    "quoted offsets": (KEY, [[("0", "0"), ("4", "5")]], "one kind"),
    "one span": (KEY, [[(0, 0), None]], "None is not a mention"),
    "flat spans": (KEY[0], RESPONSE[0], "one mention"),
    "flat array of spans": (numpy.array(KEY[1]), numpy.array(RESPONSE[0]), "one mention"),
    "rows of start, end, entity": ([[0, 0, 1], [4, 5, 1]], [[0, 0, 2], [4, 5, 2]], "one mention"),
    "mentions with labels": ([((0, 0), 1), ((4, 5), 2)], [((0, 0), 2), ((4, 5), 1)], "one kind"),
    "entity to mentions": (KEY, dict(enumerate(KEY)), "needs a field"),
    "mention to entity": (KEY, {(0, 0): 1, (4, 5): 1}, "needs a field"),
    "dicts as mentions": (KEY, [[{"start": 0, "end": 0}]], "cannot name a mention"),
    "copies": (each_mention(Mention, KEY), each_mention(Mention, KEY), "hashed by its value"),
    "tensors in a dataclass": (
        each_mention(FrozenMention, [map(list, Tensor([[0, 1]]))]),
        each_mention(FrozenMention, [map(list, Tensor([[0, 1]]))]),
        "hashed by its value",
    ),
    "labels against spans": (KEY, [0, 1, 0, 1, 0, 2], "read as labels"),
    "labels against their positions": ([[(0, 0), (1, 1)], [(2, 2)]], [0, 0, 1], "read as labels"),
    "labels against a dict": ({"clusters": KEY}, KEY_LABELS, "read as labels"),
    "scores": (KEY_LABELS, [0.1, 0.1, 0.7, 0.2, 0.9], "0.1 is no label"),
    "mask": (KEY_LABELS, numpy.array(KEY_LABELS) > 0, "False is no label"),
    "other padding": ([0, 0, -9, -9], [0, 0, -9, -9], "-9 is no label"),
    "-100 in other places": ([0, 0, -100, 1], [0, 0, 1, -100], "only one side has -100"),
    "Series in another order": (pandas.Series(KEY_LABELS), pandas.Series(KEY_LABELS)[::-1], "indexes"),
}


@pytest.mark.parametrize(("key", "response", "cause"), REFUSED.values(), ids=REFUSED)
def test_other_shapes_are_refused(key, response, cause, score):
    with pytest.raises(corefkit.InputError, match=cause) as caught:
        score(key, response)
    assert caught.value.remedy


@pytest.mark.parametrize(
    ("annotation", "cause"),
    [
        (TRIPLES, "could be a mention of one document"),
        ([[frozenset({(0, 0), (2, 2)}), frozenset({(4, 4)})]], "could be a mention of one document"),
        ([Tensor([0, 4]), Tensor([2, 3, 7])], "could be an entity's mentions"),
        (numpy.array([[0], [1], [2]]), "could be an entity's mentions"),
        (numpy.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]]), "row in a matrix"),
        (numpy.arange(12).reshape(2, 2, 3), "a span has 2"),
        (["story1", "story2"], "no string"),
        ([KEY, None], "neither a document nor an entity"),
        ([[KEY, KEY]], "list of mentions"),
        ([{"clusters": KEY}, KEY], "one form"),
    ],
)
def test_unclear_nesting_is_refused(annotation, cause):
    with pytest.raises(corefkit.InputError, match=cause):
        corefkit.score(annotation, annotation)


@pytest.mark.parametrize("tags", [("PER", "ORG"), (1, 2)])
def test_a_tag_never_keeps_equal_spans_apart(tags):
    key, response = ([[(0, 0, tag), (4, 5, tag)]] for tag in tags)
    with pytest.raises(corefkit.InputError, match="is no span"):
        by_scorer(key, response)


def test_options_that_lists_cannot_meet_are_refused(score):
    with pytest.raises(corefkit.CorefkitError, match="scope"):
        score([["m1", "m2"]], [["m1", "m2"]], scope="corpus")
    with pytest.raises(corefkit.UsageError, match="counts characters"):
        score(KEY, RESPONSE, response_spans="char-inclusive")


@pytest.mark.parametrize("names", [("cluster_ranking", "chains"), ("clusters", "baseline"), ("text", "b")])
def test_a_dict_of_systems_may_have_any_names(names):
    first, second = names
    for wrap in (list, lambda document: [document], lambda document: Tensor(padded(document, -1))):
        systems = {first: wrap(KEY), second: wrap(RESPONSE)}
        assert corefkit.agree(systems).pairs[0].annotators == list(names)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", corefkit.CorefkitWarning)
            comparison = corefkit.compare(KEY, systems)
        assert [system.muc.f1 for system in comparison.systems] == pytest.approx([1, 2 / 3])


@pytest.mark.parametrize(
    "document",
    [
        {"clusters": KEY},
        {"doc_key": "examples", "clusters": KEY},
        {"sentences": [list("abcdefghij")], "clusters": KEY, "speakers": [list("xxxxxxxxxx")]},
        {"span_clusters": each_mention(lambda first, last: (first, last + 1), KEY), "part_id": 0},
    ],
)
def test_a_document_is_not_a_dict_of_systems(document):
    assert [corpus.mentions for corpus in corefkit.stats(document).corpora] == [6]


def test_a_path_does_not_make_systems_a_document(tmp_path):
    corefkit.convert(RESPONSE, tmp_path / "baseline.jsonl")
    systems = {"clusters": KEY, "baseline": str(tmp_path / "baseline.jsonl")}
    assert [corpus.name for corpus in corefkit.stats(systems).corpora] == list(systems)


def test_a_system_without_an_annotation_is_named():
    with pytest.raises(corefkit.InputError, match="clusterer: this NoneType"):
        corefkit.compare(KEY, {"clusterer": None, "baseline": RESPONSE})


def doc_with(groups):
    doc = spacy.blank("en")("Al can't see Bo's cat, but she sees him")
    for name, entity in groups.items():
        doc.spans[name] = [doc[first : last + 1] for first, last in entity]
    return doc


def numbered(prefix, document):
    return {f"{prefix}{number}": entity for number, entity in enumerate(document)}


@pytest.mark.parametrize("prefix", ["coref_clusters_", "entity_", ""])
def test_a_docs_entities_are_a_series_of_groups(prefix, score):
    response = doc_with(numbered(prefix, RESPONSE) | {"noun_chunks": [(0, 0), (9, 9)]})
    key = doc_with(numbered(prefix, KEY))
    assert_right(score(key, response))
    assert_right(score(key, response, spans="word-inclusive"))
    assert_right(score(key, response, spans="char-inclusive"))
    with pytest.warns(corefkit.CorefkitWarning, match="no words to confirm"):
        assert_right(score(KEY, response))


@pytest.mark.parametrize("names", [["sc"], ["names", "places"], ["coref_head_clusters_1"], ["chain_1", "entity_1"]])
def test_other_span_groups_are_refused(names, score):
    with pytest.raises(corefkit.InputError, match="span groups"):
        score(doc_with(numbered("coref_clusters_", KEY)), doc_with(dict.fromkeys(names, KEY[0])))


def test_spacy_spans_are_no_mentions(score):
    doc = doc_with(numbered("", KEY))
    for entities in (list(doc.spans.values()), [[doc[0], doc[9]]]):
        with pytest.raises(corefkit.InputError, match="cannot name a mention"):
            score(entities, entities)


def outcome(score, key, response):
    """The scores, or the refusal's message."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", corefkit.CorefkitWarning)
            return score(key, response).metrics
    except corefkit.CorefkitError as error:
        return error.message


def test_the_quick_reader_agrees_with_the_careful_one(score):
    """An iterator always takes the careful way."""
    rng = random.Random(1)
    spans = [(0, 0), (0, 0), (1, 1), (2, 3), (4, 4), (5, 5), (8, 8), (-1, -1)]
    for _ in range(500):
        width = rng.randint(1, 3)
        entities = [rng.choices(spans, k=rng.choice([width, width, 2])) for _ in range(rng.randint(1, 3))]
        document = list(map(rng.choice([list, tuple]), entities))
        assert outcome(score, KEY, document) == outcome(score, KEY, iter(document)), document


def test_any_value_gives_scores_or_a_refusal(score):
    rng = random.Random(1)
    leaves = [0, 1, 2, -1, -100, 2**70, 0.5, None, True, "m1", "her", b"x", (0, 0), (1, 2), (2, 1), (), range(2)]
    leaves += [float("inf"), frozenset({(0, 0), (2, 2)}), Mention(0, 0), Tensor(1), Tensor([0, 1]), {}, pandas.NA]
    leaves += [pandas.DataFrame({"first": [0, 1]}), "m1\ud800"]
    containers = [list, list, list, tuple, object_array, lambda items: {"clusters": items}]

    def value(depth):
        if depth == 0 or rng.random() < 0.1:
            return rng.choice(leaves)
        return rng.choice(containers)([value(depth - 1) for _ in range(rng.randint(0, 3))])

    outcomes = set()
    for _ in range(2000):
        key = value(rng.randint(1, 4))
        outcomes.add(type(outcome(score, key, rng.choice([key, KEY, value(rng.randint(1, 3))]))))
    assert outcomes == {str, corefkit.Fields}


def test_only_the_field_that_is_read_loses_its_padding(capsys):
    entities = [[(0, 0), (2, 2)]]
    others = {"offset_mapping": [[(0, 0), (0, 3), (4, 7), (0, 0)]], "ner": [[[-1, -1], [1, 2]]]}
    document = {"tokens": ["Ida", "hurt", "herself"], "clusters": entities} | others
    assert corefkit.score({"tokens": document["tokens"], "clusters": entities}, document).conll.value == 1
    corefkit.convert(document, output="-")
    assert json.loads(capsys.readouterr().out)["ner"] == others["ner"]


def test_a_word_in_two_entities_is_no_padding():
    with pytest.warns(corefkit.CorefkitWarning):
        result = corefkit.score([[(1, 1), (3, 3)], [(2, 2)]], [[(1, 1), (3, 3)], [(2, 2), (3, 3)]])
    assert result.conll.value == 1


def test_a_name_that_only_the_response_repeats_does_not_make_labels():
    with pytest.raises(corefkit.InputError, match="repeats"):
        corefkit.score([["m1", "m2", "m3"], ["m4", "m5"]], [["m1", "m2", "m2"], ["m4", "m5"]])


def test_an_ambiguous_set_is_refused():
    document = {frozenset({("a", 1), ("b", 2)})}
    with pytest.raises(corefkit.InputError, match="could be a mention"):
        corefkit.score(document, document)
    as_lists = [list(entity) for entity in document]
    assert corefkit.score([as_lists], [as_lists]).muc.f1 == 1


@pytest.mark.parametrize("spans", ["word-inclusive", "word-exclusive"])
def test_a_data_frame_is_refused_at_any_depth(score, spans):
    frame = pandas.DataFrame({"first": [0, 1], "last": [0, 1]})
    for mention in (frame, [frame], (0, frame), (-1, frame), (None, frame), (0, 0, frame)):
        for response in ([mention], [[mention]], [[(1, 2), mention]], {"clusters": [[mention]]}):
            with pytest.raises(corefkit.CorefkitError):
                score([[(1, 2), (3, 4)]], response, spans=spans)


def test_a_lone_surrogate_in_a_name_or_a_path_is_refused(tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text(json.dumps({"clusters": KEY}))
    for annotation in (KEY, KEY_LABELS, {"clusters": KEY}, file):
        with pytest.raises(corefkit.InputError, match="surrogate"):
            corefkit.stats({"\ud800": annotation})
    for path in ("\ud800", tmp_path / "\ud800", f"\ud800={file}"):
        with pytest.raises(corefkit.InputError):
            corefkit.stats(path)


def test_a_name_gives_no_role(tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text(json.dumps({"clusters": KEY}))
    corpora = corefkit.stats({"key": file, "response": file}).corpora
    assert [corpus.name for corpus in corpora] == ["key", "response"]
    systems = corefkit.compare(file, {"response": file, "key": file}).systems
    assert {system.name for system in systems} == {"key", "response"}
    with pytest.raises(corefkit.InputError, match="only one side has -100"):
        corefkit.agree({"key": [0, 0, 1, -100], "other": [0, 0, 1, 1]})
