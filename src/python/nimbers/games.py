"""Impartial games: who wins, and how. Unless a game says otherwise, the player who cannot move loses."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable, Hashable, Iterable
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, Self, SupportsIndex

from . import _core, limits
from ._arguments import Watcher
from ._elements import Nimber

__all__ = [
    "Advance",
    "Board",
    "Coin",
    "Domino",
    "Solution",
    "Solver",
    "Take",
    "Turn",
    "corners",
    "cram",
    "domineering",
    "hackenbush",
    "misere_nim",
    "nim",
    "northcott",
    "ternim",
]

_Numbers = Iterable[SupportsIndex]
_Pairs = Iterable[tuple[SupportsIndex, SupportsIndex]]


class Solution(SimpleNamespace):
    """What is known of a position.

    value is the nimber that it equals, if any. moves are winning moves for the player who starts, or None if finding
    one is past the budget; all_moves says whether they are known to be all.
    """

    value: Nimber | None
    winner: Literal["first", "second", "left", "right"]
    moves: list[Any] | None
    all_moves: bool


class Take(NamedTuple):
    """Take count from the heap with this index."""

    heap: int
    count: int  # type: ignore[assignment]


class Advance(NamedTuple):
    """Move one's own peg in the column with this index towards the other peg."""

    column: int
    steps: int


class Coin(NamedTuple):
    """A coin's place, counted from 0."""

    x: int
    y: int


class Turn(NamedTuple):
    """Turn the four corners of the rectangle between head and opposite, which is less in both coordinates."""

    head: Coin
    opposite: Coin


class Domino(NamedTuple):
    """Cover this cell of the board with this index, and the cell below it if vertical or else the one to its right."""

    board: int
    row: int
    column: int
    vertical: bool


def nim(heaps: _Numbers) -> Solution:
    """Nim: take any number from one heap. A move is a Take."""
    return _core.nim(heaps)


def misere_nim(heaps: _Numbers) -> Solution:
    """Nim in which whoever takes the last counter loses. There is no value."""
    return _core.misere_nim(heaps)


def ternim(
    heaps: _Numbers, base: SupportsIndex = 3, *, budget: SupportsIndex = limits.game_positions, progress: Watcher = None
) -> Solution:
    """Irie's saturated Nim, whose value is the digitwise sum in that base. A move is a list of Takes."""
    return _core.ternim(heaps, base, budget, progress)


def northcott(columns: _Pairs) -> Solution:
    """Northcott's game, given the places of the two pegs in each column. A move is an Advance."""
    return _core.northcott(columns)


def corners(heads: _Pairs, *, budget: SupportsIndex = limits.game_positions, progress: Watcher = None) -> Solution:
    """Turning Corners, given the places of the coins that show heads. A move is a Turn."""
    return _core.corners(heads, budget, progress)


def hackenbush(edges: _Pairs, *, budget: SupportsIndex = limits.game_positions, progress: Watcher = None) -> Solution:
    """Green Hackenbush, given the two ends of each edge; vertex 0 is the ground. A move is the index of an edge."""
    return _core.hackenbush(edges, budget, progress)


class Board(_core.Value):
    """A rectangle of cells, all free at first. Rows and columns are counted from 0 at the top left."""

    def __new__(cls, rows: SupportsIndex, columns: SupportsIndex) -> Self:
        return _core.share(cls, _core.board(rows, columns))

    @staticmethod
    def parse(text: str) -> Board:
        """Reads a size such as "4x5", or lines of "." for free and "#" for taken."""
        return _core.parse_board(text)

    @property
    def rows(self) -> int:
        """The number of rows."""
        return _core.shape(self)[0]

    @property
    def columns(self) -> int:
        """The number of columns."""
        return _core.shape(self)[1]

    def is_empty(self) -> bool:
        """Whether no cell is taken."""
        return _core.is_empty(self)

    def is_free(self, row: SupportsIndex, column: SupportsIndex) -> bool:
        """False for a cell that is taken or outside the board."""
        return _core.is_free(self, row, column)

    def take(self, row: SupportsIndex, column: SupportsIndex) -> None:
        """Marks a cell as taken."""
        _core.take(self, row, column)

    def __copy__(self) -> Self:
        return _core.share(type(self), self)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Board of {self.rows} by {self.columns}{'' if self.is_empty() else ', partly taken'}>"


_Boards = Board | str | Iterable[Board | str]


def _boards(boards: _Boards) -> list[Board]:
    listed = [boards] if isinstance(boards, Board | str) else boards
    return [Board.parse(board) if isinstance(board, str) else board for board in listed]


def cram(boards: _Boards, *, budget: SupportsIndex = limits.game_positions, progress: Watcher = None) -> Solution:
    """Cram, on one board or several, each a Board or its text: either player places a Domino either way."""
    return _core.cram(_boards(boards), budget, progress)


def domineering(
    boards: _Boards, *, budget: SupportsIndex = limits.game_positions, progress: Watcher = None
) -> Solution:
    """Domineering: Left places a Domino vertically and Right horizontally. The moves are those of either player."""
    return _core.domineering(_boards(boards), budget, progress)


class Solver(_core.Value):
    """The Sprague-Grundy values of any finite impartial game whose positions are hashable.

    rules(position) gives, for each move, the list of positions that it leaves side by side. Each position is expanded
    once and remembered, and budget bounds how many are held.
    """

    _turn: RLock  # Two searches at once would take each other's open positions for cycles.

    def __new__(
        cls, rules: Callable[[Any], Iterable[Iterable[Hashable]]], *, budget: SupportsIndex = limits.game_positions
    ) -> Self:
        self = _core.share(cls, _core.solver(rules, budget))
        self._turn = RLock()
        return self

    @property
    def size(self) -> int:
        """How many positions are remembered."""
        return _core.size(self)

    def value(self, position: Hashable) -> Nimber:
        """The nimber that a position equals. Raises DomainError if play can return to a position."""
        return self.value_of_sum([position])

    def value_of_sum(self, positions: Iterable[Hashable]) -> Nimber:
        """The value of several positions side by side."""
        with self._turn:
            return _core.value_of_sum(self, positions)

    def winning_moves(self, position: Hashable) -> list[list[Any]]:
        """What each winning move leaves, in the order of the rules."""
        with self._turn:
            return _core.winning_moves(self, position)
