"""The values are those of Conway's On Numbers and Games, chapter 6, and of Lenstra's table of alpha."""

import pickle
from pathlib import Path

import pytest

import nimbers
from nimbers import Expression, Field, Nimber, Ordinal, OrdinalField, TransfiniteNimber


@pytest.fixture
def w():
    return TransfiniteNimber.omega()


def test_ordinary_arithmetic():
    w = Ordinal.omega()
    assert 1 + w == 2 * w == 2**w == w < w + 1 < w * 2 < w**2 < w**w
    assert (w**2 * 3 + w).terms() == Ordinal.parse("w^2*3+w").terms() == [(2, 3), (1, 1)]
    assert (len({Ordinal(5), 5, w, Ordinal("1+w")}), w == -1, bool(Ordinal())) == (2, False, False)
    assert (w**w * 2 + w + 7)._latex_() == r"\omega^{\omega} \cdot 2 + \omega + 7"
    with pytest.raises(nimbers.DomainError):
        int(w)


def test_nim_arithmetic(w):
    assert w**3 == w * w * w == Nimber(2) == w.frobenius() * w
    assert (str(w * w + Nimber(1)), (Nimber(1) / w).label) == ("[w^2+1]", Ordinal("w^2*3"))
    assert TransfiniteNimber("w^3") ** 3 == -w == w.sqrt().square()
    assert TransfiniteNimber("w^w") ** 5 == Nimber(4)
    assert (w.degree(), w.order(), Nimber(2).log(w), w.log(Nimber(2))) == (6, 9, 3, None)
    assert str(w.minimal_polynomial()) == "x^6 + x^3 + 1"
    assert len({w**3, Nimber(2), w, w**10}) == 2
    assert sorted([w, Nimber(9), w**3]) == [Nimber(2), Nimber(9), w]
    assert nimbers.mex([Nimber(0), w**9, w]) == Nimber(2)
    cube_roots = nimbers.transfinite_roots(Field("nim").polynomial("x^3 + 2"))
    assert cube_roots == (w**3).roots(3) == [w, w * Nimber(2), Nimber(3) * w]
    assert Field("nim").polynomial("x^3 + x + 5")(w) == TransfiniteNimber("w+7")
    with pytest.raises(nimbers.WrongType, match=r"times\("):
        2 * w


def test_kappa_and_alpha():
    assert [str(nimbers.kappa(h)) for h in (3, 9, 5)] == ["[w]", "[w^3]", "[w^w]"]
    assert [str(nimbers.alpha(p)) for p in (3, 5, 7, 11, 13)] == ["2", "4", "[w+1]", "[w^w+1]", "[w+4]"]
    certificate = nimbers.alpha_certificate(7)
    assert (certificate.f, certificate.excess, certificate.alpha) == (3, 1, nimbers.alpha(7))


def test_the_finite_fields_inside(w):
    k = OrdinalField(6)
    assert (type(Field(k.name)), k(w), k.ordinal(4), w in k, w in Field("GF(4)")) == (
        OrdinalField,
        k(4),
        w,
        True,
        False,
    )
    assert k.polynomial([w, 1]) == nimbers.Polynomial.x(k) + w
    with pytest.raises(nimbers.DomainError):
        Field("GF(256)")(w)


def test_ordinals_by_name(w):
    eight = Field("GF(8)")
    into = nimbers.embed(eight, "ordinals")
    x = into(2)
    assert x**3 + x == into(eight.one()) == Nimber(1)
    assert (into.preimage(x), into.preimage(w), into(eight.array([[2]]))) == (eight(2), None, [[x]])
    assert [f(2) for f in nimbers.embeddings(eight, "ordinals")] == x.conjugates()
    assert nimbers.embed("aes", "ordinals")(0x53) == nimbers.embed("nim", "ordinals")(105) == Nimber(105)
    assert Expression("x * w^2").evaluate("ordinals", {"x": w}) == Nimber(2)
    assert nimbers.verify("(x + y)^2 == x^2 + y^2", field="ordinals")
    found = nimbers.verify("x^(2^64) == x", field="ordinals").counterexample
    assert (found.left, found.right) == (found.point["x"].frobenius(64).label, found.point["x"].label)


def test_pickles(w):
    values = [Ordinal("w^w*2+1"), w, OrdinalField(6)(5), nimbers.alpha_certificate(7)]
    assert pickle.loads(pickle.dumps(values)) == values
    assert pickle.loads(Path(__file__).with_name("released_ordinals.pickle").read_bytes()) == values
