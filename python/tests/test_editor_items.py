"""Adjudicating in the editor's page."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from editing import Sitting, check_access


@pytest.fixture
def inputs(examples):
    return [examples / f"annotators/{name}.jsonl" for name in "abc"]


@pytest.fixture
def editor(page, start, inputs, tmp_path):
    return Sitting(page, start(*inputs), tmp_path)


def asked(editor):
    """The words in the question, which have to be the highlighted ones."""
    words = editor.ask("state.item.row.excerpt.words")
    assert editor.selected() == [words]
    assert words in editor.page.locator("#selection").inner_text()
    return words


def open_count(editor):
    return editor.ask("state.items.openCount")


def go_to(editor, words):
    editor.page.locator("#item-list .row", has=editor.page.locator("b", has_text=words)).first.click()
    editor.settle()
    assert asked(editor) == words


def reading(editor, words):
    return editor.page.locator(".reading", has=editor.page.locator(".title", has_text=words))


def test_enter_keeps_each_reading_until_the_review_is_offered(editor):
    before = editor.chains()
    assert asked(editor) == "the door of her bakery"
    editor.press("Enter " * 6)
    assert (open_count(editor), editor.chains()) == (0, before)
    assert editor.page.get_by_role("button", name="Review this document").is_visible()


def test_pointing_previews_and_the_answer_says_what_moved(editor):
    go_to(editor, "the baker")
    assert "He lit the oven" in reading(editor, "her brother").inner_text()
    reading(editor, "her brother").hover()
    editor.page.get_by_text("That would move “the baker” to “her brother”.").wait_for()
    editor.press("2")
    assert editor.notice().endswith("That moved “the baker” to “her brother”")
    assert ["her brother", "He", "the baker"] in editor.chains()


def test_a_double_click_and_a_held_key_answer_once(editor):
    reading(editor, "the door").first.dblclick()
    editor.settle()
    assert open_count(editor) == 5
    editor.page.keyboard.down("Enter")
    editor.page.keyboard.down("Enter")
    editor.page.keyboard.up("Enter")
    editor.settle()
    assert open_count(editor) == 4


def test_enter_on_a_focused_reading_records_that_reading(editor):
    go_to(editor, "the baker")
    reading(editor, "her brother").focus()
    editor.press("Enter")
    assert ["her brother", "He", "the baker"] in editor.chains()
    assert open_count(editor) == 5


def test_after_undo_or_a_click_the_digits_answer_what_is_highlighted(editor):
    editor.press("Enter Control+z")
    assert asked(editor) == "the door of her bakery"
    editor.click(editor.find("the [baker]."))
    assert asked(editor) == "the baker"
    editor.press("2")
    assert ["her brother", "He", "the baker"] in editor.chains()
    editor.click(editor.find("[oven]"))
    assert (editor.ask("state.item"), editor.selected()) == (None, ["the oven"])


def test_a_cause_stays_with_the_item_that_was_skipped(editor):
    editor.press("c Space")
    assert (asked(editor), editor.ask("state.item.cause")) == ("who", None)
    editor.press("Enter Shift+Space")
    assert (asked(editor), editor.ask("state.item.cause")) == ("the door of her bakery", "mistake")


def test_a_settled_item_is_found_changed_and_withdrawn(editor):
    editor.press("Enter Enter Enter")
    editor.page.get_by_label("Status of the items").select_option("decided")
    go_to(editor, "who")
    editor.press("2")
    assert (asked(editor), open_count(editor)) == ("who", 3)
    assert not any("who" in chain for chain in editor.chains())
    editor.press("Shift+X")
    assert (asked(editor), open_count(editor)) == ("who", 4)


def test_a_group_is_settled_without_the_items_that_are_taken_out(editor):
    go_to(editor, "the baker")
    editor.press("Shift+G")
    editor.page.locator("#group-members label", has_text="thanked the baker").last.get_by_role("checkbox").uncheck()
    editor.press("Escape")
    editor.press("Shift+G")
    editor.page.get_by_role("button", name="Settle 2 items").dblclick()
    editor.settle()
    assert (asked(editor), open_count(editor)) == ("the baker", 4)


def test_a_test_decides_and_becomes_a_rule(editor, tmp_path):
    go_to(editor, "forty loaves")
    editor.press("Shift+Y")
    assert ["forty loaves"] in editor.chains()
    editor.press("Shift+R")
    assert 'words = "forty loaves"' in (tmp_path / "out.jsonl.guidelines.toml").read_text()


def test_the_sheets_decisions_appear_by_themselves(editor, inputs, tmp_path):
    sheet = tmp_path / "open.csv"
    adjudicate = [Path(sys.executable).with_name("corefkit"), "adjudicate", *inputs, "-o", tmp_path / "out.jsonl"]
    subprocess.run([*adjudicate, "--items", sheet], check=True, capture_output=True)
    sheet.write_text(sheet.read_text().replace("\n,", "\n2,", 1))
    subprocess.run([*adjudicate, "--items", sheet], check=True, capture_output=True)
    editor.page.get_by_text("5 open items").wait_for()
    editor.settle()
    assert ["her brother", "He", "the baker"] in editor.chains()
    assert asked(editor) == "the door of her bakery"


def test_the_header_counts_all_documents_and_going_on_crosses_them(page, start, tmp_path):
    def annotator(name, clusters):
        words = [["Ann", "met", "<b>Bea</b>", "and", "she", "waved"]]
        records = [{"doc_key": "one", "sentences": words, "clusters": [[[0, 0], [4, 4]]]}]
        records += [{"doc_key": key, "sentences": words, "clusters": clusters} for key in ("two", "three")]
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
        return tmp_path / name

    inputs = [annotator("a.jsonl", [[[0, 0], [4, 4]], [[2, 2]]]), annotator("b.jsonl", [[[0, 0]], [[2, 2], [4, 4]]])]
    editor = Sitting(page, start(*inputs), tmp_path)
    assert "same as “<b>Bea</b>”" in page.locator("#panel").inner_text()
    editor.press("Enter")
    assert editor.ask("state.summary.name") == "three"
    page.reload()
    editor.press("[ [")
    assert page.locator("#counts").inner_text().startswith("0 open items here, 1 in all documents")


def test_each_annotators_column_is_wide_enough_to_read(editor):
    editor.page.set_viewport_size({"width": 900, "height": 700})
    editor.press("Shift+C")
    assert editor.page.locator("#column-table th").all_inner_texts() == ["Gold", "a", "b", "c"]
    assert editor.page.locator("#column-table td").first.bounding_box()["width"] >= 280


# Each is reached from the one before.
STATES = {
    "a boundary": "",
    "a link with a test and a cause": "Space Space c",
    "a note": "t",
    "a rule on offer": "x Enter y",
    "a group": "Shift+G",
    "the columns": "Escape Shift+C",
    "free editing": "Escape Shift+E",
    "nothing": "Escape",
    "the groups": "Shift+G",
    "the keys": "?",
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(editor, scheme):
    check_access(editor, scheme, STATES)


def answer_in_another_tab(editor):
    other = Sitting(editor.page.context.new_page(), editor.server, editor.folder)
    go_to(other, "dawn")
    other.press("Enter")
    other.page.close()


def test_a_note_outlasts_a_change_from_another_tab(editor):
    editor.press("t")
    editor.type("half a thought")
    answer_in_another_tab(editor)
    editor.page.keyboard.press("Enter")
    editor.settle()
    assert "try again" in editor.notice()
    assert editor.page.locator("#entry").input_value() == "half a thought"
    editor.press("Enter")
    assert editor.ask("state.item.note") == "half a thought"


def test_keys_that_wait_behind_a_refused_one_are_dropped(editor):
    editor.page.evaluate("""import("#editor/state.js").then(({ store }) => {
        store.set({ revision: 99 });
        for (const code of ["Digit2", "Enter"]) dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
    })""")
    editor.settle()
    assert (asked(editor), open_count(editor)) == ("the door of her bakery", 6)
