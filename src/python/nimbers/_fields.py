"""Fields of each kind."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from . import _core
from ._arguments import Entry, FieldLike, Subfield, Watcher, as_field, as_subfield, stored_name
from ._arrays import FieldArray
from ._elements import Element, point_in
from ._errors import DomainError
from ._matrices import Matrix
from ._mixins import Immutable
from ._ordinals import TransfiniteNimber
from ._polynomials import Polynomial

if TYPE_CHECKING:
    from random import Random

    from numpy.typing import ArrayLike


def primitive_element(field: FieldLike, *, progress: Watcher = None) -> Element:
    """The primitive element with the least label."""
    return _core.primitive_element(as_field(field), progress)


def normal_element(field: FieldLike, subfield: Subfield = 1, *, progress: Watcher = None) -> Element:
    """The element with the least label whose conjugates over the subfield are a basis."""
    return _core.normal_element(as_field(field), as_subfield(subfield), progress)


def irreducible_polynomial(field: FieldLike, degree: SupportsIndex, *, progress: Watcher = None) -> Polynomial:
    """The first monic irreducible polynomial from x^degree + x on."""
    return _core.irreducible_polynomial(as_field(field), degree, progress)


def primitive_polynomial(field: FieldLike, degree: SupportsIndex, *, progress: Watcher = None) -> Polynomial:
    """The first primitive polynomial from x^degree + x on."""
    return _core.primitive_polynomial(as_field(field), degree, progress)


def parse_field(name: str) -> Field:
    """The same as Field(name)."""
    return Field(name)


class Field(Immutable, _core.Value):
    """A finite field or a whole tower, by its name: "nim", "ter", "GF(256)", "GF(3^5)", "aes", "poly(2, x^3+x+1)".

    The result is of the subclass that describes it. Fields that are built alike are equal.
    """

    def __new__(cls, name: FieldLike) -> Field:
        return name if isinstance(name, Field) else _core.parse_field(name)

    @property
    def name(self) -> str:
        """A name that Field reads back, unless this is built on a CustomField."""
        return _core.name(self)

    @property
    def characteristic(self) -> int:
        """The prime p."""
        return _core.characteristic(self)

    @property
    def degree(self) -> int:
        """The degree over the prime field. A whole tower raises DomainError."""
        return _core.field_degree(self)

    @property
    def size(self) -> int:
        """The number of elements. A whole tower raises DomainError."""
        return _core.size(self)

    def is_finite(self) -> bool:
        """False for a whole tower."""
        return _core.is_finite(self)

    def element(self, label: Entry) -> Element:
        """The element with this label, or the one that equals an element of a field that mixes with this one."""
        return _core.element(self, label)

    __call__ = element

    def contains(self, a: Element | TransfiniteNimber) -> bool:
        """Whether an element lies in this field."""
        _core.refuse_number(a)
        return _core.contains(self, a)

    __contains__ = contains

    def zero(self) -> Element:
        """The element with the label 0."""
        return self(0)

    def one(self) -> Element:
        """The element with the label 1."""
        return self(1)

    def from_integer(self, count: SupportsIndex) -> Element:
        """1 + 1 + ... + 1, count times, for any integer."""
        return _core.from_integer(self, count)

    def random(self, generator: Random | None = None) -> Element:
        """A uniform element, from a random.Random or else from the module random."""
        import random

        return self((generator or random).randrange(self.size))

    def array(self, entries: Iterable[Any] | ArrayLike) -> FieldArray:
        """The array of these labels or elements: a NumPy array of integers, or lists of any depth."""
        return FieldArray(self, entries)

    def polynomial(self, coefficients: Iterable[Entry] | str) -> Polynomial:
        """The polynomial with these coefficients, lowest first, or written as in "x^2 + x + 8"."""
        return Polynomial(self, coefficients)

    def matrix(self, rows: Iterable[Iterable[Entry]]) -> Matrix:
        """The matrix with these rows."""
        return Matrix(self, rows)

    primitive_element = primitive_element
    normal_element = normal_element
    irreducible_polynomial = irreducible_polynomial
    primitive_polynomial = primitive_polynomial

    def __iter__(self) -> Iterator[Element]:
        return map(self, range(self.size) if self.is_finite() else itertools.count())

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return _core.equal(self, other) if isinstance(other, Field) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Field({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, (stored_name(self),)


class TowerField(Field):
    """One level of a tower: the labels below p ** 2 ** level, a quadratic extension of the level below."""

    def __new__(cls, name: str) -> TowerField:
        if not isinstance(field := Field(name), TowerField):
            raise DomainError(f"{field} is no level of a tower")
        return field

    @property
    def level(self) -> int:
        """0 for the prime field."""
        return _core.level(self)

    def subfield(self) -> TowerField:
        """The level below."""
        return _core.subfield(self)

    def step(self) -> Element:
        """The element that this level adjoins to the one below; its label is the size of that one."""
        return _core.step(self)

    def split(self, a: Entry) -> tuple[Element, Element]:
        """The elements (low, high) of the level below with a == low + high * step()."""
        return _core.split(self, point_in(self, a))

    def join(self, low: Entry, high: Entry) -> Element:
        """low + high * step(), for elements of the level below."""
        return _core.join(self, point_in(self, low), point_in(self, high))

    def conjugate(self, a: Entry) -> Element:
        """The image under the automorphism that fixes the level below and nothing more."""
        return _core.conjugate(self, point_in(self, a))


class PrimeField(TowerField):
    """GF(p), which is level 0 of its tower."""

    def __new__(cls, p: SupportsIndex) -> Self:
        return _core.share(cls, _core.prime_field(p))


class NimField(TowerField):
    """Conway's nimbers below 2 ** 2 ** level: NimField(3) is GF(256)."""

    def __new__(cls, level: SupportsIndex) -> Self:
        return _core.share(cls, _core.nim_field(level))


