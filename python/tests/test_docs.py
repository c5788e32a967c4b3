import doctest
from pathlib import Path

import corefkit

ROOT = Path(__file__).parents[2]


def test_the_examples_in_the_docs_are_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    pages = "".join(path.read_text() for path in (ROOT / "README.md", ROOT / "docs/python.md")).replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(corefkit.__doc__ + pages, {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 5) == (0, True)
