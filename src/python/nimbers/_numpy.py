"""Arrays to and from NumPy, and what NumPy's functions may do with them. It is imported when first needed."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core, limits
from ._arrays import FieldArray
from ._elements import Element, OverField, point_in
from ._errors import DomainError, LimitExceeded, WrongType, as_our_errors

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from . import Field

# The method of the left operand, and that of the right, for each ufunc that means something in a field.
_UFUNCS = {
    "add": ("__add__", "__radd__"),
    "subtract": ("__sub__", "__rsub__"),
    "multiply": ("__mul__", "__rmul__"),
    "divide": ("__truediv__", "__rtruediv__"),
    "equal": ("__eq__", "__eq__"),
    "not_equal": ("__ne__", "__ne__"),
    "power": ("__pow__", None),
    "matmul": ("dot", None),
    "negative": ("__neg__", None),
    "positive": ("__pos__", None),
    "reciprocal": ("inverse", None),
    "square": ("square", None),
}
_METHODS: dict[object, Callable[..., Any]] = {np.sum: FieldArray.sum, np.dot: FieldArray.dot}
_REARRANGING: set[object] = {np.broadcast_to, np.copy, np.delete, np.diagonal, np.expand_dims, np.flip, np.moveaxis}
_REARRANGING |= {np.ravel, np.repeat, np.reshape, np.roll, np.sort, np.squeeze, np.swapaxes, np.take, np.tile}
_REARRANGING |= {np.transpose, np.unique}
_JOINING: set[object] = {np.column_stack, np.concatenate, np.hstack, np.stack, np.vstack}
_ASKING: set[object] = {np.all, np.any, np.argsort, np.array_equal, np.count_nonzero, np.flatnonzero, np.ndim}
_ASKING |= {np.nonzero, np.shape, np.size}


def packed_labels(field: Field, entries: Any) -> FieldArray:
    if np.any(getattr(entries, "mask", None) if isinstance(entries, np.ndarray) else None):
        raise DomainError("a masked entry has no label\nfill it first, as in labels.filled(0)")
    labels = np.asarray(entries)
    if labels.size > limits.array_bytes:  # A broadcast view takes no memory until it is copied below.
        raise LimitExceeded(
            f"{labels.size} elements are past the limit of {limits.array_bytes >> 20} MiB for one array"
        )
    if labels.dtype == object or labels.size == 0:
        return _core.array(field, labels.ravel().tolist())._with_shape(labels.shape)
    if labels.dtype.kind not in "iub":
        raise WrongType(f"labels are integers, and this array holds {labels.dtype}")
    if labels.dtype.kind == "i" and (least := labels.min()) < 0:
        field(least)  # Raises the error that any negative label does.
    words = np.require(labels, labels.dtype.newbyteorder("="), ["C", "ALIGNED"])
    return _core.array_from_buffer(field, words)._with_shape(labels.shape)


def narrowest(labels: list[Any]) -> NDArray[Any]:
    """Natural numbers in the smallest unsigned type that holds them, and anything else as objects."""
    fits = None not in labels and min(labels, default=0) >= 0
    return np.array(labels, np.min_scalar_type(max(labels, default=0)) if fits else object)


def labels_of(array: FieldArray) -> NDArray[Any]:
    field = array.field
    if _core.words_per_label(array) > 1:
        labels = np.array(_core.labels(array), object) if field.is_finite() else narrowest(_core.labels(array))
    else:
        labels = np.empty(array.size, np.min_scalar_type(field.size - 1) if field.is_finite() else np.uint64)
        _core.array_to_buffer(array, labels)
        if not field.is_finite():
            labels = labels.astype(np.min_scalar_type(labels.max(initial=0)), copy=False)
    return labels.reshape(array.shape)


def as_requested(labels: NDArray[Any], dtype: DTypeLike | None, copy: bool | None) -> NDArray[Any]:
    """The result of __array__."""
    if copy is False:
        raise DomainError("the labels are computed when they are asked for, so they are always a copy")
    if dtype is None:
        return labels
    with as_our_errors():
        if np.dtype(dtype).kind in "iu" and int(labels.max(initial=0)) > np.iinfo(np.dtype(dtype).name).max:
            raise DomainError(f"these labels do not all fit in {np.dtype(dtype)}")
        return labels.astype(dtype, copy=False)


def reshaped(size: int, shape: tuple[Any, ...]) -> tuple[int, ...]:
    with as_our_errors():
        return tuple(np.empty(size, "V0").reshape(*shape).shape)  # Items of no bytes take no memory.


def broadcast(left: FieldArray, right: FieldArray) -> tuple[FieldArray, FieldArray]:
    try:
        shape = np.broadcast_shapes(left.shape, right.shape)
    except ValueError:
        raise DomainError(f"arrays of the shapes {left.shape} and {right.shape} do not broadcast") from None

    def spread(array: FieldArray) -> FieldArray:
        return array if array.shape == shape else packed_labels(array.field, np.broadcast_to(labels_of(array), shape))

    return spread(left), spread(right)


def refusal(name: str) -> WrongType:
    return WrongType(
        f"this use of NumPy's {name} would treat labels as integers\n"
        "use the operators and methods of nimbers, or np.asarray(...) if integers are meant"
    )


def apply_ufunc(name: str, method: str, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    if name in _UFUNCS and method == "__call__" and not options:
        forward, reflected = _UFUNCS[name]
        if isinstance(inputs[0], FieldArray):
            return getattr(inputs[0], forward)(*inputs[1:])
        if reflected:
            return getattr(inputs[1], reflected)(inputs[0])
    raise refusal(name)


def common_field(values: Sequence[Any]) -> Field:
    """Where these arrays and elements meet, as they would as operands."""
    field = next((value for value in values if isinstance(value, OverField)), values[0]).field
    zeros = [(point_in(field, value) if isinstance(value, Element) else value).field.zero() for value in values]
    common: Field = functools.reduce(operator.add, zeros).field
    return common


def chosen(condition: Any, *choices: Any) -> FieldArray:
    """np.where, with arrays or elements to choose from."""
    if len(choices) != 2 or not all(isinstance(choice, FieldArray | Element) for choice in choices):
        raise refusal("where")
    field = common_field(choices)
    labels = [labels_of(c if isinstance(c, FieldArray) else field.array([c]).reshape(())) for c in choices]
    return packed_labels(field, np.where(np.asarray(condition), *labels))


@as_our_errors()
def apply_function(function: Callable[..., Any], arguments: Sequence[Any], options: dict[str, Any]) -> Any:
    def unwrapped(value: Any) -> Any:
        return np.asarray(value) if isinstance(value, OverField) else value

    if not arguments or options.keys() & {"out", "dtype"} or any(isinstance(v, OverField) for v in options.values()):
        raise refusal(function.__name__)
    first, *rest = arguments
    if function in _ASKING:
        if function is np.array_equal and all(isinstance(value, OverField) for value in arguments[:2]):
            common_field(arguments[:2])  # Equal labels in unrelated fields are not equal elements.
        return function(*map(unwrapped, arguments), **options)
    if function is np.where:
        return chosen(*arguments)
    if function in _METHODS and isinstance(first, FieldArray):
        return _METHODS[function](*arguments, **options)
    if function in _REARRANGING and isinstance(first, FieldArray):
        result = function(labels_of(first), *rest, **options)
        return (first._relabelled(result[0]), *result[1:]) if isinstance(result, tuple) else first._relabelled(result)
    if function in _JOINING and all(isinstance(part, FieldArray) for part in first):
        return packed_labels(common_field(first), function([labels_of(part) for part in first], *rest, **options))
    raise refusal(function.__name__)
