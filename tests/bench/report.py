"""Turns the benchmarks' results into the figures and the plot of docs/performance.md.

Usage: report.py BUILD_DIRECTORY DOCS_DIRECTORY

A benchmark is named job/contender/size. Its time is the least over its repetitions.
"""

import json
import math
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure

Key = tuple[str, str, str]
Times = dict[Key, float]

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
KERNELS = ["avx512", "vpclmul", "avx2", "pclmul", "pmull", "portable"]
PEERS = {"ntl": "NTL", "flint": "FLINT", "pari": "PARI", "pari_barrett": "PARI", "isal": "ISA-L", "m4ri": "M4RI", "galois": "galois"}

AGAINST_PEERS = {
    "product": "nim-product, {} bits",
    "nimber_product": "nim-product, {} bits, as a `Nimber`",
    "element_product": "nim-product, {} bits, as an `Element`",
    "inverse": "inverse in GF(2^{})",
    "bulk_scale": "`bulk::scale`, {} bits, an element",
    "bulk_add_scaled": "`bulk::add_scaled`, {} bits, an element",
    "ternary_product": "product in GF(3^{})",
    "ternary_inverse": "inverse in GF(3^{})",
    "gf2_product": "polynomial product over GF(2), degree {}",
    "gf2_gcd": "gcd over GF(2), degree {}",
    "gf2_factors": "factoring over GF(2), degree {}",
    "gf2_rank": "rank over GF(2), side {}",
    "mersenne_product": "polynomial product over GF(2^31 − 1), degree {}",
    "mersenne_gcd": "gcd over GF(2^31 − 1), degree {}",
    "mersenne_factors": "factoring over GF(2^31 − 1), degree {}",
    "mersenne_determinant": "determinant over GF(2^31 − 1), side {}",
    "fermat_determinant": "determinant over GF(65537), side {}",
    "polynomial_product": "polynomial product over GF(2^64), degree {}",
    "polynomial_gcd": "gcd over GF(2^64), degree {}",
    "polynomial_factors": "factoring over GF(2^64), degree {}",
    "determinant": "determinant over GF(2^64), side {}",
    "matrix_product": "matrix product over GF(2^64), side {}",
    "characteristic_polynomial": "characteristic polynomial over GF(2^64), side {}",
    "resultant": "resultant over GF(2^64), degree {}",
    "order": "order, {} bits",
    "minimal_polynomial": "minimal polynomial, {} bits",
    "first_logarithm": "first logarithm, {} bits",
    "binary_residue_product": "product in a binary `PolynomialField`, degree {}",
    "build_isomorphism": "building an isomorphism, {} bits",
    "labels_product": "Python: a million products in GF(2^{}), from NumPy's labels and back",
}

# A description, a benchmark, and the benchmark that it is measured in.
COSTS = [
    ("`Nimber` below 2^64, `a *= b`, in `Nimber64` products", "small_nimber_product/nimbers/64", "product/nimbers/64"),
    *[
        (f"`Element` of {bits} bits, `a *= b`, in `Nimber{bits}` products", f"element_product/nimbers/{bits}", f"product/nimbers/{bits}")
        for bits in (8, 16, 32, 64, 128)
    ],
    *[
        (f"`FieldArray` {job}, {bits} bits, an element, in that of `bulk::`", f"array_{job}/nimbers/{bits}", f"array_{job}/bulk/{bits}")
        for job in ("product", "scale")
        for bits in (8, 32, 128)
    ],
    ("64-bit inverse, in baseline products", "inverse/nimbers/64", "product/baseline/64"),
    ("64-bit square root, in baseline products", "sqrt/nimbers/64", "product/baseline/64"),
    ("64-bit logarithm in a batch, in baseline products", "logarithm_batch/nimbers/64", "logarithm_batch/baseline/64"),
    ("2^22-bit product on two threads, in those on one", "threaded_product/nimbers/4194304", "threaded_product/one_thread/4194304"),
    ("writing `mul` as CSV, in printing as many integers", "table_mul/nimbers/4096", "table_mul/baseline/4096"),
    ("writing `pow2` to 1,023, in copying the output", "table_pow2/nimbers/1024", "table_pow2/copy/1024"),
    ("the same in hexadecimal", "table_pow2_hex/nimbers/1024", "table_pow2_hex/copy/1024"),
    ("the same for 8 by 8 hexadecimal entries at exponent 16,000,000", "table_pow2_far/nimbers/8", "table_pow2_far/copy/8"),
    ("a dense transfinite product of degree 1,260, in that of a `PolynomialField` with a dense modulus", "dense_product/ordinals/1260", "dense_product/residues/1260"),
    ("its inverse, in that of the `PolynomialField`", "dense_inverse/ordinals/1260", "dense_inverse/residues/1260"),
    *[
        (f"a dense transfinite inverse of degree {degree:,}, in products", f"dense_inverse/ordinals/{degree}", f"dense_product/ordinals/{degree}")
        for degree in (1260, 237820)
    ],
    ("ter-sum of 10^6 digits, in those of 10^5", "ter_sum/nimbers/1000000", "ter_sum/nimbers/100000"),
    *[
        (f"Python: a million products of {bits} bits in a `FieldArray`, in those of C++", f"million_products/python/{bits}", f"million_products/nimbers/{bits}")
        for bits in (8, 16, 32, 64)
    ],
    ("Python: a product in GF(2^8), in that of two integers", "scalar_product/python/8", "scalar_product/integers/8"),
    ("Python: a product of `Nimber`s of 64 bits, in that of two integers", "scalar_product/python/64", "scalar_product/integers/64"),
    ("Python: `import nimbers`, in `import numpy`", "import/nimbers/1", "import/numpy/1"),
]


