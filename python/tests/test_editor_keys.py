"""The editor by keyboard alone."""

import json
import signal

from playwright.sync_api import expect


def unlinked(*words):
    clusters = [[[number, number]] for number, word in enumerate(words) if word.istitle() or word == "she"]
    return json.dumps({"doc_key": "a", "sentences": [words], "clusters": clusters})


def test_given_mentions_take_one_key_each(open_editor):
    editor = open_editor(unlinked("Ida", "met", "Bo", "and", "then", "Ida", "left", "Bo", "."), name="a.jsonl")
    expect(editor.page.locator("#counts")).to_contain_text("4 to link")
    assert editor.selected() == ["Ida"]
    editor.press("Enter Space")
    assert editor.ask("state.selection[0][0].start") == editor.find("Ida", 1).start
    editor.press("Enter n")
    assert "Still without an entity: 1 mention" in editor.notice()
    editor.press("Space")
    editor.press(str(editor.ask("choices().indexOf(1)") + 1))
    assert editor.output()["clusters"] == [[[0, 0], [5, 5]], [[2, 2], [7, 7]]]


def test_keys_that_come_faster_than_the_server_all_count(open_editor):
    editor = open_editor()
    editor.press("Escape")
    keys = ["ArrowRight", "Shift+Enter", "F2", "x", "u", "Enter", "t", "o", "k", "Enter", "a", "p", "e", "r", "Enter"]
    editor.ask(
        """argument.forEach((name) => {
          const key = name.replace("Shift+", "");
          const code = key.length === 1 ? `Key${key.toUpperCase()}` : key;
          const event = new KeyboardEvent("keydown", { key, code, shiftKey: key !== name, bubbles: true });
          document.body.dispatchEvent(event);
        })""",
        keys,
    )
    editor.settle()
    stored = editor.output()["corefkit"]
    assert stored["entities"][0]["name"] == "xu"
    assert stored["mentions"][0]["attributes"][-2:] == [["note", "ok"], ["class", "PER"]]


def test_keys_go_by_their_place(open_editor):
    editor = open_editor()
    editor.select("a letter")
    event = "document.body.dispatchEvent(new KeyboardEvent('keydown', { ...argument, bubbles: true }))"
    editor.ask(event, {"key": "т", "code": "KeyN"})
    assert editor.chains() == [["a letter"]]
    # On a German keyboard, Z is where an American one has Y.
    editor.ask(event, {"key": "z", "code": "KeyY", "ctrlKey": True})
    assert editor.chains() == []


def test_shortening_a_mention_resizes_it(open_editor):
    editor = open_editor()
    editor.mark("The old men and women")
    editor.select("The old men and women")
    editor.press("a Enter Shift+ArrowLeft Shift+ArrowLeft Enter Control+Shift+ArrowRight Enter")
    assert editor.chains() == [["old men"]]
    expect(editor.page.locator(".details")).to_contain_text("PER")


def test_a_gap_is_cut_and_the_mention_removed(open_editor):
    editor = open_editor()
    editor.mark("The old men and women")
    editor.select("The old men and women")
    editor.press("g ArrowRight ArrowLeft ArrowLeft Shift+ArrowLeft Enter")
    assert editor.chains() == [["The old … women"]]
    editor.press("Delete")
    assert editor.chains() == []


def test_letters_are_reached_by_keys_in_the_direction_of_the_text(open_editor):
    editor = open_editor("Tom ראה את ביתו הגדול.")
    editor.press("Escape ArrowLeft ArrowLeft ArrowLeft ArrowLeft")
    assert editor.selected() == ["ביתו"]
    editor.press("l" + " Control+Shift+ArrowLeft" * 3 + " n")
    assert editor.chains() == [["ו"]]


def test_an_attribute_is_stored_or_refused_in_words(open_editor):
    editor = open_editor()
    editor.mark("Marta")
    editor.select("Marta")
    editor.press("a")
    editor.type("wizard\n")
    expect(editor.page.locator("#problem")).to_contain_text("“wizard” is not among the listed attributes")
    expect(editor.page.locator("#entry")).to_be_focused()
    editor.page.fill("#entry", "class=wizard")
    editor.press("Enter")
    expect(editor.page.locator("#problem")).to_contain_text("The guidelines allow")
    expect(editor.page.locator("#saved")).to_have_text("Not done")
    editor.page.fill("#entry", "person")
    editor.press("Enter")
    assert editor.output()["corefkit"]["mentions"][0]["attributes"] == [["class", "PER"]]


def test_the_chooser_has_every_entity_and_can_be_cancelled(open_editor, tmp_path):
    names = [f"Name{number}" for number in range(300)]
    clusters = [[[0, 0], [1, 1]], *([[number, number]] for number in range(2, 300))]
    record = {"sentences": [["Zoë", "baker", *names[2:], "she"]], "clusters": clusters}
    lines = [json.dumps({"doc_key": key, **record}) for key in "ab"]
    editor = open_editor("\n".join(lines), name="two.jsonl")
    editor.select("she")
    editor.press("e Escape")
    assert (editor.ask("state.question"), editor.selected()) == (None, ["she"])
    for typed in ["zoe", "bake"]:
        editor.press("e")
        editor.type(typed + "\n")
        assert editor.chains()[0] == ["Zoë", "baker", "she"]
        editor.press("u")
    editor.press("e")
    editor.button("1 of 2")
    editor.page.locator("#document-list button").last.click()
    expect(editor.page.locator("#question")).to_be_hidden()


