"""Labels as text, and as digits that add without carry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self, SupportsIndex

from . import _core
from ._mixins import Immutable


def parse_label(text: str) -> int:
    """Reads a label of any length: decimal, 0x or 0b, after an optional star."""
    return _core.parse_label(text)


def format_label(label: SupportsIndex, *, hexadecimal: bool = False) -> str:
    """Writes a label of any length, where str refuses more than 4,300 digits."""
    return _core.format_label(label, hexadecimal)


class DigitGroup(Immutable, _core.Value):
    """The natural numbers under digitwise addition without carry: nim-sum in base 2, ter-sum in base 3."""

    def __new__(cls, base: SupportsIndex) -> Self:
        return _core.share(cls, _core.digit_group(base))

    @property
    def base(self) -> int:
        """The base, which need not be prime."""
        base: int = _core.base(self)
        return base

    def add(self, a: SupportsIndex, b: SupportsIndex) -> int:
        """The digitwise sum."""
        return _core.add_digits(self, a, b)

    def subtract(self, a: SupportsIndex, b: SupportsIndex) -> int:
        """The digitwise difference."""
        return _core.subtract_digits(self, a, b)

    def negate(self, a: SupportsIndex) -> int:
        """The label that a adds to 0 with."""
        return self.subtract(0, a)

    def times(self, count: SupportsIndex, a: SupportsIndex) -> int:
        """a + a + ... + a, count times, for any integer."""
        return _core.times_digits(self, count, a)

    def digits(self, a: SupportsIndex) -> list[int]:
        """The digits of a, lowest first; 0 has none."""
        return _core.digits(self, a)

    def from_digits(self, digits: Iterable[SupportsIndex]) -> int:
        """The label with these digits, lowest first."""
        return _core.from_digits(self, digits)

    def __eq__(self, other: object) -> bool:
        return self.base == other.base if isinstance(other, DigitGroup) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.base)

    def __repr__(self) -> str:
        return f"DigitGroup({self.base})"

    def __reduce__(self) -> tuple[Any, ...]:
        return DigitGroup, (self.base,)
