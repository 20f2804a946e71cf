"""Polynomials in one variable."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from . import _core, _functions
from ._arguments import Entry, FieldLike, Watcher, as_field, is_list, stored_name
from ._arrays import FieldArray
from ._elements import Element, FieldValue, OverField, point_in
from ._errors import DomainError
from ._mixins import Typeset, incomparable
from ._ordinals import TransfiniteNimber

if TYPE_CHECKING:
    from . import Field


class Division(NamedTuple):
    """f == quotient * g + remainder, with the remainder of lower degree than g."""

    quotient: Polynomial
    remainder: Polynomial


class Bezout(NamedTuple):
    """gcd == s * f + t * g."""

    gcd: Polynomial
    s: Polynomial
    t: Polynomial


class Factor(NamedTuple):
    """A monic irreducible factor, and how often it divides."""

    polynomial: Polynomial
    multiplicity: int


def parse_polynomial(text: str, field: FieldLike, *, progress: Watcher = None) -> Polynomial:
    """The polynomial in one letter that an expression stands for, such as "(x + 1)^3 + sqrt(2)*x"."""
    return _core.parse_polynomial(text, as_field(field), progress)


def divide(f: Polynomial, g: Polynomial) -> Division:
    """The quotient and the remainder, as divmod gives them."""
    return _core.divide(f, g)


def monic(f: Polynomial) -> Polynomial:
    """f divided by its leading coefficient; zero stays zero."""
    return _core.monic(f)


def derivative(f: Polynomial) -> Polynomial:
    """The formal derivative."""
    return _core.derivative(f)


def gcd(f: Polynomial, g: Polynomial, *, progress: Watcher = None) -> Polynomial:
    """The monic greatest common divisor."""
    return _core.gcd(f, g, progress)


def extended_gcd(f: Polynomial, g: Polynomial, *, progress: Watcher = None) -> Bezout:
    """The gcd, with the s and t of least degree that Euclid's algorithm gives."""
    return _core.extended_gcd(f, g, progress)


def pow_mod(f: Polynomial, exponent: SupportsIndex, modulus: Polynomial, *, progress: Watcher = None) -> Polynomial:
    """f ** exponent modulo another polynomial, for any integer."""
    return _core.pow_mod(f, exponent, modulus, progress)


def resultant(f: Polynomial, g: Polynomial, *, progress: Watcher = None) -> Element:
    """The determinant of Sylvester's matrix."""
    return _core.resultant(f, g, progress)


def discriminant(f: Polynomial, *, progress: Watcher = None) -> Element:
    """The discriminant, which is 0 if f has a repeated root or is a constant."""
    return _core.discriminant(f, progress)


def factor(f: Polynomial, *, progress: Watcher = None) -> list[Factor]:
    """The irreducible factors in order, whose product is monic(f)."""
    return _core.factor(f, progress)


def is_irreducible(f: Polynomial, *, progress: Watcher = None) -> bool:
    """Whether f has positive degree and no proper factor."""
    return _core.is_irreducible(f, progress)


def interpolate(points: Iterable[Element], values: Iterable[Element]) -> Polynomial:
    """The polynomial of least degree that takes these values at these points."""
    return _core.interpolate(points, values)


def berlekamp_massey(sequence: Iterable[Element], *, progress: Watcher = None) -> Polynomial:
    """A monic f of least degree n with f[0] * s[i] + ... + f[n] * s[i + n] == 0 all along the sequence."""
    return _core.berlekamp_massey(sequence, progress)


