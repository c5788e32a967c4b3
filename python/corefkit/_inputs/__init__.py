"""From annotations as people hold them to what the native side reads.

The native side reads plain spans itself. Everything else takes these steps, in the order of `assembly`:

    values      arrays, tensors and iterators become lists, tuples and numbers
    nesting     one document or a list of them?
    labels      a label for each mention becomes entities
    entities    each mention becomes a span or a name, without its `padding`
    matching    equal mentions of two inputs must be the same mention
    records     dicts and spaCy Docs become JSON

A step that cannot tell what was meant refuses. `several` tells a dict of systems from a document, and `strings`
tells ids from words and file names.
"""

from .assembly import Annotation, sources
from .several import Given, named
from .units import counts_characters, span_unit

__all__ = ["Annotation", "Given", "counts_characters", "named", "sources", "span_unit"]
