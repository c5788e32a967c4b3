import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

import corefkit


def test_each_result_equals_the_commands_json(examples, command, tmp_path):
    key, response = examples / "key.conll", examples / "response.jsonl"
    annotators = sorted((examples / "annotators").iterdir())
    scores = corefkit.score(key, response, metrics="all", singletons="drop", zero_division=1, per_document=True)
    flags = ["--metrics", "all", "--singletons", "drop", "--zero-division", "1", "--per-document"]
    assert scores.to_dict() == command("score", key, response, *flags)
    agreement = corefkit.agree(*annotators, language="en", by=["type"], range=(1, 40))
    assert agreement.to_dict() == command("agree", *annotators, "--language", "en", "--by", "type", "--range", "1-40")
    assert corefkit.stats(key, response).to_dict() == command("stats", key, response)
    assert corefkit.errors(key, response).to_dict() == command("errors", key, response)
    assert corefkit.check(key).to_dict() == command("check", key)
    out = tmp_path / "out.conllu"
    assert corefkit.audit(key, seed=3).to_dict() == command("audit", key, "--seed", "3")
    assert corefkit.resolve(key, out, language="en").to_dict() == command("resolve", key, "-o", out, "--language", "en")
    slips = examples / "slips.jsonl"
    review = corefkit.review(slips, train=key, seed=2)
    assert review.to_dict() == command("review", slips, "--train", key, "--seed", "2")
    learned = corefkit.resolve(key, out, method="learned", train=slips)
    assert learned.to_dict() == command("resolve", key, "-o", out, "--method", "learned", "--train", slips)
    assert corefkit.convert(key, out).to_dict() == command("convert", key, "-o", out)


def test_results_read_well_everywhere(examples):
    scores = corefkit.score(examples / "key.conll", examples / "response.jsonl", metrics=["muc", "conll"])
    assert (scores.muc.recall, scores.metrics["muc"].recall, scores.key.mentions) == (0.8, 0.8, 25)
    assert "MUC       80.00" in repr(scores) and "<td" in scores._repr_html_() and "tabular" in scores.table("latex")
    assert list(scores.flat("dev")) == ["dev/muc/recall", "dev/muc/precision", "dev/muc/f1", "dev/conll/value"]
    assert pandas.DataFrame(scores.records()).set_index("name").loc["muc", "recall"] == 0.8
    copy = pickle.loads(pickle.dumps(scores))
    assert (copy, repr(copy)) == (scores, repr(scores))
    with pytest.raises(AttributeError, match="lea"):
        _ = scores.lea


def test_review_takes_a_document_in_memory(examples):
    review = corefkit.review(json.loads((examples / "slips.jsonl").read_text()), top=1)
    [name] = [finding for finding in review.findings if finding.kind == "same_name"]
    assert (name.mention.text, name.suggestion.action) == ("Oskar", "move")
    assert "suggestion.description" in pandas.DataFrame(review.records())
    assert repr(review).count("Why:") == 1


def test_annotators_may_be_named(corpora):
    agreement = corefkit.agree({"first": corpora[0], "<b>": corpora[1]})
    assert agreement.records()[0]["annotators"] == "first, <b>"
    assert agreement.pairs[0].muc.f1 == corefkit.score(*corpora).muc.f1
    assert "<b><b>" not in agreement._repr_html_()


def test_compare_equals_the_commands_json(examples, command):
    key, old, new = examples / "key.conll", examples / "response.jsonl", examples / "annotators" / "a.jsonl"
    comparison = corefkit.compare(key, {"old": old, "new": new}, resamples=100, group="^b")
    flags = ["--resamples", "100", "--group", "^b"]
    assert comparison.to_dict() == command("compare", key, f"old={old}", f"new={new}", *flags)
    assert comparison.systems[0].muc.f1 == corefkit.score(key, old).muc.f1
    assert comparison.comparisons[0].conll.p is None


