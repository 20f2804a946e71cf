import doctest
import inspect
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import nimbers

ROOT = Path(__file__).parents[2]


def sessions():
    """The pycon blocks of each page run as one session, and one that imports galois by itself."""
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        blocks = re.findall(r"^```pycon\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        for with_galois in (False, True):
            if chosen := [block for block in blocks if ("import galois" in block) == with_galois]:
                yield pytest.param("\n".join(chosen), id=page.stem + "-galois" * with_galois)


@pytest.mark.parametrize("session", [*sessions(), pytest.param(nimbers.__doc__, id="docstring")])
def test_the_docs(session, tmp_path, monkeypatch):
    if "import galois" in session:
        pytest.importorskip("galois")
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(session, {}, "session", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.stem)
def test_the_examples_which_check_themselves(example):
    runpy.run_path(str(example), run_name="__main__")


def test_every_public_name_has_a_docstring():
    public = [(name, getattr(module, name)) for module in (nimbers, nimbers.games) for name in module.__all__]
    for owner, value in list(public):
        if inspect.isclass(value):
            members = inspect.getmembers(value, lambda m: inspect.isfunction(m) or isinstance(m, property))
            public += [(f"{owner}.{name}", member) for name, member in members if not name.startswith("_")]
    assert [name for name, value in public if not value.__doc__] == []


def test_scalars_need_no_numpy():
    program = "import nimbers, sys; nimbers.Field('aes').polynomial([2, 1]).roots(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_version_is_the_librarys():
    project = tomllib.loads((ROOT / "src/python/pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"] == nimbers.__version__
    assert nimbers.kernel_name() in nimbers.supported_kernels()
