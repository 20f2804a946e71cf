"""The kinds of argument that many functions take."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias

from . import _core
from ._errors import DomainError, OutOfRange, WrongType

if TYPE_CHECKING:
    from . import Element, Field, TransfiniteNimber


class Progress(NamedTuple):
    """How far a job has come in one of its tasks. A total of 0 is unknown."""

    task: str
    done: int
    total: int


Watcher: TypeAlias = Callable[[Progress], object] | None
FieldLike: TypeAlias = "Field | str"
Subfield: TypeAlias = "Field | str | SupportsIndex"
Entry: TypeAlias = "Element | TransfiniteNimber | SupportsIndex"

_named_field = lru_cache(maxsize=16)(_core.parse_field)  # Each element of a pickled list names its field again.


def as_field(field: FieldLike) -> Field:
    return _named_field(field) if isinstance(field, str) else field


def names_ordinals(field: object) -> bool:
    """Whether this is the name of all the transfinite nimbers, which are no Field: their labels are no integers."""
    return isinstance(field, str) and field.strip().lower() == "ordinals"


def as_subfield(subfield: Subfield) -> Field | SupportsIndex:
    return _named_field(subfield) if isinstance(subfield, str) else subfield


def stored_name(field: Field) -> str:
    """The name under which a field is pickled."""
    if "custom(" in field.name:
        raise DomainError(f"{field.name} cannot be pickled, since its name does not say how it multiplies")
    return field.name


def is_list(entries: object) -> bool:
    """Whether iterating gives entries. A dictionary, which would give its keys, is no list."""
    return isinstance(entries, Iterable) and not isinstance(entries, str | Mapping) and getattr(entries, "ndim", 1) > 0


def is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0


def as_integer(value: Any) -> int:
    if not is_integer(value):
        raise WrongType(f"expected an integer, not a value of type {type(value).__name__}")
    return operator.index(value)


def position(index: SupportsIndex, length: int) -> int:
    """An index from 0, where a negative one counts from the end."""
    if not -length <= (number := as_integer(index)) < length:
        raise OutOfRange(f"the index {_core.format_label(number, False)} is out of range for a length of {length}")
    return number % length
