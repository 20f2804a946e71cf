"""The functions on elements, and those that several kinds of value share. Most are also methods."""

from __future__ import annotations

from collections.abc import Iterable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, cast

from . import _core
from ._arguments import Subfield, Watcher, as_subfield

if TYPE_CHECKING:
    from . import Element, Field, FieldArray, Matrix, Polynomial

T = TypeVar("T", bound=_core.Scalar | _core.Value)


def shaped_like(a: object, result: T) -> T:
    """The library's arrays are flat, so a result is given the shape of its operand."""
    if (shape := getattr(a, "_shape", None)) is not None:
        vars(result)["_shape"] = shape
    return result


def field_of(a: Element | FieldArray | Polynomial | Matrix) -> Field:
    """The field that made this value; for a Nimber, Tower(2)."""
    return _core.field_of(a)


def inverse(a: T, *, progress: Watcher = None) -> T:
    """The inverse of a value, of each element of an array, of a matrix or of an isomorphism."""
    return shaped_like(a, _core.inverse(a, progress))


def square(a: T) -> T:
    """a * a, which for long nimbers is much cheaper than a product."""
    return shaped_like(a, _core.square(a))


def pow(a: T, exponent: SupportsIndex, *, progress: Watcher = None) -> T:
    """a ** exponent, for any integer; 0 ** 0 is 1."""
    return shaped_like(a, _core.pow(a, exponent, progress))


def frobenius(a: T, steps: SupportsIndex = 1) -> T:
    """a ** (p ** steps), for any integer."""
    return shaped_like(a, _core.frobenius(a, steps))


def times(count: SupportsIndex, a: T) -> T:
    """a + a + ... + a, count times, for any integer."""
    from . import Matrix, Polynomial

    if isinstance(a, Matrix | Polynomial):
        return cast(T, a * a.field.from_integer(count))
    return shaped_like(a, _core.times(a, count))


def sqrt(a: T, *, progress: Watcher = None) -> T:
    """The square root with the least label. Raises DomainError if the field has none."""
    return _core.sqrt(a, progress)


def try_sqrt(a: T, *, progress: Watcher = None) -> T | None:
    """The square root with the least label, or None if the field has none."""
    return _core.try_sqrt(a, progress)


def trace(a: Element | FieldArray | Matrix, subfield: Subfield | None = None) -> Any:
    """The sum of the conjugates over a subfield, or of the diagonal of a matrix.

    The subfield is a field, its name or its degree, and by default the prime field.
    """
    return shaped_like(a, _core.trace(a) if subfield is None else _core.trace(a, as_subfield(subfield)))


def norm(a: T, subfield: Subfield = 1) -> T:
    """The product of the conjugates over a subfield, which is given as for trace."""
    return shaped_like(a, _core.norm(a, as_subfield(subfield)))


def degree(a: T) -> int:
    """The degree of the least field that holds a value, or the degree of a polynomial."""
    return _core.degree(a)


def conjugates(a: T, *, progress: Watcher = None) -> list[T]:
    """a, a ** p, a ** (p ** 2) and so on, degree(a) in all."""
    return _core.conjugates(a, progress)


def minimal_polynomial(a: T, subfield: Subfield | None = None, *, progress: Watcher = None) -> Polynomial:
    """The monic polynomial of least degree that is zero at a value or a matrix.

    For a value, its coefficients lie in the subfield, which is given as for trace.
    """
    if subfield is None:
        return _core.minimal_polynomial(a, progress)
    return _core.minimal_polynomial(a, as_subfield(subfield), progress)


def order(a: T, *, progress: Watcher = None) -> int:
    """The least positive n with a ** n == 1."""
    return _core.order(a, progress)


def is_primitive(a: Element | Polynomial, *, progress: Watcher = None) -> bool:
    """Whether an element generates the units of its field, or a polynomial is irreducible with such roots."""
    return _core.is_primitive(a, progress)


def log(x: T, base: T, *, progress: Watcher = None) -> int | None:
    """The least natural number n with base ** n == x, or None if there is none."""
    return _core.log(x, base, progress)


def roots(a: T, k: SupportsIndex | None = None, *, progress: Watcher = None) -> list[Any]:
    """The distinct roots of a polynomial, or with k the k-th roots of a value, by label."""
    return _core.roots(a, progress) if k is None else _core.roots(a, k, progress)


def solve_quadratic(a: T) -> list[T]:
    """Every x with x ** 2 + x == a, by label."""
    return _core.solve_quadratic(a)


def compose(f: T, g: T, *, progress: Watcher = None) -> T:
    """The polynomial or the embedding that sends x to f(g(x))."""
    return _core.compose(f, g, progress)


def mex(values: Iterable[Any]) -> Any:
    """The value with the least label that is not among these, in the field where they meet."""
    from ._ordinals import TransfiniteNimber

    values = list(values)
    if any(isinstance(a, TransfiniteNimber) for a in values):
        return _core.transfinite_mex(_core.transfinite(a) if isinstance(a, _core.Scalar) else a for a in values)
    return _core.mex(values)


def coordinates(
    a: Element, basis: Iterable[Element], subfield: Subfield = 1, *, progress: Watcher = None
) -> list[Element]:
    """The c[i] in the subfield for which a is the sum of c[i] * basis[i]."""
    return _core.coordinates(a, basis, as_subfield(subfield), progress)


def dual_basis(basis: Iterable[Element], subfield: Subfield = 1, *, progress: Watcher = None) -> list[Element]:
    """The basis for which trace(basis[i] * dual[j], subfield) is 1 if i == j, and otherwise 0."""
    return _core.dual_basis(basis, as_subfield(subfield), progress)


def is_normal(a: Element, subfield: Subfield = 1, *, progress: Watcher = None) -> bool:
    """Whether the conjugates of an element over the subfield are a basis of its field."""
    return _core.is_normal(a, as_subfield(subfield), progress)


class AdditiveRoots(SimpleNamespace):
    """The solutions of an additive equation: the least root, plus each combination of a basis over the prime field."""

    root: Element
    basis: list[Element]

    def count(self) -> int:
        """How many there are."""
        return _core.count_roots(self.root, self.basis)

    def all(self) -> list[Element]:
        """Every one, by label."""
        return _core.all_roots(self.root, self.basis)


def solve_additive(
    coefficients: Iterable[Element], value: Element, *, progress: Watcher = None
) -> AdditiveRoots | None:
    """Every x with c[0] * x + c[1] * x ** p + c[2] * x ** (p ** 2) + ... == value, or None if there is none."""
    found = _core.solve_additive(coefficients, value, progress)
    return AdditiveRoots(root=found[0], basis=found[1]) if found else None
