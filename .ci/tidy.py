"""Runs clang-tidy on every C++ source file.

clang-tidy spends half a minute on Boost's headers in each translation unit, so the files are joined into a few units.
A file that adds to no shared namespace is put in a namespace of its own, where its names cannot clash.
Joining the library also shows up any private name that two folders define.

Usage: tidy.py [UNIT...]      For the unit `bench`, NIMBERS_FLINT names the prefix of FLINT 3.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FLAGS = ["-std=c++20", '-DNIMBERS_VERSION="0"', "-DNIMBERS_HAVE_SIMDE", "-DBOOST_TEST_NO_MAIN"]
FLAGS += ["-DBOOST_TEST_ALTERNATIVE_INIT_API"]
FLAGS += ["-Wno-return-type"]  # Inside a namespace, main loses its implicit return.
FLAGS += ["-isystem/usr/include/eigen3"]
FLAGS += [f"-I{ROOT / folder}" for folder in ("include", "src", "tests")]


def unit_of(path: Path) -> str:
    parts = path.relative_to(ROOT).parts
    if parts[:2] == ("src", "kernels") and parts[2] != "digits":
        return path.stem if parts[2] == "isa" else "kernels"
    if parts[:2] == ("src", "python"):
        return "python"
    if parts[:2] == ("tests", "bench"):
        # PARI's macros break the headers of the other peers.
        return "pari" if "pari.h>" in path.read_text(encoding="utf-8") else "bench"
    return "library" if parts[0] == "src" else "tests"


def flags_of(unit: str) -> list[str]:
    """A kernel is checked with the flags that it is built with, and the benchmarks with the headers of FLINT 3."""
    if unit == "bench":
        return [f"-isystem{os.environ['NIMBERS_FLINT']}/include"]
    if unit == "python":
        return [f"-isystem{sysconfig.get_path('include')}"]
    rules = (ROOT / "src/kernels/kernels.cmake").read_text(encoding="utf-8")
    kernel = re.search(rf"nimbers_add_kernel\({unit} ([^)]*)\)", rules)
    flags = kernel[1].split() if kernel else []
    return flags + ["--target=aarch64-linux-gnu"] * any("armv8" in flag for flag in flags)


def joined(paths: list[Path]) -> str:
    headers: list[str] = []
    shared: list[str] = []
    private: list[str] = []
    for number, path in enumerate(paths):
        text = path.read_text(encoding="utf-8")
        if re.search(r"^(namespace nimbers|template <>)", text, re.MULTILINE):
            shared.append(f'#include "{path}"')
            continue
        for header in re.findall(r'^#include ([<"][^>"]+[>"])', text, re.MULTILINE):
            beside = path.parent / header[1:-1]
            headers.append(f'#include "{beside}"' if beside.is_file() else f"#include {header}")
        private.append(f'namespace file_{number} {{\n#include "{path}"\n}}')
    headers.sort(key=lambda line: "pari.h>" in line)
    return "\n".join([*headers, *shared, *private, ""])


def passes(unit: str, paths: list[Path]) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as file:
        file.write(joined(paths))
        file.flush()
        command = ["clang-tidy-16", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", file.name]
        result = subprocess.run([*command, "--", *FLAGS, *flags_of(unit)], capture_output=True, text=True, check=False)
    print(f"{unit}: {len(paths)} files" + (f"\n{result.stdout}{result.stderr}" if result.returncode else ""), flush=True)
    return result.returncode == 0


if __name__ == "__main__":
    units: dict[str, list[Path]] = defaultdict(list)
    for source in sorted(path for top in ("src", "tests", "examples") for path in (ROOT / top).rglob("*.cpp")):
        units[unit_of(source)].append(source)
    if unknown := set(sys.argv[1:]) - set(units):
        sys.exit(f"tidy.py: no unit is named {', '.join(sorted(unknown))}; the units are {', '.join(sorted(units))}")
    chosen = sorted(sys.argv[1:] or units, key=lambda unit: -len(units[unit]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(0 if all(list(pool.map(lambda unit: passes(unit, units[unit]), chosen))) else 1)