class DigitField(TowerField):
    """The labels below p ** 2 ** level for an odd prime p: DigitField(3, 2) is GF(81), with ter-sum and ter-product."""

    def __new__(cls, p: SupportsIndex, level: SupportsIndex) -> Self:
        return _core.share(cls, _core.digit_field(p, level))


class FanPaarField(TowerField):
    """A level of the binary tower of Wiedemann, Fan and Paar, which Binius uses: FanPaarField(3) has 8 bits."""

    def __new__(cls, level: SupportsIndex) -> Self:
        return _core.share(cls, _core.fan_paar_field(level))


class Tower(Field):
    """All levels of the tower in base p at once: every natural number within the limits is a label."""

    def __new__(cls, p: SupportsIndex) -> Self:
        return _core.share(cls, _core.tower(p))

    @property
    def top_level(self) -> int:
        """The largest level whose labels are within the limit."""
        return _core.top_level(self)

    def level(self, level: SupportsIndex) -> TowerField:
        """One level."""
        return _core.tower_level(self, level)

    def smallest_level(self, a: Entry) -> TowerField:
        """The least level that holds an element."""
        return _core.smallest_level(self, point_in(self, a))


class ExtensionField(Field):
    """base[x] / (modulus), for an irreducible polynomial over any finite field.

    A label has the labels of the coefficients as its digits, in base base.size and lowest first.
    """

    def __new__(cls, modulus: Polynomial, *, progress: Watcher = None) -> Self:
        return _core.share(cls, _core.extension_field(modulus, progress))

    @property
    def base(self) -> Field:
        """The field of the coefficients, whose elements keep their labels here."""
        base: Field = _core.base(self)
        return base

    @property
    def modulus(self) -> Polynomial:
        """Monic, over the base."""
        return _core.modulus(self)

    def generator(self) -> Element:
        """The class of x, which need not be primitive."""
        return _core.generator(self)


class PolynomialField(ExtensionField):
    """GF(p)[x] / (modulus). The digits of a label in base p are the coefficients, lowest first."""

    def __new__(cls, modulus: Polynomial, *, progress: Watcher = None) -> Self:
        return _core.share(cls, _core.polynomial_field(modulus, progress))

    @classmethod
    def aes(cls) -> Self:
        """The bytes of AES: x^8 + x^4 + x^3 + x + 1."""
        return _core.share(cls, Field("aes"))

    @classmethod
    def ghash(cls) -> Self:
        """The field of GCM: x^128 + x^7 + x^2 + x + 1. A label is a block with its 128 bits reversed."""
        return _core.share(cls, Field("ghash"))

    @classmethod
    def conway(cls, p: SupportsIndex, degree: SupportsIndex) -> Self:
        """The field of the Conway polynomial of this degree, if the library has it."""
        return _core.share(cls, _core.conway_field(p, degree))


class CustomField(Field):
    """The field that product(a, b) makes of the labels below p ** degree, which add digit by digit; 1 is the unit.

    Raises DomainError, with an example, if the product is no field's. Two fields made from one function are unequal.
    """

    def __new__(cls, p: SupportsIndex, degree: SupportsIndex, product: Callable[[int, int], SupportsIndex]) -> Self:
        return _core.share(cls, _core.custom_field(p, degree, product))


class OrdinalField(Field):
    """The one GF(2 ** degree) inside the transfinite nimbers. The label i is that of its i-th least ordinal."""

    def __new__(cls, degree: SupportsIndex, *, progress: Watcher = None) -> Self:
        return _core.share(cls, _core.ordinal_field(degree, progress))

    def ordinal(self, a: Entry) -> TransfiniteNimber:
        """The nimber that an element of this field is; calling the field on that gives the element back."""
        return TransfiniteNimber(self(a))
