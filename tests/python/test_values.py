import copy
import operator
import pickle
from pathlib import Path

import numpy as np
import pytest
from reference import nim_product, residue_product

import nimbers
from nimbers import Element, Field, Nimber

F = Field("GF(256)")


class Foreign:
    """An integer of another library, such as Sage's."""

    def __index__(self):
        return 200


@pytest.mark.parametrize("bits", [1, 8, 32, 63, 64, 65, 128, 129, 300])
def test_nimbers_follow_conways_rules(bits, rng):
    for a, b in [(2**bits - 1, 2**bits - 1), (rng.getrandbits(bits), rng.getrandbits(bits) | 1)]:
        x, y = Nimber(a), Nimber(b)
        assert (x * y).label == nim_product(a, b)
        assert int(x + y) == int(x - y) == a ^ b
        assert nim_product(int(x / y), b) == int(-x) == a
        assert int(x**3) == nim_product(a, nim_product(a, a))
        assert nim_product(int(y**-1), b) == 1
        assert x.sqrt().square() == x.try_sqrt().frobenius() == x
        assert type(x * y) is Nimber


def test_a_prime_field_is_arithmetic_modulo_p():
    k = Field("GF(101)")
    assert [int(v) for v in (k(7) + k(99), k(7) - k(99), k(7) * k(99), k(7) / k(99), -k(7))] == [5, 9, 87, 47, 94]
    assert nimbers.times(-3, k(7)) == k.from_integer(-21) == k(80)
    assert (k(2).order(), k(32).log(k(2)), k(2).log(k(100)), k(2).try_sqrt()) == (100, 5, None, None)
    assert k(4).roots(2) == [k(2), k(99)]
    assert k(6).solve_quadratic() == [k(2), k(98)]
    assert k.primitive_element() == k(2)


def test_labels_of_any_size_and_type():
    assert F(Foreign()) == F(np.uint8(200)) == F(np.array(200)) == Element("GF(256)", 200)
    assert Nimber(np.uint64(2**64 - 1)).label == 2**64 - 1
    huge = Nimber(10**5000)
    assert repr(huge) == f"Nimber(1{'0' * 5000})"
    assert Nimber.parse(str(huge)) == huge
    assert Nimber(2) ** -(3 * 2**70 + 1) == Nimber(3)
    assert f"{F(200)} {F(200):#06x}" == "200 0x00c8"
    assert nimbers.format_label(255, hexadecimal=True) == "0xff"


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@pytest.mark.parametrize("number", [2, 2.0, np.int64(2), np.array([2, 3])], ids=repr)
@pytest.mark.parametrize("value", [F(3), F.array([1, 2]), F.polynomial([1, 2]), F.matrix([[1, 2]])], ids=repr)
def test_a_number_is_no_operand(operation, number, value):
    for operands in [(number, value), (value, number)]:
        with pytest.raises(nimbers.WrongType, match=r"times\("):
            operation(*operands)


@pytest.mark.parametrize(
    ("action", "ours", "builtin", "words"),
    [
        (lambda: F(1) / F(0), nimbers.DivisionByZero, ZeroDivisionError, "division by zero"),
        (lambda: F(256), nimbers.DomainError, ValueError, "0 to 255"),
        (lambda: Nimber(-(2**70)), nimbers.DomainError, ValueError, "negative"),
        (lambda: F(3) * Field("aes")(3), nimbers.FieldMismatch, TypeError, "GF\\(256\\)"),
        (lambda: F(1.0), nimbers.WrongType, TypeError, "integer, not a value of type float"),
        (lambda: F(2) ** F(2), nimbers.WrongType, TypeError, "integer"),
        (lambda: nimbers.order(6), nimbers.WrongType, TypeError, "Nimber\\(6\\)"),
        (lambda: nimbers.inverse("x"), nimbers.WrongType, TypeError, "inverse does not take \\(str\\)"),
        (lambda: Field(256), nimbers.WrongType, TypeError, "text"),
        (lambda: Field("GF(256"), nimbers.ParseError, ValueError, "."),
        (lambda: Nimber(1 << nimbers.limits.label_bits), nimbers.LimitExceeded, ValueError, "limit"),
        (lambda: F.array([1])[1], nimbers.OutOfRange, IndexError, "out of range"),
        (lambda: list(Field("nim")), nimbers.DomainError, ValueError, "."),
    ],
)
def test_an_error_is_ours_and_the_builtin(action, ours, builtin, words):
    with pytest.raises(ours, match=words) as caught:
        action()
    assert isinstance(caught.value, nimbers.Error)
    assert isinstance(caught.value, builtin)


def test_an_error_in_text_has_its_place():
    with pytest.raises(nimbers.DomainError) as caught:
        nimbers.Expression("7 * 300").evaluate(F)
    assert pickle.loads(pickle.dumps(caught.value)).place == (4, 3)


