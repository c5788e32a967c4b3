"""The editor over a whole project: books, folders, restarts, and other programs."""

import http.client
import json
import signal
from urllib.parse import urlsplit

from browsing import Editor
from editing import STORY
from playwright.sync_api import expect

BOOK = "\n\n".join(f"On day {day}, {'Zenobia' if day % 1000 == 999 else 'nobody'} came by." for day in range(3000))


def test_in_a_book_hits_that_are_not_drawn_join_an_entity(open_editor):
    editor = open_editor(BOOK)
    assert editor.page.locator("#text p").count() < 100
    editor.press("Control+f")
    editor.type("zenobia")
    expect(editor.page.locator("#search-heading")).to_contain_text("3 hits")
    editor.button("Select all")
    editor.page.locator("#hits").get_by_role("checkbox").first.click()
    editor.press("n")
    assert editor.chains() == [["Zenobia"] * 2]
    editor.page.get_by_role("tab", name="Entities").click()
    editor.page.locator("#entity-list .main").click()
    expect(editor.page.locator("#text p", has_text="day 1999")).to_be_in_viewport()
    editor.press(".")
    expect(editor.page.locator("#text p", has_text="day 2999")).to_be_in_viewport()


def test_a_reload_and_a_restart_return_to_the_same_place(open_editor):
    editor = open_editor(BOOK)
    editor.select("day 1500")
    editor.page.wait_for_timeout(600)
    editor.page.reload()
    for sitting in [lambda: editor, lambda: open_editor(BOOK)]:
        assert sitting().selected() == ["day 1500"]
        expect(editor.page.locator("#text p", has_text="day 1500")).to_be_in_viewport()


def test_a_folder_shows_how_far_it_is_and_resumes(open_editor, tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ["a", "b", "c"]:
        (tmp_path / "texts" / f"{name}.txt").write_text(STORY)
    (tmp_path / "texts" / "c.ann").write_text("T1\tMention 0 5\tMarta\n")
    editor = open_editor(None, name="texts")
    editor.press("Shift+F")
    editor.mark("the oven")
    editor = open_editor(None, name="texts")
    assert (editor.page.title(), editor.chains()) == ("b · corefkit", [["the oven"]])
    editor.press("d")
    expect(editor.page.locator("#document-list .status")).to_have_text(["finished", "begun", "new"])
    expect(editor.page.locator("#progress")).to_contain_text("1 of 3 finished")
    editor.button("Next unfinished")
    expect(editor.page).to_have_title("c · corefkit")


def test_a_kill_right_after_saved_loses_nothing(open_editor, start, tmp_path):
    editor = open_editor()
    editor.mark("Marta", "She")
    expect(editor.page.locator("#saved")).to_have_text("Saved")
    editor.server.end(signal.SIGKILL)
    editor.press("n")
    expect(editor.page.locator("#saved")).to_have_text("Not running")
    start(tmp_path / "story.txt")
    assert json.loads((tmp_path / "out.jsonl").read_text())["clusters"] == [[[0, 0], [5, 5]]]


def test_the_output_is_written_when_work_pauses(open_editor, tmp_path):
    editor = open_editor()
    editor.mark("Marta")
    for _ in range(200):
        if json.loads((tmp_path / "out.jsonl").read_text())["clusters"]:
            return
        editor.page.wait_for_timeout(100)
    raise AssertionError("it was never written")


def test_a_mention_whose_words_are_gone_is_mended(open_editor):
    open_editor().mark("the oven")
    editor = open_editor(STORY.replace("the oven", "a lamp"))
    expect(editor.page.locator("#banners")).to_contain_text("the words of 1 mention are gone")
    editor.page.locator("#findings button").click()
    editor.select("a lamp")
    assert editor.chains() == [["a lamp"]]


def test_a_second_editor_is_refused(open_editor, start, tmp_path):
    open_editor()
    second = start(tmp_path / "story.txt", beside_others=True)
    assert (second.address, "another editor" in second.end()) == ("", True)


def test_a_second_tab_keeps_up(open_editor):
    editor = open_editor()
    other = Editor(editor.page.context.new_page(), editor.server.address)
    editor.mark("Marta")
    expect(other.page.locator("#counts")).to_contain_text("1 mention")


def test_a_change_from_outside_is_told_and_kept(open_editor, tmp_path):
    editor = open_editor()
    (tmp_path / "out.jsonl").write_text("someone's fix")
    editor.mark("Marta")
    expect(editor.page.locator("#saved")).to_have_text("Output not written")
    editor.page.reload()
    expect(editor.page.locator("#saved")).to_have_text("Output not written")
    editor.button("Keep a copy, and write mine")
    expect(editor.page.locator("#saved")).to_have_text("Saved")
    assert (tmp_path / "out.jsonl.old1" / "out.jsonl").read_text() == "someone's fix"
    assert editor.output()["clusters"] == [[[0, 0]]]


def test_only_its_own_page_is_answered(start, tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    address = urlsplit(start(tmp_path / "story.txt").address)
    own = f"/?{address.query}"

    def status(path, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("POST", path, '{"document": 0, "revision": 0, "request": {"ask": "status"}}', headers)
        return connection.getresponse().status

    assert (address.hostname, status(own), status(own, Origin=f"http://{address.netloc}")) == ("127.0.0.1", 200, 200)
    refused = [status("/"), status(own[:-1]), status(own, Host="site.test"), status(own, Origin="http://site.test")]
    assert refused == [403] * 4
