import copy

import numpy as np
import pytest
from reference import nim_product

import nimbers
from nimbers import Field, FieldArray, Nimber

F = Field("GF(256)")
GRID = np.arange(24).reshape(2, 3, 4)
nim_products = np.frompyfunc(nim_product, 2, 1)


def assert_labels(array, expected):
    assert isinstance(array, FieldArray)
    assert (array.shape, array.tolist()) == (np.shape(expected), np.asarray(expected).tolist())


@pytest.mark.parametrize(
    ("bits", "dtype"), [(1, "u1"), (8, "u1"), (16, "u2"), (32, "u4"), (64, "u8"), (128, "O")], ids=str
)
def test_products_come_back_in_the_smallest_type(bits, dtype, rng):
    field = Field(f"GF(2^{bits})")
    a, b = ([0, 1, 2**bits - 1] + [rng.getrandbits(bits) for _ in range(9)] for _ in range(2))
    repeats = 400  # Long enough to be converted in several pieces.
    products = np.asarray(field.array(np.array(a * repeats, dtype)) * field.array(b * repeats))
    assert (products.dtype, products.tolist()) == (np.dtype(dtype), list(map(nim_product, a, b)) * repeats)


@pytest.mark.parametrize(("label", "dtype"), [(255, "u1"), (256, "u2"), (2**64 - 1, "u8"), (2**64, "O")], ids=str)
def test_in_a_whole_tower_the_type_follows_the_labels(label, dtype):
    labels = np.asarray(Field("ter").array([1, label]))
    assert (labels.dtype, labels.tolist()) == (np.dtype(dtype), [1, label])


@pytest.mark.parametrize("name", ["GF(256)", "GF(2^32)", "GF(2^128)", "aes", "GF(251)", "nim", "ter"])
def test_short_labels_in_each_kind_of_field(name):
    labels = np.arange(1500) % 251
    for dtype in ("u1", "u2", "u4"):
        assert list(Field(name).array(labels.astype(dtype))) == list(map(Field(name), labels))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", ">i8", "u8", "?", "O"])
def test_any_integer_array_is_taken(dtype):
    grid = GRID.astype(dtype)
    for view in (grid, grid.T, grid[:, ::-1, ::2], np.broadcast_to(grid[0, 0], (2, 4)), grid[:, :0]):
        assert_labels(F.array(view), view.astype(int))
    assert_labels(F.array(grid.tolist()), grid.astype(int))


@pytest.mark.parametrize(
    ("entries", "error"),
    [
        (np.array([1, 256]), nimbers.DomainError),
        (np.array([1, 256], "u2"), nimbers.DomainError),
        (np.array([1, -1], "i1"), nimbers.DomainError),
        ([2**63, -1], nimbers.DomainError),
        ([[1, 2], [3]], nimbers.DomainError),
        ([[1, 2], 3], nimbers.DomainError),
        (np.ma.array([1, 2], mask=[0, 1]), nimbers.DomainError),
        (np.broadcast_to(1, (10**6, 10**6)), nimbers.LimitExceeded),
        (np.array([1.0]), nimbers.WrongType),
        ([1, [2]], nimbers.WrongType),
        ("12", nimbers.WrongType),
        (5, nimbers.WrongType),
        ({0: 1, 5: 1}, nimbers.WrongType),
        (Field("aes").matrix([[2]]), nimbers.FieldMismatch),
        (Field("aes").array([2]), nimbers.FieldMismatch),
        ([Field("aes").array([2])], nimbers.FieldMismatch),
    ],
)
def test_what_is_no_array_of_labels_is_refused(entries, error):
    with pytest.raises(error):
        F.array(entries)


def test_operands_broadcast():
    xs, labels = F.array(GRID), GRID.astype(object)
    assert_labels(xs * F(7), nim_products(labels, 7))
    assert_labels(Nimber(7) - xs, GRID ^ 7)
    assert (Nimber(7) * xs).field == F
    assert_labels(xs * Nimber(999), nim_products(labels, 999))
    assert_labels(xs[0, :, :1] * xs[1, 0], nim_products(labels[0, :, :1], labels[1, 0]))
    assert_labels(F(1) / (xs + F(64)) * (xs + F(64)), np.ones_like(GRID))
    assert ((xs == F(5)).tolist(), (xs != xs).any()) == ((GRID == 5).tolist(), False)
    assert (F(23) in xs, F(24) in xs) == (True, False)
    with pytest.raises(nimbers.DomainError, match="broadcast"):
        xs + xs[0, 0, :3]


def test_functions_act_on_each_element():
    k = Field("GF(81)")
    xs = FieldArray.all(k)[1:].reshape(8, -1)
    for function in (nimbers.inverse, nimbers.square, nimbers.frobenius, nimbers.trace, nimbers.norm):
        assert_labels(function(xs), [[function(a).label for a in row] for row in xs])
    assert_labels(-xs, nimbers.times(2, xs))
    assert_labels(xs**-2, xs.inverse().square())
    assert xs[0] @ xs[1] == (xs[0] * xs[1]).sum()
    with pytest.raises(ZeroDivisionError, match="index 0"):
        FieldArray.zeros(k, 3).inverse()


