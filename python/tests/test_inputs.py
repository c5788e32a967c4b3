import json

import numpy
import pytest
import spacy
from sklearn import metrics

import corefkit

KEY = [[(0, 0), (1, 1), (2, 2)], [(3, 3), (4, 4)]]
RESPONSE = [[(0, 0), (1, 1)], [(2, 2), (3, 3), (4, 4)]]


@pytest.mark.parametrize(
    ("key", "response"),
    [
        (KEY, RESPONSE),
        (iter([KEY]), (tuple(map(frozenset, RESPONSE)),)),
        ([[numpy.array(entity) for entity in KEY]], [[numpy.array(entity) for entity in RESPONSE]]),
        ([["a", "b", "c"], ["d", "m5"]], [["a", "b"], ["c", "d", "m5"]]),
        ([[1, 2, 3], [4, 5]], [[1, 2], [3, 4, 5.0]]),
        (
            [[[("s", 1), ("s", 2), ("s", 3)], [("t", 1), ("t", 2)]]],
            [[[("s", 1), ("s", 2)], [("s", 3), ("t", 1), ("t", 2)]]],
        ),
        (
            [[[[0, 0, 1], [0, 1, 2], [0, 2, 3]], [[1, 0, 1], [1, 1, 2]]]],
            [[[(0, 0, 1), (0, 1, 2)], [(0, 2, 3), (1, 0, 1), (1, 1, 2)]]],
        ),
        (list("xxxyy"), [7, 7, 8, 8, 8]),
        ([[0, 0, 0, 1, 1, None]], [[0, 0, 1, 1, 1, float("nan")]]),
        (numpy.array([0, 0, 0, 1, 1]), numpy.array([0, 0, 1, 1, 1])),
        (numpy.array([[0, 0, 0, 1, 1]]), [numpy.array([0, 0, 1, 1, 1])]),
        (
            {"doc_key": "a", "clusters": KEY},
            ({"doc_key": "a", "clusters": KEY, "predicted_clusters": RESPONSE} for _ in "a"),
        ),
    ],
)
def test_forms_give_the_same_scores(key, response):
    assert corefkit.score(key, response).metrics == corefkit.score([KEY], [RESPONSE]).metrics


def test_lists_pair_by_position_and_must_be_equally_long():
    assert corefkit.score([KEY, KEY], [KEY, []]).muc.recall == 0.5
    with pytest.raises(corefkit.InputError, match="key has 2, response has 1"):
        corefkit.score([KEY, KEY], [KEY])


def test_a_list_is_scored_against_a_file(examples):
    clusters = json.loads((examples / "response.jsonl").read_text())["clusters"]
    exclusive = [[(first, last + 1) for first, last in entity] for entity in clusters]
    with pytest.warns(corefkit.CorefkitWarning, match="no words to confirm"):
        assert corefkit.score(examples / "key.conll", [exclusive], response_spans="word-exclusive").muc.recall == 0.8
    with pytest.raises(corefkit.InputError, match="no span"):
        corefkit.score(examples / "key.conll", [[["m1", "m2"]]])


def test_spacy_docs_align_by_characters():
    doc = spacy.blank("en")("Zoë's  cat can't find her.")
    doc.spans["coref_clusters_1"] = [doc[0:2], doc[7:8]]
    doc.spans["coref_head_clusters_1"] = [doc[0:1]]
    key = {"sentences": [["Zoë's", "cat", "can't", "find", "her", "."]], "clusters": [[[0, 0], [4, 4]]]}
    assert corefkit.score([key], [doc]).conll.value == 1


@pytest.mark.parametrize("seed", range(40))
def test_h_and_adjusted_h_equal_scikit_learns(seed):
    rng = numpy.random.default_rng(seed)
    key, response = (rng.zipf(rng.uniform(1.3, 3), size) % rng.integers(1, 60) for size in [rng.integers(2, 400)] * 2)
    scores = corefkit.score(key, response)
    homogeneity, completeness, _ = metrics.homogeneity_completeness_v_measure(key, response)
    assert (scores.h.precision, scores.h.recall) == pytest.approx((homogeneity, completeness), abs=1e-9)
    assert scores.h_adjusted.value == pytest.approx(metrics.adjusted_mutual_info_score(key, response), abs=1e-9)


def test_whole_floats_are_spans():
    key, response = [[(0, 1), (4, 5)], [(7, 8), (9, 10)]], [[(0.0, 4.0), (1.0, 5.0)], [(7.0, 8.0), (9.0, 10.0)]]
    assert corefkit.score(key, response).mentions.f1 == 0.5


def test_labels_must_be_equally_many():
    with pytest.raises(corefkit.InputError, match="labels differ: key has 3, response has 2"):
        corefkit.score([0, 1, 0], [0, 1])


def test_a_list_of_files_is_never_taken_for_labels(examples):
    files = sorted(map(str, (examples / "annotators").iterdir()))
    assert corefkit.agree(files) == corefkit.agree(*files)
    with pytest.raises(corefkit.UsageError, match="list of files"):
        corefkit.score(files, files)
    with pytest.raises(corefkit.UsageError, match="list of files"):
        corefkit.score(["k1.conll", "k2.conll"], ["r1.conll", "r2.conll"])
    assert [error.code for error in corefkit.check([*files, "typo.jsonl"]).errors] == ["io"]


def test_labels_may_be_the_names_of_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        (tmp_path / name).mkdir()
    assert corefkit.score(["a", "a", "b"], ["a", "a", "b"]).muc.f1 == 1


@pytest.mark.parametrize("kind", [list, tuple, set])
def test_a_batch_is_never_taken_for_one_document(kind):
    batch = [[kind(entity) for entity in document] for document in (KEY, RESPONSE)]
    with pytest.raises(corefkit.UsageError, match="several documents"):
        corefkit.Scorer().update(batch, batch)
    with_gaps = [[frozenset(entity) for entity in KEY]]
    scorer = corefkit.Scorer()
    scorer.update(with_gaps, with_gaps)
    assert scorer.compute().muc.f1 == 1


@pytest.mark.parametrize("batch", [[[["a", "b"], ["c"]], [["d", "e"]]], [[[1, 2], [3]]], [[0, 0, 1, 1]]])
def test_a_batch_of_names_or_labels_is_refused(batch):
    with pytest.raises(corefkit.UsageError, match="several documents"):
        corefkit.Scorer().update(batch, batch)
