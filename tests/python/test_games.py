import copy

import pytest

import nimbers
from nimbers import Nimber, games


def test_heaps():
    assert vars(games.nim([3, 4, 5])) == {"value": Nimber(2), "winner": "first", "moves": [(0, 2)], "all_moves": True}
    assert (games.misere_nim([1, 1, 1]).winner, games.misere_nim([1]).value) == ("second", None)
    assert games.ternim([22, 19]).value == Nimber(14)
    assert games.ternim([2]).moves == [[games.Take(heap=0, count=2)]]
    assert games.northcott([(0, 4)]).moves == [games.Advance(column=0, steps=3)]


def test_coins_and_edges():
    assert games.corners([(21508, 42689)]).value == Nimber(35202)
    assert games.corners([(1, 1)]).moves == [games.Turn(head=games.Coin(1, 1), opposite=games.Coin(0, 0))]
    stalk = games.hackenbush([(0, 1), (1, 2)])
    assert (stalk.value, stalk.moves) == (Nimber(2), [0])


def test_boards():
    board = games.Board(2, 2)
    whole = copy.copy(board)
    board.take(0, 1)
    board.take(1, 1)
    assert (whole.is_empty(), board.is_free(0, 0), board.is_free(0, 1)) == (True, True, False)
    assert games.domineering(board).winner == "left"
    assert games.domineering("1x2").winner == "right"
    assert games.cram([whole, board]).winner == "first"
    assert games.cram(".#\n.#").moves == [games.Domino(board=0, row=0, column=0, vertical=True)]


def test_the_solver_finds_the_published_values_of_kayles():
    kayles = games.Solver(lambda n: [(i, n - k - i) for k in (1, 2) for i in range(n - k + 1)])
    assert [kayles.value(n).label for n in range(12)] == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    assert (kayles.value_of_sum([5, 6]), kayles.winning_moves(3), kayles.size) == (Nimber(7), [[1, 1]], 12)
    with pytest.raises(nimbers.DomainError, match="cycle"):
        games.Solver(lambda n: [[1 - n]]).value(0)
    with pytest.raises(nimbers.LimitExceeded):
        games.Solver(lambda n: [[n + 1]], budget=100).value(0)
