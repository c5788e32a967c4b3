import pytest
from playwright.sync_api import expect

import corefkit


@pytest.fixture
def report(page, tmp_path):
    """Opens the report that a function writes, which must load nothing else."""

    def run(function, *inputs, at="", **options):
        path, requests = tmp_path / "report.html", []
        function(*inputs, html=path, **options)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri() + at)
        assert len(requests) == 1
        return page

    return run


def test_errors_lead_from_the_summary_to_the_text(report, examples):
    page = report(corefkit.errors, examples / "key.conll", examples / "response.jsonl", language="en")
    expect(page.locator(".figures dd").first).to_have_text("77.36")
    page.click("#costliest a >> nth=0")
    expect(page.locator("#case h2")).to_have_text("conflated entities")
    page.select_option("#kind", "divided entity")
    page.keyboard.press("j")
    expect(page.locator("#position")).to_contain_text("1 of")
    expect(page.locator("#case")).to_contain_text("from the rest")
    page.click(".mention >> text=Marta >> nth=0")
    expect(page.locator(".followed")).to_have_count(10)
    expect(page.locator("#flow path")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".followed")).to_have_count(0)
    page.click("nav a")
    expect(page.locator("#summary")).to_be_visible()


def test_annotators_stand_side_by_side(report, examples):
    page = report(corefkit.agree, *sorted((examples / "annotators").iterdir()), language="en")
    expect(page.locator(".heat td[style]")).to_have_count(6)
    page.click("#documents a")
    expect(page.locator(".names div")).to_have_text(["a", "b", "c"])
    page.keyboard.press("k")
    expect(page.locator(".here").first).to_be_visible()


def test_each_control_works_without_logging_an_error(report, examples):
    page = report(corefkit.agree, *sorted((examples / "annotators").iterdir()), language="en")
    page.click("#documents th >> text=Alpha")
    page.click("#documents a")
    page.select_option("#other", label="c")
    expect(page.locator("#flow")).to_contain_text("Left: a. Right: c.")
    page.click("#flow rect >> nth=0")
    expect(page.locator("#entity p.faint")).to_have_text(["b: none", "c: none"])
    for key in "npjk":
        page.keyboard.press(key)
    page.click("#next")
    page.click("#previous")
    page.pdf()
    page.go_back()
    expect(page.locator("#summary")).to_be_visible()


def test_a_gap_is_no_part_of_its_mention(report, tmp_path):
    (tmp_path / "story.txt").write_text("Ida and Tom Berg met her son\n")
    (tmp_path / "story.ann").write_text("T1\tMention 0 3;12 16\tIda Berg\n")
    page = report(corefkit.score, tmp_path / "story.ann", tmp_path / "story.ann", at="#0")
    expect(page.locator(".row > div:first-child .mention")).to_have_text(["Ida", "Berg"])


def test_systems_have_intervals(report, corpora):
    page = report(corefkit.compare, corpora[0], {"good": corpora[0], "bad": corpora[1]}, metrics="conll")
    expect(page.locator(".track b")).to_have_count(2)
    page.click("#documents a >> nth=3")
    expect(page.locator(".names div")).to_have_text(["key", "good", "bad"])


def test_text_stays_text(report):
    words = ["</script>", "<img src=x>", "<!--", "&amp;", "שלום"]
    key = {"doc_key": "<b>name", "sentences": [words], "clusters": [[[0, 1], [3, 3]], [[1, 2], [4, 4]]]}
    page = report(corefkit.score, [key], [key | {"clusters": [[[0, 1], [4, 4]]]}], at="#0/0")
    expect(page.locator(".row:not(.names) > div")).to_have_text([" ".join(words)] * 2)
    expect(page.locator("#name")).to_have_text("<b>name")
    expect(page.locator("img")).to_have_count(0)


def test_right_to_left_text_runs_that_way(report):
    key = {"doc_key": "a", "sentences": [["דנה", "אמרה", "שהיא", "באה"]], "clusters": [[[0, 0], [2, 2]]]}
    page = report(corefkit.score, [key], [key], at="#0")
    first, second = (page.locator(".word").nth(word).bounding_box()["x"] for word in (0, 1))
    assert first > second


def test_without_words_positions_are_shown(report):
    page = report(corefkit.errors, [[[(0, 0), (4_000_000, 4_000_001)]]], [[[(0, 0), (7, 7)]]], at="#0")
    expect(page.locator(".mention")).to_have_count(4)
    expect(page.locator(".word")).to_have_count(10)


def test_a_report_never_replaces_an_input(examples):
    with pytest.raises(corefkit.UsageError, match="would change the input"):
        corefkit.score(examples / "key.conll", examples / "response.jsonl", html=examples / "key.conll")


def test_a_report_replaces_no_other_kind_of_file(examples, tmp_path):
    (tmp_path / "rules.toml").write_text("version = 1")
    with pytest.raises(corefkit.UsageError, match="is no report"):
        corefkit.audit(examples / "key.conll", html=tmp_path / "rules.toml")


def test_an_audit_plots_each_measure(report, examples):
    page = report(corefkit.audit, examples / "key.conll", metrics="muc,h")
    expect(page.locator("figure:has(.lines) figcaption")).to_have_text(["MUC", "H"])
