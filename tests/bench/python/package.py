"""Times the Python package beside galois, NumPy and Python's integers, and prints JSON as Google Benchmark does."""

import json
import subprocess
import sys
import timeit
from collections.abc import Iterator

import galois
import numpy as np

import nimbers

Row = tuple[str, float]

LENGTH = 10**6


def seconds(statement: str, number: int = 1, repeat: int = 15, **names: object) -> float:
    return min(timeit.repeat(statement, globals={"np": np, **names}, number=number, repeat=repeat)) / number


def arrays(bits: int) -> Iterator[Row]:
    a, b = np.random.default_rng(1).integers(0, 2**bits, (2, LENGTH), dtype=f"uint{bits}")
    ours, theirs = nimbers.Field(f"GF(2^{bits})").array, galois.GF(2**bits)
    round_trip = "np.asarray(array(a) * array(b))"
    yield f"million_products/python/{bits}", seconds("x * y", 5, x=ours(a), y=ours(b))
    yield f"labels_product/nimbers/{bits}", seconds(round_trip, array=ours, a=a, b=b)
    # At 64 bits galois works on Python's integers one at a time, so a hundredth of the array is timed.
    part = 100 if bits == 64 else 1
    a, b = a[: LENGTH // part], b[: LENGTH // part]
    yield f"labels_product/galois/{bits}", part * seconds(round_trip, repeat=7, array=theirs, a=a, b=b)


def scalars() -> Iterator[Row]:
    for bits, make, a, b in [(8, nimbers.Field("GF(256)"), 200, 77), (64, nimbers.Nimber, 3**40, 5**27)]:
        yield f"scalar_product/python/{bits}", seconds("a * b", 10**5, a=make(a), b=make(b))
        yield f"scalar_product/integers/{bits}", seconds("a * b", 10**5, a=a, b=b)


def imports() -> Iterator[Row]:
    for module in ("nimbers", "numpy"):
        program = f"from time import perf_counter as now; start = now(); import {module}; print(now() - start)"
        yield (
            f"import/{module}/1",
            min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(7)),
        )


if __name__ == "__main__":
    rows = [row for bits in (8, 16, 32, 64) for row in arrays(bits)] + [*scalars(), *imports()]
    runs = [{"name": name, "run_type": "iteration", "real_time": time, "time_unit": "s"} for name, time in rows]
    print(json.dumps({"benchmarks": runs}, indent=1))