def test_errors_are_typed_and_survive_pickling(examples, tmp_path):
    (tmp_path / "bad.conll").write_text("#begin document a\n0\tAl\t(1\n#end document\n")
    with pytest.raises(corefkit.InputError, match="bad.conll:2: ") as caught:
        corefkit.score(examples / "key.conll", tmp_path / "bad.conll")
    assert (pickle.loads(pickle.dumps(caught.value)).code, caught.value.line) == ("bracket", 2)
    assert corefkit.check(tmp_path / "bad.conll").errors[0].line == 2
    with pytest.raises(corefkit.UsageError, match="keep"):
        corefkit.score([0], [0], singletons="remove")
    with pytest.raises(TypeError, match="singleton"):
        corefkit.score([0], [0], singleton="drop")


def test_repairs_warn_at_the_callers_line():
    repeated = [[[(0, 0), (0, 0), (0, 0), (2, 2)]]]
    with pytest.warns(corefkit.CorefkitWarning, match="and 3 more") as caught:
        assert corefkit.score(repeated, repeated).muc.f1 == 1
    assert (caught[0].filename, caught[0].message.code) == (__file__, "repeated-mention")
    with pytest.raises(corefkit.InputError):
        corefkit.score(repeated, repeated, strict=True)


@pytest.mark.parametrize(
    "name", [name for name in corefkit.__all__ if name.islower() and name not in ("__version__", "guidelines")]
)
def test_keywords_are_the_commands_options(name):
    words = [Path(sys.executable).with_name("corefkit"), name, "-h"]
    flags = re.findall(r"(?m)^  (?:-., |    )--([a-z-]+)", subprocess.run(words, capture_output=True, text=True).stdout)
    keywords = getattr(corefkit._options, getattr(corefkit, name).__annotations__["options"][len("Unpack[") : -1])
    options = {flag.replace("-", "_") for flag in flags} - {"help", "json", "table", "output"}
    if name in ("check", "convert"):
        # These take a syntax as every reader does, but their help leaves it out.
        options |= {"syntax", "language"}
    assert options == keywords.__optional_keys__


def test_choices_in_the_sheet_become_decisions(examples, tmp_path):
    annotators = sorted((examples / "annotators").iterdir())
    gold, items = tmp_path / "gold.jsonl", tmp_path / "open.csv"
    before = corefkit.adjudicate(*annotators, output=gold, items=items)
    sheet = pandas.read_csv(items, dtype=str)
    sheet.loc[0, ["choice", "cause"]] = ["2", "Mistake"]
    sheet.loc[1, "note"] = "ask"
    sheet.to_csv(items, sep=";", index=False, lineterminator="\r\n")
    after = corefkit.adjudicate(*annotators, output=gold, items=items)
    assert (after.counts.open, after.causes.mistake) == (before.counts.open - 1, 1)
    decided = gold.read_bytes()
    assert corefkit.adjudicate(*annotators, output=gold).counts.decided == 1 and gold.read_bytes() == decided

    sheet = pandas.read_csv(items, dtype=str)
    assert sheet.loc[0, "note"] == "ask"
    sheet.loc[0, "choice"] = "7"
    sheet.to_csv(items, index=False)
    with pytest.raises(corefkit.InputError, match="open.csv:2"):
        corefkit.adjudicate(*annotators, output=gold, items=items)


def test_the_default_guidelines_are_the_commands():
    command = [Path(sys.executable).with_name("corefkit"), "guidelines"]
    assert corefkit.guidelines().encode() == subprocess.run(command, capture_output=True).stdout


def test_a_large_result_is_like_a_small_one(corpora, command, tmp_path):
    files = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    for documents, file in zip(corpora, files, strict=True):
        corefkit.convert(documents, file)
    expected = command("agree", *files)
    result, unread = corefkit.agree(*files), pickle.loads(pickle.dumps(corefkit.agree(*files)))
    assert len(json.dumps(expected["items"])) > 100_000
    assert list(result) == list(expected) and result.to_dict() == expected
    assert result.flat()["alpha/value"] == expected["alpha"]["value"]
    assert result.items[-1].to_dict() == expected["items"][-1]
    assert len(unread.records("items")) == len(result.items) and unread == result
