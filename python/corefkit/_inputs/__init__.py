"""Turns annotations as people hold them into inputs that the native side reads. docs/python.md states the rules.

An annotation is a path, one document, or a list of documents. These shapes are accepted:

    Shape                   Example                                   Made an input by
    a path                  "dev.conll"                               paths.path_input
    entities of spans       [[(0, 0), (4, 5)], [(2, 2)]]              dispatch._try_fast_path, else lists._span_input
    entities of names       [["m1", "m3"], ["m2"]]                    names.name_inputs
    spans with gaps         [[(0, 0), frozenset({(2, 2), (5, 6)})]]   names.gap_inputs
    a label per mention     [0, 1, 0]                                 labels.replace_by_entities, then as spans
    a dict                  {"doc_key": "a", "clusters": [...]}       dicts.dict_input
    a spaCy Doc             with doc.spans["coref_clusters_1"]        spacy_docs.doc_input

An array, a tensor, a Series or an iterator may stand for any list. Where a function takes several annotations, they
may also come as one list of files, or one dict by name: `arguments.unpack_annotations` takes those apart.

Start reading at `dispatch.native_inputs`. It passes paths on, and lets the native side read lists that plainly hold
spans, as most do. Otherwise, the annotations in memory go through these steps together:

1. `dispatch._check_series_indexes` refuses Series whose rows would not pair by position.
2. `values.make_plain` turns arrays and iterators into lists.
3. `nesting.split_into_documents` tells one document from a list of them.
4. For lists, `lists.list_inputs` drops the `padding`, finds the `kinds` of the mentions, and converts them as above.
5. Dicts and Docs are written as JSON.

Rows of plain values, such as `[[0, 1], [4, 5]]`, are never spans: they are labels if a row repeats an id, else names.

A wrong guess would give a plausible but wrong score. So a step that cannot tell what was meant raises, with a remedy.
"""

from .arguments import Annotation, Argument, unpack_annotations
from .call import Call, SpanUnit
from .dispatch import native_inputs

__all__ = ["Annotation", "Argument", "Call", "SpanUnit", "native_inputs", "unpack_annotations"]
