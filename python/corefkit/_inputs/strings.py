"""Tells what strings are: ids, words of a text, names of files, or a model's answer."""

import os
import re
from collections.abc import Collection
from typing import Any

from .values import is_path

_FILE = re.compile(r"\w\.(\w*conllu?|jsonl?|jsonlines|tsv|txt|xmi|xml|ann|mmax|gz|zip)$", re.IGNORECASE)

_CONTENT = re.compile(r"\n|^\s*(\[|\(|```|<|\{\s*[\"']|#begin)")

_ID = re.compile(r"[A-Za-z]|(?![BI]-)(?=.*\d)\w[\w.:#/@%+-]*")
"""A letter, or one word with a digit that is not a tag such as `B-1`."""

_PRONOUNS = re.compile(
    "he|him|his|himself|she|her|hers|herself|it|its|itself|they|them|their|themselves|we|us|our|you|your|me|my"
    "|this|that|these|those|who|which"
    "|er|ihn|ihm|sein|seine|sie|ihr|ihre|es|sich|wir|ich"
    "|il|ils|elle|elles|lui|leur|son|sa|ses|nous|vous|je",
    re.IGNORECASE,
)


def names_file(value: Any) -> bool:
    """A label such as `a` or `.` may happen to be a folder's name, and a file's name may be misspelled."""
    if isinstance(value, os.PathLike) or _FILE.search(value):
        return True
    return bool(value.strip("./\\")) and any(mark in value for mark in "./\\") and exists(value)


def exists(path: str) -> bool:
    # Unlike `Path.exists`, this never raises, and finds nothing for an empty string.
    return os.path.exists(path)  # noqa: PTH110


def are_files(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not value or not all(map(is_path, value)):
        return False
    are_distinct = len(set(value)) == len(value)
    return any(map(names_file, set(value))) or (are_distinct and all(map(exists, value)))


def is_content(text: str) -> bool:
    """Whether what should be a path is a file's content or a model's answer."""
    return _CONTENT.search(text) is not None and not names_file(text) and not exists(text)


def first_that_is_no_label(labels: Collection[str]) -> str | None:
    """Words repeat as labels do, so only what cannot be a word is taken for a label."""
    for label in labels:
        # `O` is the tag for "outside", unless entities are lettered and have got that far.
        is_outside_tag = label == "O" and "N" not in labels
        if is_outside_tag or not _ID.fullmatch(label) or _FILE.search(label):
            return label
    return None


def is_wording(name: str) -> bool:
    """Whether a mention's name is plainly its words: a pronoun, a phrase, punctuation, or nothing."""
    if _PRONOUNS.fullmatch(name) or not any(map(str.isalnum, name)):
        return True
    return len(name.split()) > 1 and not any(map(str.isdigit, name))
