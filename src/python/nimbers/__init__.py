"""Conway's nimbers, the towers of finite fields in every prime base, and any other finite field.

>>> from nimbers import Field, Nimber
>>> Nimber(21508) * Nimber(42689)
Nimber(35202)
>>> Field("GF(256)")(6).order()
15

A natural number is a label for an element, not a count: 2 * a is refused, and times(2, a) is a + a. A long job takes
progress=, a function that is told of a Progress now and then, and stops on Ctrl-C.
"""

from . import _functions, games, limits
from ._arguments import Progress
from ._arrays import FieldArray
from ._elements import Element, Nimber
from ._embeddings import Embedding, embed, embeddings
from ._errors import DivisionByZero, DomainError, Error, FieldMismatch, LimitExceeded, OutOfRange, ParseError, WrongType
from ._expressions import Expression
from ._fields import (
    CustomField,
    DigitField,
    ExtensionField,
    FanPaarField,
    Field,
    NimField,
    PolynomialField,
    PrimeField,
    Tower,
    TowerField,
    irreducible_polynomial,
    normal_element,
    parse_field,
    primitive_element,
    primitive_polynomial,
)
from ._functions import (
    AdditiveRoots,
    compose,
    conjugates,
    coordinates,
    degree,
    dual_basis,
    field_of,
    frobenius,
    inverse,
    is_normal,
    is_primitive,
    log,
    mex,
    minimal_polynomial,
    norm,
    order,
    roots,
    solve_additive,
    solve_quadratic,
    sqrt,
    square,
    times,
    trace,
    try_sqrt,
)
from ._labels import DigitGroup, format_label, parse_label
from ._library import kernel_name, set_thread_count, supported_kernels, thread_count, version
from ._matrices import (
    Matrix,
    characteristic_polynomial,
    determinant,
    kernel,
    multiply,
    rank,
    reduced_echelon_form,
    solve,
    transpose,
)
from ._polynomials import (
    Bezout,
    Division,
    Factor,
    Polynomial,
    berlekamp_massey,
    derivative,
    discriminant,
    divide,
    extended_gcd,
    factor,
    gcd,
    interpolate,
    is_irreducible,
    monic,
    parse_polynomial,
    pow_mod,
    resultant,
)
from ._tables import (
    Table,
    TableCheck,
    TablePicture,
    WrongEntry,
    check_table,
    draw_table,
    table,
    write_columns,
    write_table,
)
from ._verify import (
    Counterexample,
    Shard,
    Verification,
    merge_shards,
    search_shard,
    verify,
    verify_axioms,
    verify_definition,
    verify_shard,
)

__version__ = version()
dot = FieldArray.dot
# These two are left out of __all__, so that `import *` hides no built-in.
pow = _functions.pow
sum = FieldArray.sum

__all__ = [
    "AdditiveRoots",
    "Bezout",
    "Counterexample",
    "CustomField",
    "DigitField",
    "DigitGroup",
    "Division",
    "DivisionByZero",
    "DomainError",
    "Element",
    "Embedding",
    "Error",
    "Expression",
    "ExtensionField",
    "Factor",
    "FanPaarField",
    "Field",
    "FieldArray",
    "FieldMismatch",
    "LimitExceeded",
    "Matrix",
    "NimField",
    "Nimber",
    "OutOfRange",
    "ParseError",
    "Polynomial",
    "PolynomialField",
    "PrimeField",
    "Progress",
    "Shard",
    "Table",
    "TableCheck",
    "TablePicture",
    "Tower",
    "TowerField",
    "Verification",
    "WrongEntry",
    "WrongType",
    "berlekamp_massey",
    "characteristic_polynomial",
    "check_table",
    "compose",
    "conjugates",
    "coordinates",
    "degree",
    "derivative",
    "determinant",
    "discriminant",
    "divide",
    "dot",
    "draw_table",
    "dual_basis",
    "embed",
    "embeddings",
    "extended_gcd",
    "factor",
    "field_of",
    "format_label",
    "frobenius",
    "games",
    "gcd",
    "interpolate",
    "inverse",
    "irreducible_polynomial",
    "is_irreducible",
    "is_normal",
    "is_primitive",
    "kernel",
    "kernel_name",
    "limits",
    "log",
    "merge_shards",
    "mex",
    "minimal_polynomial",
    "monic",
    "multiply",
    "norm",
    "normal_element",
    "order",
    "parse_field",
    "parse_label",
    "parse_polynomial",
    "pow_mod",
    "primitive_element",
    "primitive_polynomial",
    "rank",
    "reduced_echelon_form",
    "resultant",
    "roots",
    "search_shard",
    "set_thread_count",
    "solve",
    "solve_additive",
    "solve_quadratic",
    "sqrt",
    "square",
    "supported_kernels",
    "table",
    "thread_count",
    "times",
    "trace",
    "transpose",
    "try_sqrt",
    "verify",
    "verify_axioms",
    "verify_definition",
    "verify_shard",
    "version",
    "write_columns",
    "write_table",
]

# Pickles name this package and not its private files, which may move.
for _name in __all__:
    if callable(_public := globals()[_name]):
        _public.__module__ = __name__
Matrix.zeros.__module__ = __name__