@functools.total_ordering
class Polynomial(Typeset, OverField):
    """A polynomial over a field: from its coefficients, lowest first, or from text such as "x^2 + x + 8".

    //, % and divmod divide, and pow(f, n, g) is a power modulo g. Polynomials sort by degree, and then by their
    coefficients from the highest down. A constant is equal to its coefficient.
    """

    def __new__(cls, field: FieldLike, coefficients: Iterable[Entry] | str = ()) -> Polynomial:
        if isinstance(coefficients, str):
            return parse_polynomial(coefficients, field)
        array = FieldArray(field, coefficients)
        if array.ndim != 1:
            raise DomainError(f"the coefficients of a polynomial are one list, not an array of shape {array.shape}")
        return _core.polynomial(array)

    @staticmethod
    def x(field: FieldLike) -> Polynomial:
        """The variable."""
        return Polynomial(field, [0, 1])

    @staticmethod
    def monomial(coefficient: Element, degree: SupportsIndex = 0) -> Polynomial:
        """coefficient * x ** degree, over the field of the coefficient."""
        return _core.monomial(coefficient, degree)

    @staticmethod
    def from_roots(field: FieldLike, roots: Iterable[Entry]) -> Polynomial:
        """The product of x - root over all the roots."""
        return _core.from_roots(as_field(field), FieldArray(field, roots))

    def is_zero(self) -> bool:
        """Whether this is 0, whose degree is -1."""
        return self.degree() < 0

    def coefficient(self, power: SupportsIndex) -> Element:
        """The coefficient of x ** power, which is zero above the degree."""
        return _core.entry(self, power)

    def leading_coefficient(self) -> Element:
        """The coefficient of the highest power; zero for zero."""
        return self.coefficient(max(self.degree(), 0))

    def coefficients(self) -> list[Element]:
        """Lowest first, up to the degree."""
        return _core.coefficients(self)

    def over(self, field: FieldLike) -> Polynomial:
        """The same polynomial over a field that mixes with its own."""
        return _core.over(self, as_field(field))

    degree = _functions.degree
    pow = _functions.pow
    compose = _functions.compose
    roots = _functions.roots
    is_primitive = _functions.is_primitive
    divide = divide
    monic = monic
    derivative = derivative
    gcd = gcd
    extended_gcd = extended_gcd
    pow_mod = pow_mod
    resultant = resultant
    discriminant = discriminant
    factor = factor
    is_irreducible = is_irreducible

    def __call__(self, point: Entry | TransfiniteNimber | Iterable[Entry]) -> Any:
        """The value at a point, the array of those at an array, or the list of those at a list."""
        if isinstance(point, TransfiniteNimber):
            return _core.apply(self, point)
        return applied(self, self.field, point)

    def __divmod__(self, other: Polynomial) -> Division:
        return divide(self, other)

    def __floordiv__(self, other: Polynomial) -> Polynomial:
        return divide(self, other).quotient

    def __mod__(self, other: Polynomial) -> Polynomial:
        return divide(self, other).remainder

    def __pow__(self, exponent: SupportsIndex, modulus: Polynomial | None = None) -> Polynomial:
        return self.pow(exponent) if modulus is None else pow_mod(self, exponent, modulus)

    def __bool__(self) -> bool:
        return not self.is_zero()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FieldValue):
            return self.degree() <= 0 and self.coefficient(0) == other
        return _core.equal(self, other) if isinstance(other, Polynomial) else incomparable(other)

    def __lt__(self, other: Polynomial) -> bool:
        return _core.less(self, other) if isinstance(other, Polynomial) else NotImplemented

    def __hash__(self) -> int:
        return _core.hash(self) if self.degree() > 0 else hash(self.coefficient(0))

    def __str__(self) -> str:
        return _core.to_string(self)

    def __repr__(self) -> str:
        return f"Polynomial({self.field.name!r}, {str(self)!r})"

    def _latex_(self) -> str:
        terms = str(self).replace("*", r"\,").split(" + ")
        return " + ".join(term.replace("^", "^{") + "}" if "^" in term else term for term in terms)

    def __reduce__(self) -> tuple[Any, ...]:
        return Polynomial, (stored_name(self.field), [a.label for a in self.coefficients()])


def applied(function: _core.Value, field: Field, argument: Any) -> Any:
    """A polynomial or an embedding at one point, an array or a list. Labels are those of the given field."""
    if isinstance(argument, FieldArray):
        return _functions.shaped_like(argument, _core.apply(function, argument))
    if not is_list(argument):
        return _core.apply(function, point_in(field, argument))
    if hasattr(argument, "dtype"):
        return applied(function, field, FieldArray(field, argument))
    return _core.apply_each(function, [point_in(field, a) for a in argument])
