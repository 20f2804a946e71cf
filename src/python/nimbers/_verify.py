"""Deciding identities."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from . import _core
from ._arguments import FieldLike, Watcher, as_field
from ._errors import WrongType
from ._mixins import verifying

if TYPE_CHECKING:
    from . import Element, Field, Ordinal, TransfiniteNimber


class Counterexample(SimpleNamespace):
    """A point where the assumptions hold and both sides are defined, and the identity is false.

    left and right are the labels of the sides, or the integers that they give; a function that returns bool has none.
    """

    point: dict[str, Element | TransfiniteNimber]
    left: int | Ordinal | None
    right: int | Ordinal | None
    parameters: dict[str, int]


class Verification(SimpleNamespace):
    """A verdict and its grounds. It is true only if the identity is proved, and prints as `nimber verify` does."""

    verdict: Literal["proved", "refuted", "undecided"]
    method: str
    identity: str
    field: str
    assumptions: list[str]
    integers: bool
    where: list[str]
    counterexample: Counterexample | None
    reason: str
    tried: list[str]
    points: int
    error_exponent: int | None
    hint: str
    parameters: list[str]
    report: str

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return self.report

    def _repr_html_(self) -> str:
        from html import escape

        word, _, rest = self.report.partition(" ")
        colour = {"proved": "#2e8b57", "refuted": "#d0342c", "undecided": "#b8860b"}[self.verdict]
        return f'<pre><b style="color: {colour}">{escape(word)}</b> {escape(rest)}</pre>'


class Shard(SimpleNamespace):
    """What one part of an exhaustive search found. It can be pickled, and so sent between machines."""

    identity: str
    field: Field
    assumptions: list[str]
    integers: bool
    index: int
    count: int
    failure: int | None
    held: int
    left_out: int
    beyond_limit: int
    parameters: list[str]
    field_name: str


def _options(
    assumptions: str | Iterable[str] = (),
    parameters: str | Iterable[str] = (),
    integers: bool = False,
    exhaustive: bool = False,
    seed: SupportsIndex = 0,
) -> SimpleNamespace:
    return SimpleNamespace(
        assumptions=[assumptions] if isinstance(assumptions, str) else assumptions,
        parameters=[parameters] if isinstance(parameters, str) else parameters,
        integers=integers,
        exhaustive=exhaustive,
        seed=seed,
    )


def _arity(function: Callable[..., object]) -> int:
    from inspect import signature

    parameters = signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters)


def _sides(identity: Callable[..., Any], point: list[Element]) -> tuple[Any, ...]:
    token = verifying.set(True)
    try:
        result = identity(*point)
    finally:
        verifying.reset(token)
    if isinstance(result, bool) or (getattr(result, "dtype", None) == "bool" and result.ndim == 0):
        return (result,)
    if isinstance(result, tuple | list) and len(result) == 2:
        return tuple(result)
    raise WrongType(f"an identity's function returns its two sides or a bool, not {type(result).__name__}")


def verify(
    identity: str | Callable[..., bool | tuple[Element, Element]],
    field: FieldLike = "nim",
    *,
    assumptions: str | Iterable[str] = (),
    parameters: str | Iterable[str] = (),
    integers: bool = False,
    exhaustive: bool = False,
    seed: SupportsIndex = 0,
    progress: Watcher = None,
) -> Verification:
    """Decides "LEFT == RIGHT" or "LEFT != RIGHT" for all values of its variables in a field, a tower or "ordinals".

    assumptions are conditions such as "x != 0". parameters are integers to range over, as in "k=1..8", or "n" for every
    natural number; the name of the field may use them. With integers, a literal n is 1 + 1 + ... + 1. With exhaustive,
    every point is tried, however long it takes. seed fixes the random points.

    The identity may also be a function of one to eight elements that returns both sides, or whether they are equal. It
    is undefined where it raises a DomainError other than OutOfRange, and is proved only by trying every point. In it,
    comparing an element with a plain number raises WrongType.
    """
    options = _options(assumptions, parameters, integers, exhaustive, seed)
    if not callable(identity):
        return _core.verify(identity, field, options, progress)
    return _core.verify_function(
        lambda point: _sides(identity, point), _arity(identity), as_field(field), options, progress
    )


def verify_axioms(
    field: FieldLike, *, exhaustive: bool = False, seed: SupportsIndex = 0, progress: Watcher = None
) -> Verification:
    """Evaluates the laws of a field on its arithmetic. They are proved only if each was tried at every point."""
    return _core.verify_axioms(as_field(field), _options(exhaustive=exhaustive, seed=seed), progress)


def verify_definition(field: FieldLike, *, progress: Watcher = None) -> Verification:
    """Compares every sum and product of a field of nimbers, up to GF(256), with Conway's mex rules."""
    return _core.verify_definition(as_field(field), progress)


def search_shard(
    identity: str,
    field: FieldLike,
    index: SupportsIndex,
    count: SupportsIndex,
    *,
    assumptions: str | Iterable[str] = (),
    parameters: str | Iterable[str] = (),
    integers: bool = False,
    progress: Watcher = None,
) -> Shard:
    """Tries every point of one part of an exhaustive search; index is from 1 to count."""
    return _core.search_shard(identity, field, index, count, _options(assumptions, parameters, integers), progress)


def verify_shard(shard: Shard) -> Verification:
    """What one shard shows alone: a counterexample, or else nothing unless it is the only one."""
    return _core.verify_shard(shard)


def merge_shards(shards: Iterable[Shard]) -> Verification:
    """The verdict of the whole search, from all its shards in any order."""
    return _core.merge_shards(shards)