def test_values_hash_sort_and_copy():
    assert len({Nimber(3), F(3), Field("GF(4)")(3), Field("aes")(3), 3}) == 3
    assert sorted([Nimber(2**70), F(9), Nimber(2)]) == [Nimber(2), F(9), Nimber(2**70)]
    assert F(2) <= F(2) < F(3) != F(2) >= F(1) > F(0)
    assert [bool(F(0)), bool(F(2)), F(0).is_zero()] == [False, True, True]
    assert copy.deepcopy([F, F(3)]) == [F, F(3)]
    assert nimbers.mex(Nimber(n) for n in (0, 1, 3)) == Nimber(2)


def stored_values():
    return [
        Nimber(2**64 + 5),
        F(200),
        Field("ter")(71),
        Field("aes")(0x53),
        Field("extension(GF(4), x^3+2)")(17),
        Field("fanpaar(16)"),
        nimbers.DigitGroup(10),
        F.array([[1, 2, 3], [4, 5, 6]]),
        F.array(np.zeros((0, 3), int)),
        Field("GF(9)").polynomial([8, 0, 1]),
        F.matrix([[1, 2], [3, 4]]),
        nimbers.Matrix.zeros(F, 0, 3),
        nimbers.Expression("x^2 + 1"),
    ]


def described(values):
    return [(repr(value), getattr(value, "shape", None)) for value in values]


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_values_pickle(protocol):
    assert described(pickle.loads(pickle.dumps(stored_values(), protocol))) == described(stored_values())


def test_released_pickles_open():
    with Path(__file__).with_name("released.pickle").open("rb") as file:
        assert described(pickle.load(file)) == described(stored_values())
        assert nimbers.merge_shards(pickle.load(file)).verdict == "proved"
        assert pickle.load(file).counterexample.point == {"x": F(2)}


def test_a_name_gives_the_class_that_describes_it():
    gf4 = nimbers.NimField(1)
    built = {
        "nim": nimbers.Tower(2),
        "GF(7)": nimbers.PrimeField(7),
        "GF(256)": nimbers.NimField(3),
        "GF(81)": nimbers.DigitField(3, 2),
        "fanpaar(8)": nimbers.FanPaarField(3),
        "aes": nimbers.PolynomialField.aes(),
        "ghash": nimbers.PolynomialField.ghash(),
        "conway(2,8)": nimbers.PolynomialField.conway(2, 8),
        "GF(8)": nimbers.PolynomialField(Field("GF(2)").polynomial("x^3 + x + 1")),
        "extension(GF(4), x^3+2)": nimbers.ExtensionField(gf4.polynomial([2, 0, 0, 1])),
    }
    for name, field in built.items():
        assert (Field(name), type(Field(name)), hash(Field(name))) == (field, type(field), hash(field))
    k = built["extension(GF(4), x^3+2)"]
    assert (k.base, k.degree, k.size, k.characteristic, k.modulus(k.generator())) == (gf4, 6, 64, 2, k.zero())
    assert k(4) * k(16) == k(Nimber(2))
    assert (Nimber(3) in k, Nimber(4) in k) == (True, False)
    assert [a.label for a in gf4] == [0, 1, 2, 3]


def test_levels_of_a_tower(rng):
    tower = nimbers.Tower(2)
    assert (tower.level(3), tower.smallest_level(16), tower.top_level) == (F, F, 24)
    assert (F.level, F.subfield().size, F.step()) == (3, 16, F(16))
    assert F.split(0xC8) == (F(8), F(12))
    assert F.join(8, 12) == F(0xC8)
    a = F.random(rng)
    assert F.conjugate(a) == a**16
    assert (a.trace(4), a.norm("GF(16)")) == (a + a**16, a**17)


def test_a_field_over_its_subfields():
    a = F.normal_element()
    basis = a.conjugates()
    assert (a.is_normal(), a.degree(), F(1).is_normal()) == (True, 8, False)
    assert F(77).coordinates(basis) == [(F(77) * b).trace() for b in nimbers.dual_basis(basis)]
    assert F(16).minimal_polynomial("GF(16)") == F.polynomial("x^2 + x + 8")
    found = nimbers.solve_additive([F(1), F(1)], F(8))
    assert (found.count(), found.all()) == (2, [x for x in F if x + x * x == F(8)])


def test_a_field_of_ones_own():
    own = nimbers.CustomField(2, 4, lambda a, b: residue_product(a, b, 0b10011))
    assert (own(2) ** 4, own(2).is_primitive()) == (own(3), True)
    assert nimbers.verify_axioms(own)
    assert copy.deepcopy(own(2)) == own(2)
    with pytest.raises(nimbers.DomainError, match="cannot be pickled"):
        pickle.dumps(own(2))
    with pytest.raises(nimbers.DomainError):
        nimbers.CustomField(2, 2, lambda a, b: a * b % 4)
    with pytest.raises(KeyError):
        nimbers.CustomField(2, 2, lambda a, b: {}[a])


def test_digits_add_without_carry():
    tens = nimbers.DigitGroup(10)
    assert (tens.add(958, 67), tens.subtract(5, 17), tens.negate(103), tens.times(3, 47)) == (915, 98, 907, 21)
    assert (tens.digits(120), tens.from_digits([0, 2, 1])) == ([0, 2, 1], 120)


def test_only_our_classes_hold_values():
    for foreign in (int, Element, None):
        with pytest.raises(nimbers.WrongType):
            nimbers.PrimeField.__new__(foreign, 3)
