"""Matrices, and linear algebra over any field."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core, _functions
from ._arguments import Entry, FieldLike, Watcher, as_field, is_list, position, stored_name
from ._arrays import FieldArray
from ._elements import Element, OverField, point_in
from ._errors import DomainError, WrongType
from ._mixins import Typeset, incomparable

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from . import Polynomial


def _right_side(a: Matrix, b: Matrix | Iterable[Entry]) -> Matrix | list[Element]:
    if isinstance(b, Matrix):
        return b
    if not isinstance(a, Matrix) or not is_list(b):
        raise WrongType(f"expected a matrix and a matrix or a column, not {type(a).__name__} and {type(b).__name__}")
    field = a.field
    return [point_in(field, entry) for entry in b]


def multiply(a: Matrix, b: Matrix | Iterable[Entry], *, progress: Watcher = None) -> Any:
    """The product with a matrix, or with a column, which gives a list."""
    return _core.matrix_product(a, _right_side(a, b), progress)


def solve(a: Matrix, b: Matrix | Iterable[Entry], *, progress: Watcher = None) -> Any:
    """The x with a * x == b whose free variables are zero, or None if there is none; b is a column or a matrix."""
    return _core.solve(a, _right_side(a, b), progress)


def transpose(a: Matrix) -> Matrix:
    """The matrix whose rows are the columns of this one."""
    return _core.transpose(a)


def rank(a: Matrix, *, progress: Watcher = None) -> int:
    """The number of independent rows."""
    return _core.rank(a, progress)


def determinant(a: Matrix, *, progress: Watcher = None) -> Element:
    """For a square matrix; 1 if it has no rows."""
    return _core.determinant(a, progress)


def reduced_echelon_form(a: Matrix, *, progress: Watcher = None) -> Matrix:
    """The reduced row echelon form, with its zero rows kept at the bottom."""
    return _core.reduced_echelon_form(a, progress)


def kernel(a: Matrix, *, progress: Watcher = None) -> list[list[Element]]:
    """A basis of the columns x with a * x == 0."""
    return _core.kernel(a, progress)


def characteristic_polynomial(a: Matrix, *, progress: Watcher = None) -> Polynomial:
    """The determinant of x - a."""
    return _core.characteristic_polynomial(a, progress)


class Matrix(Typeset, OverField):
    """A matrix over a field, from its rows: lists of labels or elements, or an array of two dimensions.

    Both * and @ are the product of matrices. a[row, column] is an entry, and np.asarray gives the labels.
    """

    def __new__(cls, field: FieldLike, rows: Iterable[Iterable[Entry]]) -> Matrix:
        entries = FieldArray(field, rows)
        if entries.shape == (0,):
            return _core.matrix(entries, 0, 0)
        if entries.ndim != 2:
            raise DomainError(f"a matrix is a list of rows, not an array of shape {entries.shape}")
        return _core.matrix(entries, *entries.shape)

    @staticmethod
    def zeros(field: FieldLike, rows: SupportsIndex, columns: SupportsIndex) -> Matrix:
        """The zero matrix of this shape."""
        return _core.matrix(FieldArray(field, []), rows, columns)

    @staticmethod
    def identity(field: FieldLike, size: SupportsIndex) -> Matrix:
        """The unit matrix of this side."""
        return _core.identity(as_field(field), size)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return _core.shape(self)

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self.shape[0]

    @property
    def columns(self) -> int:
        """The number of columns."""
        return self.shape[1]

    def row(self, row: SupportsIndex) -> list[Element]:
        """The entries of one row."""
        row = position(row, self.rows)
        return [_core.entry(self, row, column) for column in range(self.columns)]

    def column(self, column: SupportsIndex) -> list[Element]:
        """The entries of one column."""
        column = position(column, self.columns)
        return [_core.entry(self, row, column) for row in range(self.rows)]

    def _entries(self) -> FieldArray:
        return _core.matrix_entries(self)._with_shape(self.shape)

    def tolist(self) -> list[list[int]]:
        """The labels, row by row."""
        rows: list[list[int]] = self._entries().tolist()
        return rows

    inverse = _functions.inverse
    pow = _functions.pow
    trace = _functions.trace
    minimal_polynomial = _functions.minimal_polynomial
    multiply = multiply
    solve = solve
    transpose = transpose
    rank = rank
    determinant = determinant
    reduced_echelon_form = reduced_echelon_form
    kernel = kernel
    characteristic_polynomial = characteristic_polynomial

    def __mul__(self, other: Any) -> Any:
        return self @ other if isinstance(other, Iterable) else super().__mul__(other)

    def __matmul__(self, other: Matrix | Iterable[Element]) -> Any:
        if is_list(other) and not isinstance(other, Matrix):
            other = list(other)
            for entry in other:
                _core.refuse_number(entry)
        return multiply(self, other)

    def __pow__(self, exponent: SupportsIndex) -> Matrix:
        return self.pow(exponent)

    def __eq__(self, other: object) -> bool:
        return _core.equal(self, other) if isinstance(other, Matrix) else incomparable(other)

    def __bool__(self) -> bool:
        return self != Matrix.zeros(self.field, *self.shape)

    def _place(self, key: tuple[SupportsIndex, SupportsIndex]) -> tuple[int, int]:
        if not isinstance(key, tuple) or len(key) != 2:
            raise WrongType("an entry of a matrix is a[row, column]\na.row(i) and a.column(j) give lists")
        return position(key[0], self.rows), position(key[1], self.columns)

    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> Element:
        return _core.entry(self, *self._place(key))

    def __setitem__(self, key: tuple[SupportsIndex, SupportsIndex], value: Entry) -> None:
        _core.set_entry(self, *self._place(key), self.field(value))

    def __iter__(self) -> Iterator[list[Element]]:
        return map(self.row, range(self.rows))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self._entries().__array__(dtype, copy)

    __array_function__ = FieldArray.__array_function__

    def __str__(self) -> str:
        return str(self._entries())

    def __repr__(self) -> str:
        prefix = f"Matrix({self.field.name!r}, "
        return f"{prefix}{self._entries()._text(', ', prefix)})"

    def _latex_(self) -> str:
        rows = r" \\ ".join(" & ".join(map(str, row)) for row in self)
        return rf"\left(\begin{{array}}{{{'r' * self.columns}}} {rows} \end{{array}}\right)"

    def _repr_latex_(self) -> str | None:
        return super()._repr_latex_() if 0 < self.rows * self.columns <= 32 * 32 else None

    def __reduce__(self) -> tuple[Any, ...]:
        name = stored_name(self.field)
        return (Matrix, (name, self.tolist())) if self.rows else (Matrix.zeros, (name, 0, self.columns))
