"""What the options say that a side's spans count."""

from collections.abc import Mapping
from typing import Any


def named_unit(options: Mapping[str, Any], is_key: bool) -> str | None:
    return options.get("key_spans" if is_key else "response_spans") or options.get("spans")


def span_unit(options: Mapping[str, Any], is_key: bool) -> str:
    return named_unit(options, is_key) or "word-inclusive"


def counts_characters(options: Mapping[str, Any], is_key: bool) -> bool:
    return span_unit(options, is_key).startswith("char")
