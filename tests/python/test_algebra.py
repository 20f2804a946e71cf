import numpy as np
import pytest
from reference import residue_product

import nimbers
from nimbers import Field, Matrix, Nimber, Polynomial

F = Field("GF(256)")
K = Field("GF(101)")


def test_polynomials_agree_with_integers_modulo_p(rng):
    a, b = ([rng.randrange(101) for _ in range(n)] + [3] for n in (9, 4))
    f, g = K.polynomial(a), K.polynomial(np.array(b))
    assert f * g == K.polynomial(np.convolve(a, b) % 101)
    assert f.derivative() == K.polynomial([i * c % 101 for i, c in enumerate(a)][1:])
    values = [sum(c * x**i for i, c in enumerate(a)) % 101 for x in range(10)]
    assert f(K.array([range(10)])).tolist() == f(np.arange(10).reshape(1, 10)).tolist() == [values]
    assert f(range(10)) == [f(x) for x in range(10)] == list(map(K, values))
    assert nimbers.interpolate(map(K, range(10)), K.array(values)) == f
    assert divmod(f * g - K(5), g) == ((f * g) // g, -K.polynomial([5]) % g) == (f, K.polynomial([96]))
    assert f / K(3) == f.monic() != f
    assert pow(f, 5, g) == f**5 % g
    assert f.compose(g)(7) == f(g(7))
    common, s, t = f.extended_gcd(g)
    assert common == s * f + t * g == f.gcd(g)
    assert (f.degree(), f.leading_coefficient(), f.coefficient(0), f.coefficient(99)) == (9, K(3), K(a[0]), K(0))
    with pytest.raises(nimbers.WrongType):
        f / g


def test_factors_and_roots():
    x = Polynomial.x(K)
    f = Polynomial.from_roots(K, [5, 5, 7])
    assert f.factor() == [(x - K(7), 1), (x - K(5), 2)]
    assert (f.roots(), f.discriminant(), f.resultant(x), f.is_irreducible()) == (
        [K(5), K(7)],
        K(0),
        K(175 % 101),
        False,
    )
    assert sorted({f, x, Polynomial.monomial(K(1), 1), Polynomial(K)}) == [Polynomial(K), x, f]
    two = Field("GF(2)")
    assert nimbers.irreducible_polynomial(two, 8).over(F) == F.polynomial("x^8 + x^4 + x^3 + x + 1")
    assert str(two.primitive_polynomial(8)) == "x^8 + x^4 + x^3 + x^2 + 1"
    assert two.primitive_polynomial(8).is_primitive()
    fibonacci = K.array([0, 1, 1, 2, 3, 5])
    assert nimbers.berlekamp_massey(fibonacci) == nimbers.berlekamp_massey(list(fibonacci)) == x * x - x - K(1)


def test_matrices_agree_with_integers_modulo_p():
    labels = np.array([[2, 7, 1], [8, 2, 8], [1, 8, 3]])
    a, unit = K.matrix(labels), Matrix.identity(K, 3)
    assert np.asarray(a @ a).tolist() == (a * a).tolist() == (a**2).tolist() == (labels @ labels % 101).tolist()
    assert (a + a, a - a, -a / K(100)) == (K(2) * a, Matrix.zeros(K, 3, 3), a)
    assert a.determinant() == K(round(np.linalg.det(labels)) % 101)
    assert a.characteristic_polynomial() == K.polynomial(np.poly(labels).round().astype(int)[::-1] % 101)
    assert a.minimal_polynomial() == a.characteristic_polynomial()
    assert a.inverse() == a.solve(unit)
    assert a * a.solve([1, 2, 3]) == [K(1), K(2), K(3)]
    assert (a.trace(), a.rank(), a.reduced_echelon_form()) == (K(7), 3, unit)
    assert (a.transpose().row(1), a[-1, 0]) == (a.column(1), K(1))

    b = +a
    b[2, 0], b[2, 1], b[2, 2] = a.row(0)
    assert a == K.matrix(labels)
    assert [b * v for v in b.kernel()] == [[K(0)] * 3]
    assert b.solve([1, 2, 3]) is None
    with pytest.raises(ZeroDivisionError):
        b.inverse()


def test_a_nimber_joins_the_field_that_holds_it():
    assert (F.polynomial([1, 1]) * Nimber(2)).field == (Nimber(2) * F.matrix([[1]])).field == F


def test_embeddings():
    aes = Field("aes")
    into = nimbers.embed("aes", "nim")
    assert into(aes(0x53)) == Nimber(105)
    assert into(0x57) * into(0x83) == into(residue_product(0x57, 0x83, 0x11B))
    assert (into.source, into.target, into.is_isomorphism()) == (aes, Field("nim"), False)
    assert (into.preimage(105), into.preimage(256)) == (aes(0x53), None)
    assert into(aes.array([[0x53]])).tolist() == [[105]]
    onto = nimbers.embed(aes, F)
    assert onto.inverse().compose(onto) == nimbers.embed(aes, aes)
    assert sum(bit.label << i for i, bit in enumerate(onto.matrix().column(1))) == onto(2).label
    assert [f([2]) for f in nimbers.embeddings(aes, F)] == [[a] for a in onto(2).conjugates()]


def test_formulas_for_notebooks():
    assert (F(200)._repr_latex_(), Nimber(5)._repr_latex_()) == ("$200$", r"${\ast}5$")
    assert F.polynomial("3*x^12 + 2*x + 1")._repr_latex_() == r"$3\,x^{12} + 2\,x + 1$"
    assert F.matrix([[1, 2], [3, 4]])._latex_() == r"\left(\begin{array}{rr} 1 & 2 \\ 3 & 4 \end{array}\right)"
    assert Matrix.identity(F, 100)._repr_latex_() is None


def test_polynomials_and_matrices_meet_elements():
    f, m = K.polynomial([1, 2]), K.matrix([[1, 2]])
    assert f.gcd(f + K(1)) == K(1) != f
    assert {K.polynomial([]), K.polynomial([7])} == {K(0), K(7)}
    assert (nimbers.times(3, f), nimbers.times(3, m)) == (f + f + f, m + m + m)
    assert (bool(m), bool(m - m), np.shape(m), np.array_equal(m, m)) == (True, False, (1, 2), True)