def test_undo_and_redo_show_what_they_changed(open_editor):
    editor = open_editor()
    editor.mark("Marta", "She")
    editor.select("the window")
    editor.press("Control+z")
    assert (editor.selected(), editor.notice()) == (["She"], "Undone: Added “She” to “Marta”")
    editor = open_editor()
    editor.press("Control+Shift+z")
    assert (editor.chains(), editor.notice()) == ([["Marta", "She"]], "Redone: Added “She” to “Marta”")


def test_enter_on_a_button_presses_just_that(open_editor):
    editor = open_editor()
    editor.mark("Marta")
    editor.select("the oven")
    editor.page.get_by_role("button", name="Undo").focus()
    editor.press("Enter")
    assert editor.chains() == []


def test_all_that_a_mention_has_shows_without_selecting_it(open_editor):
    editor = open_editor()
    editor.mark("Marta")
    editor.mark("her brother")
    editor.mark("them")
    editor.select("them")
    editor.press("p 1 Enter")
    expect(editor.page.locator(".mention").last).to_have_attribute("data-tag", "3 = 1")
    editor.press("p 2 Enter o 1 Enter b 2 Enter Shift+A Enter t x Enter")
    editor.select("[It] was")
    editor.press("i Escape")
    tags = editor.page.locator(".mention").evaluate_all("(all) => all.map((mention) => mention.dataset.tag)")
    assert tags == ["1", "2", "–", "3 = 1+2 or 1 →2 ✎ PER"]


def test_merging_and_splitting_leave_other_numbers_and_colours_alone(open_editor):
    editor = open_editor()
    editor.mark("Marta", "She")
    editor.mark("her brother", "[he] lit")
    editor.mark("the window")
    window = editor.page.locator(".mention", has_text="the window")
    before = window.evaluate("(mention) => [mention.dataset.tag, getComputedStyle(mention).borderBottomColor]")
    editor.select("Marta")
    editor.press("m 2 Enter . . s")
    assert editor.chains() == [["Marta", "She"], ["the window"], ["her brother", "he"]]
    assert window.evaluate("(mention) => [mention.dataset.tag, getComputedStyle(mention).borderBottomColor]") == before


def test_a_review_is_stepped_through(open_editor):
    text = "Then Ida Lind met Bo . Soon Ida Lind left Bo . Later Ida Lind saw Bo . Now Ida Lind slept ."
    clusters = [[[1, 2], [7, 8], [19, 20]], [[4, 4], [10, 10], [16, 16]], [[13, 14]]]
    editor = open_editor(json.dumps({"sentences": [text.split()], "clusters": clusters}), name="a.jsonl")
    editor.press("v")
    expect(editor.page.locator(".card")).to_contain_text("Ida Lind")
    editor.press("y")
    assert editor.chains() == [["Ida Lind"] * 4, ["Bo"] * 3]


def test_the_list_of_keys_opens_and_closes(open_editor):
    editor = open_editor()
    editor.press("?")
    expect(editor.page.get_by_role("dialog")).to_contain_text("Split off this mention")
    editor.press("n Escape")
    expect(editor.page.get_by_role("dialog")).to_be_hidden()
    assert editor.chains() == []


def test_what_is_typed_while_the_server_is_slow_reaches_its_field(open_editor):
    editor = open_editor()
    editor.mark("Marta", "She")
    for keys, field, expected in [("/ s i x Backspace t", "#search", "sit"), ("t c a x Backspace t", "#entry", "cat")]:
        editor.select("Marta")
        editor.server.process.send_signal(signal.SIGSTOP)
        for key in ["ArrowDown", *keys.split()]:
            editor.page.keyboard.press(key)
        editor.server.process.send_signal(signal.SIGCONT)
        expect(editor.page.locator(field)).to_have_value(expected)
        assert editor.chains() == [["Marta", "She"]]


def test_the_same_words_join_the_entity_that_one_of_them_has(open_editor):
    editor = open_editor("Bo met Ida. Then Bo left, and Bo slept.")
    editor.mark("Bo")
    editor.select("Bo")
    editor.press("w Enter")
    assert editor.notice() == "Added 3 mentions to “Bo”"
    assert editor.ask("state.annotation.inOrder.slice(1).flatMap((mention) => mention.attributes)") == []


def test_finishing_with_open_mentions_is_asked_twice(open_editor):
    editor = open_editor()
    editor.select("Marta")
    editor.press("q Shift+F")
    assert (editor.ask("state.summary.status"), "1 mention" in editor.notice()) == ("begun", True)
    editor.press("Shift+F")
    assert editor.ask("state.summary.status") == "finished"
