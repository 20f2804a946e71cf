"""Single elements. Their operators, order and hash are those of _core.Scalar."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from . import _core, _functions
from ._arguments import Entry, FieldLike, as_field, stored_name
from ._labels import format_label, parse_label
from ._mixins import Arithmetic, Immutable, Typeset

if TYPE_CHECKING:
    from . import Field


class FieldValue(Immutable, Typeset):
    """The methods that an element of any field has, the transfinite nimbers included."""

    __slots__ = ()

    inverse = _functions.inverse
    square = _functions.square
    sqrt = _functions.sqrt
    try_sqrt = _functions.try_sqrt
    pow = _functions.pow
    frobenius = _functions.frobenius
    degree = _functions.degree
    conjugates = _functions.conjugates
    minimal_polynomial = _functions.minimal_polynomial
    order = _functions.order
    log = _functions.log
    roots = _functions.roots
    solve_quadratic = _functions.solve_quadratic

    def is_zero(self) -> bool:
        """Whether this is 0."""
        return not self

    def __pow__(self, exponent: SupportsIndex) -> Self:
        return _core.pow(self, exponent, None)

    def __pos__(self) -> Self:
        return self


class Element(FieldValue, _core.Scalar):
    """An element of a field: Element(field, label) is field(label).

    Elements of two fields meet in the larger if that is built on the other, and otherwise raise FieldMismatch. They
    sort by label. A plain number is no operand, and is equal to no element.
    """

    __slots__ = ()

    def __new__(cls, field: FieldLike, label: Entry) -> Element:
        return _core.element(as_field(field), label)

    @property
    def label(self) -> int:
        """The natural number that names this element."""
        label: int = _core.label(self)
        return label

    @property
    def field(self) -> Field:
        """The field that made this element."""
        return _core.field_of(self)

    trace = _functions.trace
    norm = _functions.norm
    is_primitive = _functions.is_primitive
    is_normal = _functions.is_normal
    coordinates = _functions.coordinates

    def __int__(self) -> int:
        return self.label

    def __str__(self) -> str:
        return format_label(self.label)

    def __format__(self, spec: str) -> str:
        return format(self.label, spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"Element({self.field.name!r}, {self})"

    def _latex_(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Element, (stored_name(self.field), self.label)


class Nimber(Element):
    """One of Conway's nimbers, of any size: an element of the whole tower, Field("nim")."""

    __slots__ = ()

    def __new__(cls, label: Entry = 0) -> Nimber:
        return _core.nimber(label)

    @staticmethod
    def parse(text: str) -> Nimber:
        """Reads a label as parse_label does."""
        return Nimber(parse_label(text))

    def __repr__(self) -> str:
        return f"Nimber({self})"

    def _latex_(self) -> str:
        return rf"{{\ast}}{self}"


def point_in(field: Field, a: Any) -> Element:
    """An element as it is, except that a Nimber joins the field if that holds it; anything else as field(a)."""
    return a if isinstance(a, Element) and not (isinstance(a, Nimber) and a in field) else field(a)


class OverField(Arithmetic):
    """An array, a polynomial or a matrix, whose other operand is one of its kind or an element."""

    @property
    def field(self) -> Field:
        """The field of the entries or coefficients."""
        return _core.field_of(self)

    def _operand(self, other: object) -> Any:
        if isinstance(other, FieldValue):
            return point_in(self.field, other)
        return other if isinstance(other, type(self)) else None
