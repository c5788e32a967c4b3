"""What the steps share: the call that is being served, and its annotations in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._errors import Place, usage_error
from .arguments import Argument, Role


@dataclass(frozen=True)
class SpanUnit:
    """What the options say that the spans of one input count."""

    name: str
    """Such as "word-inclusive". It is empty if the options do not say."""

    @classmethod
    def for_key(cls, options: Mapping[str, Any]) -> "SpanUnit":
        return cls(options.get("key_spans") or options.get("spans") or "")

    @classmethod
    def for_response(cls, options: Mapping[str, Any]) -> "SpanUnit":
        return cls(options.get("response_spans") or options.get("spans") or "")

    @property
    def is_exclusive(self) -> bool:
        """Whether a span's second number is the position after it, and not its last."""
        return self.name.endswith("exclusive")

    @property
    def counts_characters(self) -> bool:
        return self.name.startswith("char")


@dataclass
class MemoryInput:
    """An argument that is not a path."""

    position: int
    """Its place among all arguments, from 0."""
    name: str
    role: Role | None
    value: Any
    """As the user gave it."""
    unit: SpanUnit
    documents: list[Any] = field(default_factory=list)
    """Empty until `value` has been split. Later steps replace each document by a cleaner form of it."""

    @property
    def place(self) -> Place:
        return Place(self.name)


@dataclass
class Call:
    """One call of a function such as `score`, or of `Scorer.update`."""

    arguments: Sequence[Argument]
    options: Mapping[str, Any]
    is_update: bool = False
    """`Scorer.update` takes exactly one document on each side, which settles many doubts."""
    earlier_documents: int = 0
    """How many documents the scorer has had. The new ones are numbered after those."""
    allows_missing_files: bool = False
    """`check` lists a missing file among its errors, and does not raise."""

    def document_place(self, memory_input: MemoryInput, position: int) -> Place:
        """Where the document at `position` is, for a message."""
        return Place(memory_input.name, self.earlier_documents + position + 1)

    def has_only(self, inputs: Sequence[MemoryInput]) -> bool:
        """Whether there is no other argument beside these."""
        return len(inputs) == len(self.arguments)

    def first_document_number(self, lists: Sequence[MemoryInput]) -> int | None:
        """Documents are named by their numbers if all arguments are lists.

        Beside a file or a dict, which has names of its own, they get none, and so pair by order.
        """
        return self.earlier_documents if self.has_only(lists) else None

    def check_units(self, lists: Sequence[MemoryInput]) -> None:
        """A list has no text, so its characters can only be compared with those of other lists."""
        by_characters = [memory_input for memory_input in lists if memory_input.unit.counts_characters]
        if by_characters and not self.has_only(by_characters):
            message = f"{by_characters[0].name} counts characters, but has no text"
            raise usage_error(message, "give dicts with `text` and `clusters`")
