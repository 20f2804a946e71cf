import pytest

import nimbers
from nimbers import Expression, Field, Nimber, verify

F = Field("GF(16)")


def test_expressions():
    e = Expression("x * y + 1")
    assert (e.variables, e.evaluate("nim", {"x": 21508, "y": Nimber(42689)})) == (["x", "y"], Nimber(35203))
    assert Expression("order(x)").evaluate_label("GF(101)", {"x": 10}) == 4
    assert Expression("958 + 67").evaluate_label(nimbers.DigitGroup(10)) == 915


def test_verdicts():
    assert verify("x^16 == x", field="GF(16)").verdict == "proved"
    refuted = verify("x^15 == 1", F, exhaustive=True)
    assert (bool(refuted), refuted.verdict, refuted.method) == (False, "refuted", "exhaustive")
    assert vars(refuted.counterexample) == {"point": {"x": F(0)}, "left": 0, "right": 1, "parameters": {}}
    assert verify("x^15 == 1", F, assumptions="x != 0")
    assert verify("2*x == x + x", F, integers=True)
    assert verify("x^16 == x", "GF(2^(2^k))", parameters="k=0..3").counterexample.parameters == {"k": 3}
    assert nimbers.verify_definition(F)


def test_a_verdict_as_html_keeps_its_text():
    html = verify("x^(2^k) == x", "GF(2)", parameters="k=0..3", assumptions="k<2")._repr_html_()
    assert ">PROVED</b>" in html
    assert "k<2" not in html.replace(" ", "")
    assert "&lt;" in html


def test_functions():
    assert verify(lambda x, y: ((x + y) ** 2, x**2 + y**2), F).points == 256
    assert verify(lambda x: x / x == F(1), F)
    assert verify(lambda x, y, z: x + y == z, F, exhaustive=True).counterexample.point["z"] == F(1)
    for wrong in (lambda x: None, lambda x: (x, 1), lambda x: 2 * x == x):
        with pytest.raises(nimbers.WrongType):
            verify(wrong, F)
    with pytest.raises(nimbers.DomainError, match="one to eight"):
        verify(lambda: True, F)


def test_a_slip_in_a_function_proves_nothing():
    for slip in (lambda x: x != 0, lambda x: F.polynomial([x]) != 0, lambda x: F.matrix([[x]]) != 0):
        with pytest.raises(nimbers.WrongType, match="plain number"):
            verify(slip, F)
    assert F(0) != 0
    with pytest.raises(IndexError):
        verify(lambda x: F.array([0, 1])[x.label] == x, F)
    assert verify(lambda x: (F.array([x]) ** 16 == x).all(), F)


def test_shards():
    shards = [nimbers.search_shard("x*y == y*x", F, index, 3) for index in (3, 1, 2)]
    assert sum(shard.held for shard in shards) == 256
    assert (nimbers.merge_shards(shards).verdict, nimbers.verify_shard(shards[0]).verdict) == ("proved", "undecided")
    with pytest.raises(nimbers.DomainError):
        nimbers.merge_shards(shards[1:])
