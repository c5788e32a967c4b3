"""What the functions write, and what they leave alone."""

import json
import zipfile

import pytest

import corefkit

DOCUMENT = {"doc_key": "a", "tokens": ["Mina", "lost", "her", "glove"], "clusters": [[[0, 0], [2, 2]]]}


def test_a_dash_is_standard_output(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corefkit.convert(DOCUMENT, "-")
    assert json.loads(capsys.readouterr().out)["clusters"] == DOCUMENT["clusters"]
    assert not list(tmp_path.iterdir())


def test_someones_file_is_replaced_only_by_force(tmp_path):
    output = tmp_path / "work.jsonl"
    output.write_text("a week of work")
    with pytest.raises(corefkit.UsageError, match="work.jsonl"):
        corefkit.convert(DOCUMENT, output)
    assert output.read_text() == "a week of work"
    corefkit.convert(DOCUMENT, output, force=True)
    assert corefkit.score(DOCUMENT, output).conll.value == 1


def test_a_name_before_a_path_chooses_from_a_project(tmp_path):
    with zipfile.ZipFile(tmp_path / "project.zip", "w") as project:
        project.writestr("annotation/a.txt/first.json", json.dumps(DOCUMENT))
        project.writestr("annotation/a.txt/second.json", json.dumps(DOCUMENT | {"clusters": [[[0, 0]]]}))
        project.writestr("curation/a.txt/CURATION_USER.json", json.dumps(DOCUMENT))
    scores = corefkit.score(f"curation={tmp_path}/project.zip", f"second={tmp_path}/project.zip")
    assert (scores.mentions.recall, scores.key.name) == (0.5, "curation")
