"""The editor by mouse."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("今天小明说他很好，我们都笑了。", "小明", "小明"),
        ("เมื่อวานสมชายไปตลาด", "สมชาย", "สมชาย"),
        ("ראיתי את ביתו הגדול.", "בית[ו]", "ו"),
        ("رأيت كتابها على الطاولة.", "كتاب[ها]", "ها"),
        ("Our family 👨‍👩‍👧 left.", "👨‍👩‍👧", "👨‍👩‍👧"),
        ("She didn't go.", "[did]n't", "didn't"),
        ("He met Marta's brother.", "met [Mar]ta", "Marta"),
        ("The old baker left.", "T[he old ba]ker", "The old baker"),
    ],
)
def test_a_drag_snaps_to_what_a_reader_takes_for_words(open_editor, text, words, expected):
    editor = open_editor(text)
    editor.mark(words)
    assert editor.chains() == [[expected]]
    assert len(editor.output()["clusters"]) == 1


def test_with_alt_a_drag_selects_letters(open_editor):
    editor = open_editor("Ana quiere dármelo ahora.")
    editor.drag(editor.find("dárme[lo]"), holding="Alt")
    editor.press("n")
    assert editor.output()["sentences"] == [["Ana", "quiere", "dárme", "lo", "ahora", "."]]


@pytest.mark.parametrize(("words", "past"), [("She woke", 3), ("her brother", 2), ("lit the oven.", 200)])
def test_a_drag_that_ends_past_a_word_selects_what_is_highlighted(open_editor, words, past):
    editor = open_editor()
    editor.mark("Marta", "a letter")
    editor.click(editor.find("a letter"))
    editor.drag(editor.find(words), past=past)
    assert editor.ask("[...CSS.highlights.get('selected')].map(String)") == [words]
    editor.press("n")
    assert editor.chains() == [["Marta", "a letter"], [words]]


def test_a_drag_may_end_outside_the_text(open_editor):
    editor = open_editor()
    start = editor.boxes(editor.find("the oven"))[0]
    editor.page.mouse.move(start.left + 1, start.middle)
    editor.page.mouse.down()
    editor.page.mouse.move(1270, start.middle, steps=3)
    editor.page.mouse.up()
    assert editor.selected() == ["the oven."]


def test_clicks_go_outwards_through_nested_mentions(open_editor):
    editor = open_editor()
    editor.mark("her brother")
    editor.mark("[her] brother")
    editor.mark("brother, and he")
    selected = []
    for words in ["[her] brother", "[her] brother", "her [brother]", "her [brother]"]:
        editor.click(editor.find(words))
        selected += editor.selected()
    assert selected == ["her", "her brother", "brother", "brother, and he"]


def test_a_text_is_annotated_by_the_mouse_alone(open_editor):
    editor = open_editor()
    editor.click(editor.find("Marta"))
    editor.button("New entity")
    editor.click(editor.find("She"))
    editor.page.locator(".choice", has_text="Marta").dblclick()
    assert editor.chains() == [["Marta", "She"]]
    editor.select("[her] brother")
    editor.button("Other entity")
    editor.click(editor.find("She"))
    editor.select("[Marta]'s")
    editor.page.locator("#entity-list .row").hover()
    editor.button("Put the selection in Marta")
    assert editor.chains() == [["Marta", "She", "her", "Marta"]]
    editor.button("Undo")
    # The button does not keep the focus, so this is not a second undo.
    editor.press("Space")
    assert editor.chains() == [["Marta", "She", "her"]]


def test_a_handle_resizes_and_control_cuts_a_gap(open_editor):
    editor = open_editor()
    editor.mark("The old men")
    editor.click(editor.find("old"))
    end = editor.boxes(editor.find("women"))[0]
    editor.page.locator(".handle.end").hover()
    editor.page.mouse.down()
    editor.page.mouse.move(end.right - 3, end.middle, steps=3)
    editor.page.mouse.up()
    assert editor.chains() == [["The old men and women"]]
    editor.drag(editor.find("[men and] women"), holding="Control")
    editor.button("Resize")
    assert editor.chains() == [["The old … women"]]


def test_several_mentions_move_at_once(open_editor):
    editor = open_editor()
    editor.mark("Marta", "She", "her brother", "[he] lit")
    editor.page.locator("#entity-list .main").click()
    ticks = editor.page.locator("#entity-mentions").get_by_role("checkbox")
    for place in [0, 2]:
        ticks.nth(place).click()
        editor.settle()
    editor.click(editor.find("[he] lit"), holding="Control")
    assert editor.selected() == ["her brother", "he"]
    editor.press("n")
    assert editor.chains() == [["Marta", "She"], ["her brother", "he"]]


def test_the_history_goes_back_and_forth(open_editor):
    editor = open_editor()
    editor.mark("Marta", "She", "[her] brother")
    editor.page.get_by_role("tab", name="History").click()
    editor.button("Made a new entity")
    assert editor.chains() == [["Marta"]]
    editor.button("Added “She”")
    assert editor.chains() == [["Marta", "She"]]


def test_text_stays_text(open_editor):
    editor = open_editor()
    editor.mark("<b>outside</b>")
    expect(editor.page.locator("#entity-list .name")).to_have_text("<b>outside</b>")
    expect(editor.page.locator("#text b")).to_have_count(0)


def test_a_note_is_kept_when_one_clicks_away(open_editor):
    editor = open_editor()
    editor.mark("Marta")
    editor.select("Marta")
    editor.press("t")
    editor.type("the baker?")
    editor.click(editor.find("oven"))
    assert editor.selected() == ["oven"]
    assert editor.output()["corefkit"]["mentions"][0]["attributes"][-1] == ["note", "the baker?"]


def test_a_double_click_finishes_once(open_editor):
    editor = open_editor()
    editor.page.get_by_role("button", name="Finish").dblclick()
    assert editor.ask("state.summary.status") == "finished"


def test_latin_words_inside_hebrew_are_dragged_from_edge_to_edge(open_editor):
    editor = open_editor("הוא פגש את אמו Sarah Cohen והיא שמחה מאוד לראות אותו.")
    [box] = editor.boxes(editor.find("Sarah Cohen"))
    editor.page.mouse.move(box.left + 2, box.middle)
    editor.page.mouse.down()
    editor.page.mouse.move(box.right - 2, box.middle, steps=3)
    editor.page.mouse.up()
    assert editor.selected() == ["Sarah Cohen"]
