"""axe-core finds nothing serious in any state of the editor."""

import pytest
from editing import AXE, serious_violations

# Each is reached from the one before.
STATES = {
    "a mention": "",
    "the chooser": "e",
    "an attribute": "Escape a",
    "a refusal": "x x Enter",
    "a resizing": "Escape Shift+ArrowRight",
    "an entity": "Escape z",
    "the history": "h",
    "the review": "v",
    "several hits": "Escape ArrowDown w",
    "nothing": "Escape",
    "the documents": "d",
    "the keys": "Escape ?",
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_serious_is_found(open_editor, scheme):
    if not AXE.exists():
        pytest.skip("axe-core comes with `npm --prefix web ci`")
    editor = open_editor()
    editor.page.emulate_media(color_scheme=scheme)
    editor.mark("her brother", "[he] lit")
    editor.mark("Marta", "She", "[her] brother")
    editor.mark("them")
    editor.select("them")
    editor.press("o Enter a Enter")
    editor.page.evaluate(AXE.read_text())
    for state, keys in STATES.items():
        editor.press(keys)
        assert serious_violations(editor.page) == [], state
