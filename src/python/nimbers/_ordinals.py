"""The ordinals below w^w^w, and the transfinite nimbers that they label."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._arguments import Entry, Watcher, as_integer, is_integer
from ._elements import Element, FieldValue, Nimber
from ._mixins import Arithmetic, Immutable, Typeset, incomparable

if TYPE_CHECKING:
    from . import Polynomial


@functools.total_ordering
class Ordinal(Immutable, Typeset, _core.Value):
    """An ordinal below w^w^w, with its ordinary arithmetic: from a natural number, or from text such as "w^2*3+w".

    Natural numbers mix with it. Neither the sum nor the product commutes: 1 + w and 2 * w are both w.
    """

    def __new__(cls, value: Ordinal | SupportsIndex | str = 0) -> Ordinal:
        if isinstance(value, Ordinal):
            return value
        return _core.parse_ordinal(value) if isinstance(value, str) else _core.ordinal(value)

    @staticmethod
    def omega() -> Ordinal:
        """The least infinite ordinal."""
        return Ordinal("w")

    @staticmethod
    def parse(text: str) -> Ordinal:
        """Reads ordinary arithmetic, in square brackets or not."""
        return _core.parse_ordinal(text)

    def terms(self) -> list[tuple[Ordinal, int]]:
        """Cantor's normal form, as pairs (exponent, coefficient) with the exponents descending."""
        return _core.terms(self)

    def is_zero(self) -> bool:
        """Whether this is 0."""
        return _core.is_zero(self)

    def is_finite(self) -> bool:
        """Whether this is a natural number, which int then gives."""
        return _core.is_finite(self)

    def _combine(self, operation: Callable[[Ordinal, Ordinal], Any], other: Any, reflected: bool = False) -> Any:
        if not isinstance(other, Ordinal) and not is_integer(other):
            return NotImplemented
        return operation(Ordinal(other), self) if reflected else operation(self, Ordinal(other))

    def __add__(self, other: Ordinal | SupportsIndex) -> Any:
        return self._combine(_core.add, other)

    def __radd__(self, other: SupportsIndex) -> Any:
        return self._combine(_core.add, other, reflected=True)

    def __mul__(self, other: Ordinal | SupportsIndex) -> Any:
        return self._combine(_core.multiply, other)

    def __rmul__(self, other: SupportsIndex) -> Any:
        return self._combine(_core.multiply, other, reflected=True)

    def __pow__(self, other: Ordinal | SupportsIndex) -> Any:
        return self._combine(_core.ordinal_power, other)

    def __rpow__(self, other: SupportsIndex) -> Any:
        return self._combine(_core.ordinal_power, other, reflected=True)

    def __eq__(self, other: object) -> Any:
        if is_integer(other):
            return self.is_finite() and int(self) == as_integer(other)
        return self._combine(_core.equal, other)

    def __lt__(self, other: Ordinal | SupportsIndex) -> Any:
        return self._combine(_core.less, other)

    def __hash__(self) -> int:
        return hash(int(self)) if self.is_finite() else _core.hash(self)

    def __bool__(self) -> bool:
        return not self.is_zero()

    def __int__(self) -> int:
        value: int = _core.label(self)
        return value

    def __str__(self) -> str:
        return _core.to_string(self)

    def __repr__(self) -> str:
        return f"Ordinal({str(self)!r})"

    def _latex_(self) -> str:
        def term(exponent: Ordinal, coefficient: int) -> str:
            factor = _core.format_label(coefficient, False)
            if not exponent:
                return factor
            power = r"\omega" if exponent == 1 else rf"\omega^{{{exponent._latex_()}}}"
            return power if coefficient == 1 else rf"{power} \cdot {factor}"

        return " + ".join(term(*pair) for pair in self.terms()) or "0"

    def __reduce__(self) -> tuple[Any, ...]:
        return Ordinal, (str(self),)


@functools.total_ordering
class TransfiniteNimber(FieldValue, Arithmetic):
    """One of the nimbers below w^w^w, which form the algebraic closure of GF(2).

    It is made from its label, as Ordinal is, or from a Nimber or an element of an OrdinalField. A Nimber mixes with it.
    """

    def __new__(cls, label: Ordinal | str | Entry = 0) -> TransfiniteNimber:
        if isinstance(label, TransfiniteNimber):
            return label
        return _core.transfinite(label if isinstance(label, Element) else Ordinal(label))

    @staticmethod
    def omega() -> TransfiniteNimber:
        """The least infinite nimber, a cube root of 2."""
        return TransfiniteNimber("w")

    @staticmethod
    def parse(text: str) -> TransfiniteNimber:
        """Reads a label as Ordinal.parse does."""
        return TransfiniteNimber(Ordinal.parse(text))

    @property
    def label(self) -> Ordinal:
        """The ordinal that names this nimber."""
        label: Ordinal = _core.label(self)
        return label

    def is_finite(self) -> bool:
        """Whether the label is a natural number, which int then gives."""
        return _core.is_finite(self)

    def _operand(self, other: object) -> Any:
        return TransfiniteNimber(other) if isinstance(other, Element | TransfiniteNimber) else None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Element):
            return self.is_finite() and Nimber(int(self)) == other
        return _core.equal(self, other) if isinstance(other, TransfiniteNimber) else incomparable(other)

    def __lt__(self, other: TransfiniteNimber | Nimber) -> bool:
        return (
            _core.less(self, self._operand(other)) if isinstance(other, TransfiniteNimber | Nimber) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(Nimber(int(self))) if self.is_finite() else _core.hash(self)

    def __bool__(self) -> bool:
        return not _core.is_zero(self)

    def __int__(self) -> int:
        return int(self.label)

    def __str__(self) -> str:
        return _core.to_string(self)

    def __repr__(self) -> str:
        return f"TransfiniteNimber({str(self.label)!r})"

    def _latex_(self) -> str:
        return rf"{{\ast}}{self}" if self.is_finite() else rf"\left[{self.label._latex_()}\right]"

    def __reduce__(self) -> tuple[Any, ...]:
        return TransfiniteNimber, (str(self.label),)


def transfinite_roots(f: Polynomial, *, progress: Watcher = None) -> list[TransfiniteNimber]:
    """Every root of a polynomial over a binary field, ascending. Its coefficients go by the standard embedding."""
    return _core.transfinite_roots(f, progress)


def kappa(h: SupportsIndex, *, progress: Watcher = None) -> TransfiniteNimber:
    """The least ordinal whose degree is a multiple of h."""
    return _core.kappa(h, progress)


def alpha(p: SupportsIndex, *, progress: Watcher = None) -> TransfiniteNimber:
    """kappa(p) ** p, for an odd prime p: the least ordinal below kappa(p) that has no p-th root below it."""
    return _core.alpha(p, progress)


class AlphaCertificate(SimpleNamespace):
    """How alpha(p) comes about: it is the ordinary sum of kappa(f) and the excess, where f is the order of 2 modulo p.

    The witness is that of `nimber alpha --json`, by which two programs can be compared.
    """

    p: int
    f: int
    excess: int
    alpha: TransfiniteNimber
    degree: int
    witness: int | None


def alpha_certificate(p: SupportsIndex, *, progress: Watcher = None) -> AlphaCertificate:
    """alpha(p), with how it comes about."""
    return _core.alpha_certificate(p, progress)
