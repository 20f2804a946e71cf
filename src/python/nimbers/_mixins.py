"""What the classes have in common: copying, comparing, showing in a notebook, and operators."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Self

from . import _core

verifying = ContextVar("verifying", default=False)


def incomparable(other: object) -> Any:
    """What == gives for a value of another kind. An identity's function may not ask: x != 0 would be "proved"."""
    if verifying.get():
        _core.refuse_number(other)
    return NotImplemented


class Immutable:
    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Typeset:
    """A formula for Jupyter and Sage."""

    __slots__ = ()

    def _latex_(self) -> str:
        raise NotImplementedError

    def _repr_latex_(self) -> str | None:
        formula = self._latex_()
        return f"${formula}$" if len(formula) <= 10_000 else None  # A longer one would stall the browser.


class Arithmetic(_core.Value):
    """Operators, for a class that says which operands it takes."""

    __array_ufunc__: Any = None  # NumPy's operators give way to these.

    @property
    def _data(self) -> Self:
        """What NumPy's masked arrays compute with. Without it they would take the labels as integers."""
        return self

    def _operand(self, other: object) -> Any:
        """The operand as the library takes it, or None if it is of another kind."""
        raise NotImplementedError

    def _apply(self, operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        return operation(left, right)

    def _combine(self, operation: Callable[[Any, Any], Any], other: object, reflected: bool = False) -> Self:
        operand = self._operand(other)
        result: Self
        if operand is None:
            _core.refuse_number(other)
            result = NotImplemented
        else:
            result = self._apply(operation, operand, self) if reflected else self._apply(operation, self, operand)
        return result

    def __add__(self, other: Self | _core.Scalar) -> Self:
        return self._combine(_core.add, other)

    def __radd__(self, other: _core.Scalar) -> Self:
        return self._combine(_core.add, other, reflected=True)

    def __sub__(self, other: Self | _core.Scalar) -> Self:
        return self._combine(_core.subtract, other)

    def __rsub__(self, other: _core.Scalar) -> Self:
        return self._combine(_core.subtract, other, reflected=True)

    def __mul__(self, other: Self | _core.Scalar) -> Self:
        return self._combine(_core.multiply, other)

    def __rmul__(self, other: _core.Scalar) -> Self:
        return self._combine(_core.multiply, other, reflected=True)

    def __truediv__(self, other: Self | _core.Scalar) -> Self:
        return self._combine(_core.quotient, other)

    def __rtruediv__(self, other: _core.Scalar) -> Self:
        return self._combine(_core.quotient, other, reflected=True)

    def __neg__(self) -> Self:
        return _core.negative(self)

    def __pos__(self) -> Self:
        return self.__copy__()

    def __copy__(self) -> Self:
        return _core.share(type(self), self)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()