def key_of(name: str) -> Key:
    job, contender, size = name.split("/")[:3]
    return job, contender, size


def read_times(results: Path) -> Times:
    times: Times = {}
    for path in sorted(results.glob("*.json")):
        for run in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
            if run.get("error_occurred"):
                sys.exit(f"{run['name']}: {run['error_message']}")
            if run["run_type"] == "iteration":
                key = key_of(run["name"])
                times[key] = min(times.get(key, math.inf), run["real_time"] * SECONDS[run["time_unit"]])
    return times


def figure(value: float) -> str:
    """Two significant digits."""
    return f"{float(f'{value:.2g}'):,g}"


def duration(seconds: float) -> str:
    unit = next((unit for unit in reversed(SECONDS) if seconds >= SECONDS[unit]), "ns")
    return f"{figure(seconds / SECONDS[unit])} {unit.replace('u', 'µ')}"


def size_text(size: int) -> str:
    return f"2^{size.bit_length() - 1}" if size > 4096 and size.bit_count() == 1 else f"{size:,}"


def sizes_of(times: Times, job: str, contender: str) -> list[int]:
    return sorted(int(size) for j, c, size in times if (j, c) == (job, contender))


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def products_table(times: Times, kernel: str) -> str:
    others = [name for name in KERNELS if ("product", name, "64") in times]
    jobs = [("bulk_multiply", 64)] + [("product", bits) for bits in sizes_of(times, "product", "baseline")]
    rows = []
    for job, bits in jobs:
        baseline = times[job, "baseline", str(bits)]
        name = f"{size_text(bits)} bits" + (", in `bulk::multiply`" if job == "bulk_multiply" else "")
        ratios = [figure(baseline / times[job, contender, str(bits)]) for contender in ["nimbers", *others]]
        rows.append([name, duration(times[job, "nimbers", str(bits)]), *ratios])
    header = ["product", "time", f"**`{kernel}`**", *[f"`{name}`" for name in others]]
    return table("Nim-products: times as fast as the baseline", header, rows)


def functions_table(times: Times) -> str:
    jobs = ["inverse", "square", "sqrt", "frobenius"]
    rows = (
        [size_text(bits), *[figure(times[job, "nimbers", str(bits)] / times["product", "nimbers", str(bits)]) for job in jobs]]
        for bits in sizes_of(times, "frobenius", "nimbers")
    )
    return table("Other operations, in products of that size", ["bits", *[f"`{job}`" for job in jobs]], rows)


def peers_table(times: Times) -> str:
    rows = []
    for job, description in AGAINST_PEERS.items():
        for size in map(str, sizes_of(times, job, "nimbers")):
            peers = [(times[job, peer, size], name) for peer, name in PEERS.items() if (job, peer, size) in times]
            if peers:
                ours = times[job, "nimbers", size]
                ratio = min(peers)[0] / ours
                verdict = figure(ratio) + (" (**the peer wins**)" if ratio < 0.95 else "")
                shown = size if "^{}" in description else size_text(int(size))
                rows.append([description.format(shown), duration(ours), min(peers)[1], verdict])
    return table("Beside the peers", ["job", "time", "fastest peer", "times as fast"], rows)


def costs_table(times: Times) -> str:
    rows = ([text, duration(times[key_of(job)]), figure(times[key_of(job)] / times[key_of(unit)])] for text, job, unit in COSTS)
    return table("Other costs", ["job", "time", "ratio"], rows)


def growth(times: Times) -> str:
    exponent = math.log2(times["product", "nimbers", str(1 << 20)] / times["product", "nimbers", "4096"]) / 8
    return f"From 4,096 to 2^20 bits the time of a product grows as n^{exponent:.2f}.\n"


def plot(times: Times, kernel: str, path: Path) -> None:
    picture = Figure(figsize=(7, 4), layout="constrained")
    axes = picture.add_subplot(xlabel="bits", ylabel="times as fast as the baseline", title="One product, on one thread")
    sizes = sizes_of(times, "product", "baseline")
    for contender, label in (("nimbers", f"nimbers, {kernel}"), ("portable", "nimbers, portable"), ("ntl", "NTL with gf2x")):
        if ("product", contender, "64") in times:
            ratios = [times["product", "baseline", str(n)] / times["product", contender, str(n)] for n in sizes]
            axes.plot(sizes, ratios, "o-", label=label)
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend()
    picture.savefig(path, dpi=100, metadata={"Software": None})


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def main(build: Path, docs: Path) -> None:
    times = read_times(build / "results")
    kernel = output_of(str(build / "nimber"), "--version").split()[-1].rstrip(")")
    cpu = re.findall(r"Model name:\s*(.*)", output_of("env", "LC_ALL=C", "lscpu"))[0]
    compiler = re.findall(r"CMAKE_CXX_COMPILER:\w+=(.*)", (build / "CMakeCache.txt").read_text(encoding="utf-8"))[0]
    parts = [
        f"Measured on: {cpu}, whose best kernel is `{kernel}`. Compiler: {output_of(compiler, '--version').splitlines()[0]}.\n",
        "![The speed of a product against its size](images/performance.png)\n",
        growth(times),
        products_table(times, kernel),
        functions_table(times),
        peers_table(times),
        costs_table(times),
    ]
    page = docs / "performance.md"
    prose = page.read_text(encoding="utf-8").partition("## Figures\n")[0]
    page.write_text(prose + "## Figures\n\n" + "\n".join(parts), encoding="utf-8")
    plot(times, kernel, docs / "images" / "performance.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
