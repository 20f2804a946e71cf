"""Expressions in the language of the program."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

from . import _core
from ._arguments import Entry, FieldLike, Watcher, as_field, names_ordinals
from ._elements import point_in
from ._labels import DigitGroup
from ._mixins import Immutable
from ._ordinals import TransfiniteNimber


class Expression(Immutable, _core.Value):
    """An expression in the language of `nimber eval`, parsed once. There ^ is the power."""

    def __new__(cls, text: str) -> Self:
        return _core.share(cls, _core.expression(text))

    @property
    def text(self) -> str:
        """The text that it was made from."""
        return _core.to_string(self)

    @property
    def variables(self) -> list[str]:
        """The names of its variables, in order of first use."""
        return _core.variables(self)

    def evaluate(
        self, field: FieldLike = "nim", values: Mapping[str, Entry] | None = None, *, progress: Watcher = None
    ) -> Any:
        """Its value in a field or in "ordinals", given an element or a label for each variable."""
        if names_ordinals(field):
            transfinite = {name: TransfiniteNimber(a) for name, a in (values or {}).items()}
            return _core.evaluate_transfinite(self, transfinite, progress)
        field = as_field(field)
        return _core.evaluate(self, field, {name: point_in(field, a) for name, a in (values or {}).items()}, progress)

    def evaluate_label(
        self,
        field: FieldLike | DigitGroup = "nim",
        labels: Mapping[str, SupportsIndex] | None = None,
        *,
        progress: Watcher = None,
    ) -> int:
        """What `nimber eval` prints: the label of its value, or the integer that it gives, as order(x) does."""
        return _core.evaluate_label(self, as_field(field) if isinstance(field, str) else field, labels or {}, progress)

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Expression) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Expression({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Expression, (self.text,)
