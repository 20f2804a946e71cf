"""The maps between fields."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core, _functions
from ._arguments import Entry, FieldLike, Watcher, as_field
from ._elements import Element, point_in
from ._mixins import Immutable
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


def embed(source: FieldLike, target: FieldLike, *, progress: Watcher = None) -> Embedding:
    """The standard embedding, the same on every run and machine. Every triangle of standard embeddings commutes."""
    return _core.embed(as_field(source), as_field(target), progress)


def embeddings(source: FieldLike, target: FieldLike, *, progress: Watcher = None) -> list[Embedding]:
    """Every embedding: number k sends a to embed(source, target)(frobenius(a, k))."""
    return _core.embeddings(as_field(source), as_field(target), progress)
