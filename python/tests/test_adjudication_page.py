from playwright.sync_api import expect

import corefkit


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    # Work that joins the page's queue now is done after that of the keys.
    page.evaluate("import('#adjudication/queue.js').then(({ later }) => later(() => {}))")


def test_three_annotations_are_adjudicated_to_the_end(page, start, examples, tmp_path):
    annotators = sorted((examples / "annotators").iterdir())
    originals = [path.read_bytes() for path in annotators]
    count = corefkit.adjudicate(*annotators, output=tmp_path / "gold.jsonl").counts.open
    page.goto(start(*annotators, output="gold.jsonl").address)
    expect(page.locator(".names div")).to_have_text(["gold", "a", "b", "c"])
    press(page, "c 2")
    page.goto(start(*annotators, output="gold.jsonl").address)
    expect(page.locator("#remaining")).to_contain_text(f"{count - 1} open")
    press(page, "1 " * count)
    expect(page.locator("#remaining")).to_contain_text("0 open")

    decisions = tmp_path / "gold.jsonl.decisions.toml"
    again = corefkit.adjudicate(*annotators, output=tmp_path / "again.jsonl", decisions=decisions)
    assert (again.counts.open, again.causes.mistake) == (0, 1)
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "gold.jsonl").read_bytes()
    assert [path.read_bytes() for path in annotators] == originals


def test_a_second_tab_cannot_overwrite_newer_work(page, start, examples):
    address = start(*sorted((examples / "annotators").iterdir())).address
    other = page.context.new_page()
    page.goto(address)
    other.goto(address)
    press(other, "ArrowRight")
    press(page, "1")
    press(other, "1")
    expect(other.locator("#problem")).to_contain_text("another tab")


def test_one_lock_guards_a_gold(start, examples):
    annotators = sorted((examples / "annotators").iterdir())
    start(*annotators)
    assert "another editor" in start(*annotators, beside_others=True).end()