KEYS = [1, -1, (1, 2), (1, -1, np.int64(3)), np.s_[::-1], np.s_[..., 1], np.s_[:, [2, 0]], GRID % 5 == 0, None, True]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
def test_indexing_is_numpys(key):
    xs, expected = F.array(GRID), GRID.copy()
    assert np.array_equal(np.asarray(xs[key], int), GRID[key])
    before = copy.copy(xs)
    xs[key] = F(99)
    expected[key] = 99
    assert_labels(xs, expected)
    assert_labels(before, GRID)


@pytest.mark.parametrize("key", [np.s_[2:9:3], np.s_[::-1], np.s_[5:2], np.s_[-50::-1], np.s_[:: 2**70], np.s_[99:]])
def test_slices(key):
    assert F.array(range(12))[key].tolist() == list(range(12))[key]


def test_an_array_in_a_tower_takes_wider_labels():
    xs = Field("nim").array([1, 2, 3])
    xs[:2] = [2**40, 2**70]
    xs[2] = 2**200
    assert xs.tolist() == [2**40, 2**70, 2**200]


def test_numpy_computes_in_the_field():
    xs = F.array(GRID)
    assert_labels(np.multiply(F(7), xs), xs * F(7))
    assert_labels(np.power(xs, 2), np.square(xs))
    assert np.sum(xs[0, 1, :3]) == F(4 ^ 5 ^ 6)
    assert_labels(np.sum(xs, axis=1), np.bitwise_xor.reduce(GRID, axis=1))
    assert_labels(np.transpose(xs), GRID.T)
    joined = np.concatenate([xs[0, 0], Field("GF(2^16)").array([999])])
    assert (joined.field.size, joined.tolist()) == (2**16, [0, 1, 2, 3, 999])


@pytest.mark.parametrize("value", [F.array([[1, 2], [3, 4]]), F.matrix([[1, 2], [3, 4]])], ids=["array", "matrix"])
@pytest.mark.parametrize(
    "action",
    [
        lambda a, n: n + a,
        lambda a, n: n * a,
        lambda a, n: n @ a,
        lambda a, n: n // a,
        lambda a, n: n**a,
        lambda a, n: n ^ a,
        lambda a, n: n < a,
        lambda a, n: n.__iadd__(a),
        lambda a, n: np.ma.array(n) * a,
        lambda a, n: np.sqrt(a),
        lambda a, n: np.add.reduce(a),
        lambda a, n: np.multiply.outer(a, a),
        lambda a, n: np.dot(n, a),
        lambda a, n: np.prod(a),
        lambda a, n: np.cumsum(a),
        lambda a, n: np.linalg.det(a),
        lambda a, n: np.concatenate([a, n]),
    ],
)
def test_numpy_never_does_integer_arithmetic(action, value):
    with pytest.raises(TypeError):
        action(value, np.array([[1, 2], [3, 4]]))


def test_labels_are_not_cut_to_fit_a_type():
    assert np.asarray(F.array([127]), "i1").tolist() == [127]
    for value in (F.array([128]), F.matrix([[128]]), Field("nim").array([2**70]), nimbers.table("pow2", to=4)):
        with pytest.raises(nimbers.DomainError, match="fit"):
            np.asarray(value, "i1")


def test_arrays_compare_as_elements():
    xs = F.array([1, 2, 3])
    assert (xs == [F(1), F(0), F(3)]).tolist() == [True, False, True]
    assert_labels(np.array(list(xs)) * xs, [1, 3, 2])
    assert (bool(xs[:1]), bool(F.array([0]))) == (True, False)
    with pytest.raises(nimbers.WrongType):
        _ = xs != [1, 2, 3]
    with pytest.raises(nimbers.FieldMismatch):
        np.array_equal(xs, Field("aes").array([1, 2, 3]))
    with pytest.raises(nimbers.DomainError, match="neither true"):
        bool(xs)


def test_where():
    xs = F.array([0, 2, 3])
    assert_labels(np.where(xs == F(0), Nimber(1), xs).inverse(), [1, 3, 2])
    assert np.where(xs == F(0), Nimber(1), xs).field == F
    assert_labels(np.where(xs, xs, Nimber(2**70)), [2**70, 2, 3])
    with pytest.raises(nimbers.WrongType):
        np.where(xs == F(0), 1, xs)


def test_an_array_of_no_dimensions():
    x = F.array(np.array(2))
    assert_labels(copy.copy(x * x), 3)
    assert_labels(x * F.array([1, 2]), [2, 3])
    assert x[()] == F(2)


def test_a_frame_gives_its_entries_and_not_its_headings():
    class Frame:
        def __iter__(self):
            return iter(range(4))

        def __array__(self, dtype=None, copy=None):
            return GRID[1]

    assert_labels(F.array(Frame()), GRID[1])
    assert F.matrix(nimbers.table("mul", to=2)).tolist() == [[0, 0, 0], [0, 1, 2], [0, 2, 3]]


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (lambda xs: xs[[5]], nimbers.OutOfRange),
        (lambda xs: xs[::0], nimbers.DomainError),
        (lambda xs: xs.__setitem__(slice(None), [1, 2]), nimbers.DomainError),
        (lambda xs: xs.reshape(1.5), nimbers.WrongType),
        (lambda xs: np.take(xs, [5]), nimbers.OutOfRange),
    ],
)
def test_numpys_errors_are_ours(action, error):
    with pytest.raises(error):
        action(F.array([1, 2, 3]))
