"""Arrays of elements. The library keeps them flat and packed, and NumPy does whatever only moves labels about."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core, _functions
from ._arguments import FieldLike, as_field, is_integer, is_list, position, stored_name
from ._elements import Element, OverField
from ._errors import DomainError, OutOfRange, WrongType, as_our_errors

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray


def _flattened(entries: Any) -> tuple[list[Any], tuple[int, ...]]:
    """The entries of nested lists in order, and their shape."""
    items = entries.tolist() if hasattr(entries, "dtype") else list(entries)
    if not items or not is_list(items[0]):
        return items, (len(items),)
    parts = [_flattened(item) if is_list(item) else ([item], ()) for item in items]
    if len(shapes := {shape for _, shape in parts}) > 1:
        raise DomainError(f"the rows of an array must have one shape, not {' and '.join(map(str, sorted(shapes)))}")
    return [entry for part, _ in parts for entry in part], (len(items), *shapes.pop())


class FieldArray(OverField):
    """Elements of one field, of any shape, on which arithmetic runs at the speed of the field's kernels.

    Operators act element by element and broadcast as NumPy's do, and np.asarray gives the labels. Indexing is NumPy's
    too, but always gives a copy.
    """

    _shape: tuple[int, ...] | None = None  # As it comes from the library, an array has one dimension.

    def __new__(cls, field: FieldLike, entries: Iterable[Any] | ArrayLike) -> FieldArray:
        field = as_field(field)
        if isinstance(entries, FieldArray):
            return _core.over(entries, field)._with_shape(entries.shape)
        if hasattr(entries, "__array__") and not isinstance(entries, OverField):  # A matrix has more than labels.
            from ._numpy import packed_labels

            return packed_labels(field, entries)
        if not is_list(entries):
            raise WrongType(f"expected a list or an array, not a value of type {type(entries).__name__}")
        flat, shape = _flattened(entries)
        return _core.array(field, flat)._with_shape(shape)

    @staticmethod
    def zeros(field: FieldLike, size: SupportsIndex) -> FieldArray:
        """This many zeros."""
        return _core.zeros(as_field(field), size)

    @staticmethod
    def all(field: FieldLike) -> FieldArray:
        """Every element, by label."""
        return _core.all_elements(as_field(field))

    def _with_shape(self, shape: tuple[int, ...]) -> FieldArray:
        self._shape = shape
        return self

    @property
    def size(self) -> int:
        """The number of elements."""
        return _core.size(self)

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each dimension."""
        return (self.size,) if self._shape is None else self._shape

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self.shape)

    def reshape(self, *shape: Any) -> FieldArray:
        """A copy with another shape, which is given as to NumPy."""
        from ._numpy import reshaped

        return self.copy()._with_shape(reshaped(self.size, shape))

    def copy(self) -> FieldArray:
        """An array that can be changed without changing this one."""
        return _core.share(FieldArray, self)._with_shape(self.shape)

    def tolist(self) -> Any:
        """The labels, in nested lists of Python's integers."""
        return _core.labels(self) if self.ndim == 1 else self.__array__().tolist()

    inverse = _functions.inverse
    square = _functions.square
    pow = _functions.pow
    frobenius = _functions.frobenius
    trace = _functions.trace
    norm = _functions.norm

    def sum(self, axis: int | None = None) -> Any:
        """The sum of all the elements, or the array of the sums along one axis."""
        if axis is not None:
            axis = position(axis, self.ndim)
        if axis is None or self.ndim == 1:
            return _core.sum(self)
        import numpy as np

        lines = self._relabelled(np.moveaxis(np.asarray(self), axis, -1))
        shape = lines.shape[:-1]
        sums = [_core.sum(line) for line in lines.reshape(math.prod(shape), self.shape[axis])]
        return _core.array(self.field, sums)._with_shape(shape)

    def dot(self, other: FieldArray) -> Element:
        """The sum of self[i] * other[i], for arrays of one dimension."""
        if isinstance(other, FieldArray) and (self.ndim, other.ndim) != (1, 1):
            raise DomainError("dot takes arrays of one dimension\nF.matrix(array) has the product of matrices")
        return _core.dot(self, other)

    __matmul__ = dot

    def _relabelled(self, labels: Any) -> Any:
        """The array or the element of this field with the labels that NumPy gave."""
        return FieldArray(self.field, labels) if is_list(labels) else self.field(labels)

    def _of_elements(self, entries: Any) -> FieldArray:
        """The array of these elements, among which a label is refused."""
        for entry in _flattened(entries)[0]:
            _core.refuse_number(entry)
        return FieldArray(self.field, entries)

    def _operand(self, other: object) -> Any:
        holds_objects = getattr(other, "dtype", None) == "object" and is_list(other)
        return self._of_elements(other) if holds_objects else super()._operand(other)

    def _apply(self, operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        if not isinstance(left, FieldArray) or not isinstance(right, FieldArray) or left.shape == right.shape:
            return operation(left, right)._with_shape(self.shape)
        from ._numpy import broadcast

        left, right = broadcast(left, right)
        return operation(left, right)._with_shape(left.shape)

    def __neg__(self) -> FieldArray:
        return _core.negative(self)._with_shape(self.shape)

    def __pow__(self, exponent: SupportsIndex) -> FieldArray:
        return self.pow(exponent)

    def __eq__(self, other: object) -> Any:
        operand = self._of_elements(other) if isinstance(other, list | tuple) else other
        difference = self._combine(_core.subtract, operand)
        return NotImplemented if difference is NotImplemented else difference.__array__() == 0

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        return NotImplemented if equal is NotImplemented else ~equal

    def __contains__(self, a: Element) -> bool:
        return bool((self - a).__array__().min(initial=1) == 0)

    def __bool__(self) -> bool:
        if self.size != 1:
            raise DomainError(f"an array of {self.size} elements is neither true nor false\nuse np.any or np.all")
        return bool(_core.entry(self, 0))

    def __len__(self) -> int:
        if not self.shape:
            raise WrongType("an array of no dimensions has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def _block(self, key: object) -> tuple[int, tuple[int, ...]] | None:
        """If a key is integers alone: where the block that it selects starts, and its shape."""
        indices: tuple[Any, ...] = key if isinstance(key, tuple) else (key,)
        if not all(is_integer(index) and not isinstance(index, bool) for index in indices):
            return None
        shape = self.shape
        if len(indices) > len(shape):
            raise OutOfRange(f"an array of shape {shape} does not take {len(indices)} indices")
        first = 0
        for index, length in zip(indices, shape, strict=False):
            first = first * length + position(index, length)
        rest = shape[len(indices) :]
        return first * math.prod(rest), rest

    def __getitem__(self, key: Any) -> Any:
        if block := self._block(key):
            first, shape = block
            if not shape:
                return _core.entry(self, first)
            return _core.slice(self, first, math.prod(shape), 1)._with_shape(shape)
        with as_our_errors():
            if isinstance(key, slice) and self.ndim == 1:
                chosen = range(self.size)[key]
                return _core.slice(self, chosen.start if chosen else 0, len(chosen), chosen.step)
            return self._relabelled(self.__array__()[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        if (block := self._block(key)) and not block[1]:
            _core.set_entry(self, block[0], self.field(value))
            return
        values = FieldArray(self.field, value if is_list(value) else [value]).__array__()
        labels = self.__array__()
        if not self.field.is_finite():
            labels = labels.astype(object)  # The values may be wider than any that the array has.
        with as_our_errors():
            labels[key] = values if is_list(value) else values.item()
        _core.assign(self, FieldArray(self.field, labels))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        from ._numpy import as_requested, labels_of

        return as_requested(labels_of(self), dtype, copy)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        from ._numpy import apply_ufunc

        return apply_ufunc(ufunc.__name__, method, inputs, options)

    def __array_function__(self, function: Any, types: object, arguments: Any, options: Any) -> Any:
        from ._numpy import apply_function

        return apply_function(function, arguments, options)

    def _text(self, separator: str, prefix: str) -> str:
        import numpy as np

        formats: Any = {"object": lambda label: _core.format_label(label, False)}
        return np.array2string(self.__array__(), separator=separator, prefix=prefix, formatter=formats)

    def __str__(self) -> str:
        return self._text(" ", "")

    def __repr__(self) -> str:
        prefix = f"FieldArray({self.field.name!r}, "
        return f"{prefix}{self._text(', ', prefix)})"

    def __copy__(self) -> FieldArray:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return FieldArray, (stored_name(self.field), _core.labels(self)), self.shape

    def __setstate__(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
