import http.client
import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import corefkit

COMMAND = Path(sys.executable).with_name("corefkit")


@pytest.fixture
def start(tmp_path):
    """Starts an editor that writes gold.jsonl, after killing the one before, and gives its address."""
    servers = []

    def stop():
        for server in servers:
            server.kill()
            server.communicate()
        servers.clear()

    def run(*inputs):
        stop()
        words = [COMMAND, "annotate", *inputs, "-o", tmp_path / "gold.jsonl"]
        servers.append(subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
        return servers[0].stdout.readline().strip()

    yield run
    stop()


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.txt").write_text("The old cook met Ida.\nShe thanked him </script>.\n")
    return tmp_path / "story.txt"


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    # Work that joins the page's queue now is done after that of the keys.
    page.evaluate("import('#editor/queue.js').then(({ later }) => later(() => {}))")


def gold(tmp_path):
    return json.loads((tmp_path / "gold.jsonl").read_text())


def test_a_text_is_annotated_from_nothing_and_survives_a_kill(page, start, story, tmp_path):
    page.goto(start(story))
    press(page, "Shift+ArrowRight Shift+ArrowRight n")
    page.click(".word >> text=Ida")
    press(page, "n ArrowRight ArrowRight e Enter")
    expect(page.locator("#status")).to_have_text("Saved")

    page.goto(start(story))
    expect(page.locator("#remaining")).to_have_text("3 mentions")
    page.click(".word >> text=him")
    press(page, "e c o o k Enter a t y p e = P E R Enter o Enter")
    assert gold(tmp_path)["clusters"] == [[[0, 2], [8, 8]], [[4, 4], [6, 6]]]
    expect(page.locator("#selection")).to_contain_text("Or: Ida")
    expect(page.locator("#selection")).to_contain_text("type = PER")
    press(page, "m Enter")
    assert len(gold(tmp_path)["clusters"]) == 1
    press(page, "ArrowUp s")
    assert gold(tmp_path)["clusters"] == [[[0, 2], [4, 4]], [[6, 6], [8, 8]]]
    press(page, "x u u u")
    assert gold(tmp_path)["clusters"] == [[[0, 2], [8, 8]], [[4, 4], [6, 6]]]


def test_three_annotations_are_adjudicated_to_the_end(page, start, examples, tmp_path):
    annotators = sorted((examples / "annotators").iterdir())
    originals = [path.read_bytes() for path in annotators]
    count = corefkit.adjudicate(*annotators, output=tmp_path / "gold.jsonl").counts.open
    page.goto(start(*annotators))
    expect(page.locator(".names div")).to_have_text(["gold", "a", "b", "c"])
    press(page, "c 2")
    page.goto(start(*annotators))
    expect(page.locator("#remaining")).to_contain_text(f"{count - 1} open")
    press(page, "1 " * count)
    expect(page.locator("#remaining")).to_contain_text("0 open")

    decisions = tmp_path / "gold.jsonl.decisions.toml"
    again = corefkit.adjudicate(*annotators, output=tmp_path / "again.jsonl", decisions=decisions)
    assert (again.counts.open, again.causes.mistake) == (0, 1)
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "gold.jsonl").read_bytes()
    assert [path.read_bytes() for path in annotators] == originals


def test_the_mouse_works_without_logging_an_error(page, start, story, tmp_path):
    page.goto(start(story))
    page.drag_and_drop(".word >> text=The", ".word >> text=cook")
    expect(page.locator("#selection h2")).to_have_text("The old cook")
    page.click("#actions >> text=New entity")
    expect(page.locator("#remaining")).to_have_text("1 mention")
    page.click(".word >> text=him")
    expect(page.locator("#selection h2")).to_have_text("him")
    page.click("#actions >> text=Put in entity")
    page.click("#choices button")
    expect(page.locator("#remaining")).to_have_text("2 mentions")
    assert gold(tmp_path)["clusters"] == [[[0, 2], [8, 8]]]
    page.click("#undo")
    expect(page.locator("#remaining")).to_have_text("1 mention")
    # The page shows what it throws while it works, and logs none of that.
    expect(page.locator("#problem")).to_be_empty()


def test_a_second_tab_cannot_overwrite_newer_work(page, start, story, tmp_path):
    address, other = start(story), page.context.new_page()
    page.goto(address)
    other.goto(address)
    press(other, "ArrowRight")
    press(page, "n")
    press(other, "n")
    expect(other.locator("#problem")).to_contain_text("another tab")
    assert gold(tmp_path)["clusters"] == [[[0, 0]]]


def test_only_its_own_page_is_answered(start, story):
    address = urlsplit(start(story))
    own = f"/?{address.query}"

    def status(path, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("POST", path, '{"document": 0, "revision": 0}', headers)
        return connection.getresponse().status

    assert (address.hostname, status(own), status(own, Origin=f"http://{address.netloc}")) == ("127.0.0.1", 200, 200)
    refused = [status("/"), status(own[:-1]), status(own, Host="site.test"), status(own, Origin="http://site.test")]
    assert refused == [403] * 4


def test_other_work_at_the_output_is_not_overwritten(start, story, tmp_path):
    (tmp_path / "gold.jsonl").write_text("work")
    assert (start(story), (tmp_path / "gold.jsonl").read_text()) == ("", "work")


def test_on_resuming_a_changed_output_is_kept_as_a_copy(start, story, tmp_path):
    start(story)
    (tmp_path / "gold.jsonl").write_text("work")
    start(story)
    start(story)
    assert [path.read_text() for path in tmp_path.glob("gold.jsonl.old*/gold.jsonl")] == ["work"]


def test_a_folder_keeps_its_texts_that_have_no_annotation_yet(start, tmp_path):
    texts = tmp_path / "texts"
    texts.mkdir()
    (texts / "begun.txt").write_text("Ida left.\n")
    (texts / "begun.ann").write_text("T1\tMention 0 3\tIda\n")
    (texts / "waiting.txt").write_text("The cook stayed.\n")
    start(texts)
    documents = [json.loads(line) for line in (tmp_path / "gold.jsonl").read_text().splitlines()]
    assert {document["doc_key"]: document["clusters"] for document in documents} == {"begun": [[[0, 0]]], "waiting": []}
