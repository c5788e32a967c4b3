"""From annotations as people hold them to what the native side reads. docs/python.md states the rules.

The native side reads lists of spans itself. Anything else is made of plain `values` and divided into documents by its
`nesting`. Those are `records`, `labels`, or entities of `mentions`. A step that cannot tell what was meant refuses.
"""

from .assembly import Annotation, sources, span_unit
from .nesting import Given, named

__all__ = ["Annotation", "Given", "named", "sources", "span_unit"]
