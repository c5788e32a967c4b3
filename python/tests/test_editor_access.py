"""axe-core finds nothing serious in any state of the editor."""

import pytest
from editing import check_access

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
    editor = open_editor()
    editor.mark("her brother", "[he] lit")
    editor.mark("Marta", "She", "[her] brother")
    editor.mark("them")
    editor.select("them")
    editor.press("o Enter a Enter")
    check_access(editor, scheme, STATES)
