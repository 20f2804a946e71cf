"""The maps between fields."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core, _functions
from ._arguments import Entry, FieldLike, Watcher, as_field, names_ordinals
from ._elements import Element, point_in
from ._fields import OrdinalField
from ._mixins import Immutable
from ._ordinals import Ordinal, TransfiniteNimber
from ._polynomials import applied

if TYPE_CHECKING:
    from . import Field, Matrix


class Embedding(Immutable, _core.Value):
    """A map from one field into another that keeps sums, products and 1. embed and embeddings make them."""

    @property
    def source(self) -> Field:
        """The field that it maps from."""
        return _core.source(self)

    @property
    def target(self) -> Field:
        """The field that it maps into."""
        return _core.target(self)

    def is_isomorphism(self) -> bool:
        """Whether every element of the target is an image."""
        return _core.is_isomorphism(self)

    def __call__(self, a: Entry | Iterable[Entry]) -> Any:
        """The image of an element, of an array or of a list."""
        return applied(self, self.source, a)

    def preimage(self, image: Entry) -> Element | None:
        """The element of the source with this image, or None if there is none."""
        return _core.preimage(self, point_in(self.target, image))

    def matrix(self) -> Matrix:
        """The map over the prime field: column j holds the digits of the image of the label p ** j, lowest first."""
        return _core.embedding_matrix(self)

    inverse = _functions.inverse
    compose = _functions.compose

    def __eq__(self, other: object) -> bool:
        return _core.equal(self, other) if isinstance(other, Embedding) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.source, self.target))

    def __repr__(self) -> str:
        return f"<Embedding of {self.source} in {self.target}>"


class TransfiniteEmbedding(Immutable):
    """A map into the transfinite nimbers, as embed(source, "ordinals") gives. It goes by way of an OrdinalField."""

    target = "ordinals"

    def __init__(self, finite: Embedding) -> None:
        self._finite = finite

    @property
    def source(self) -> Field:
        """The field that it maps from."""
        return self._finite.source

    def __call__(self, a: Entry | Iterable[Entry]) -> Any:
        """The image of an element, or the list of those of an array or a list."""

        def ordinals(images: Any) -> Any:
            return TransfiniteNimber(images) if isinstance(images, Element) else list(map(ordinals, images))

        return ordinals(self._finite(a))

    def preimage(self, image: Ordinal | str | Entry) -> Element | None:
        """The element of the source with this image, or None if there is none."""
        image = TransfiniteNimber(image)
        return self._finite.preimage(image) if image in self._finite.target else None

    def __eq__(self, other: object) -> bool:
        return self._finite == other._finite if isinstance(other, TransfiniteEmbedding) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._finite)

    def __repr__(self) -> str:
        return f"<Embedding of {self.source} in ordinals>"


def _maps(function: Any, source: FieldLike, target: FieldLike, progress: Watcher) -> Any:
    """What _core.embed or _core.embeddings gives, for a target that may be "ordinals"."""
    source = as_field(source)
    if not names_ordinals(target):
        return function(source, as_field(target), progress)
    image = OrdinalField(source.degree, progress=progress) if _core.is_finite(source) else as_field("nim")
    found = function(source, image, progress)
    return list(map(TransfiniteEmbedding, found)) if isinstance(found, list) else TransfiniteEmbedding(found)


@overload
def embed(  # type: ignore[overload-overlap]
    source: FieldLike, target: Literal["ordinals"], *, progress: Watcher = None
) -> TransfiniteEmbedding: ...
@overload
def embed(source: FieldLike, target: FieldLike, *, progress: Watcher = None) -> Embedding: ...
def embed(source: FieldLike, target: FieldLike, *, progress: Watcher = None) -> Any:
    """The standard embedding, the same on every run and machine. Every triangle of standard embeddings commutes."""
    return _maps(_core.embed, source, target, progress)


def embeddings(source: FieldLike, target: FieldLike, *, progress: Watcher = None) -> list[Any]:
    """Every embedding: number k sends a to embed(source, target)(frobenius(a, k))."""
    return list(_maps(_core.embeddings, source, target, progress))
