import io
import json
import tempfile
import zlib

import numpy as np
import pytest
from reference import nim_product

import nimbers
from nimbers import table


def test_entries():
    powers = np.asarray(table("pow2", to=8))
    assert (powers.dtype, powers.tolist()) == ("u2", [[nim_product(2**x, 2**y) for y in range(9)] for x in range(9)])
    far = table("mul", rows=range(2**70, 2**70 + 1), columns=range(2, 4))
    assert np.asarray(far).tolist() == far.tolist() == [[nim_product(2**70, 2), nim_product(2**70, 3)]]
    assert np.asarray(table("1/x", "GF(5)")).tolist() == [None, 1, 3, 2, 4]
    assert table("x/y", "GF(2)").tolist() == [[None, 0], [None, 1]]
    assert (table("add", nimbers.DigitGroup(10)).at(958, 67), table("pow2").header(5)) == (915, 32)


@pytest.mark.parametrize(
    "action",
    [
        lambda: table("mul", rows=(0, 3)),
        lambda: table("mul", rows=range(0, 8, 2)),
        lambda: table("mul", rows=range(3), to=3),
        lambda: table("1/x", columns=range(3)),
        lambda: table("mul", "GF(4)", to=4).tolist(),
        lambda: table("mul", to=10**6).tolist(),
        lambda: format(table("mul"), "xlsx"),
        lambda: nimbers.draw_table(table("mul")).png(0),
    ],
)
def test_refusals(action):
    with pytest.raises(nimbers.Error):
        action()


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "md", "tex", "b"])
def test_what_is_written_is_checked(suffix, tmp_path):
    path = tmp_path / f"mul.{suffix}"
    nimbers.write_table(path, table("mul", to=3))
    assert nimbers.check_table(path, table("mul"))
    assert not nimbers.check_table(str(path), table("add"))


def test_each_format_has_its_name():
    small = table("mul", to=1)
    assert format(small, "csv") == "x\\y,0,1\n0,0,0\n1,0,1"
    assert json.loads(format(small, "json"))["version"] == 1
    assert format(small, "markdown").startswith("|")
    assert [r"\documentclass" in format(small, name) for name in ("latex", "tabular")] == [True, False]
    columns = io.BytesIO()
    nimbers.write_columns(columns, [table("x", to=2), table("x*x", to=2)], "csv", labels=False, hexadecimal=True)
    assert columns.getvalue() == b"0x0,0x0\n0x1,0x1\n0x2,0x3\n"


def test_wrong_entries_are_told():
    wrong = []
    result = nimbers.check_table(
        io.StringIO("2 3\n3 2\n"), table("mul"), first_row=1, first_column=2, on_wrong=wrong.append
    )
    assert (result.compared, result.wrong, wrong) == (4, 1, [(2, 2, 3, 2, 1)])
    assert nimbers.check_table(io.BytesIO(b"0 0 0 1"), table("mul"), layout="list", width=2)


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "inverses.b"
    path.write_text("old")
    with pytest.raises(nimbers.DomainError):
        nimbers.write_table(path, table("1/(x + 2)"))
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]
    with path.open("rb") as file, pytest.raises(io.UnsupportedOperation):
        nimbers.write_table(file, table("mul"))


def test_pictures():
    picture = nimbers.draw_table(table("mul", rows=range(2), columns=range(3)), digit=0)
    pixels = np.asarray(picture)
    assert (pixels == pixels[0, 0]).all(axis=2).tolist() == [[True, True, True], [True, False, True]]
    png = picture.png(2)
    rows = np.frombuffer(zlib.decompress(png[png.index(b"IDAT") + 4 : -16]), "u1").reshape(4, -1)
    assert png[16:24] == bytes([0, 0, 0, 6, 0, 0, 0, 4])
    assert np.array_equal(rows[:, 1:].reshape(4, 6, 3), pixels.repeat(2, 0).repeat(2, 1))


def test_a_notebook_shows_a_small_table_and_draws_a_large_one():
    small, large = table("mul", to=2), table("mul", to=255)
    assert "<tr><th>2</th><td>0</td><td>2</td><td>3</td></tr>" in small._repr_html_()
    assert (small._repr_png_(), large._repr_html_(), large._repr_png_()[:4]) == (None, None, b"\x89PNG")


def test_files_as_users_give_them(tmp_path):
    path = tmp_path / ("x" * 250 + ".csv")
    path.touch(0o600)
    nimbers.write_table(path, table("mul"))
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [path])
    with tempfile.NamedTemporaryFile("w+") as text:
        nimbers.write_table(text, table("mul"), "csv")
        text.seek(0)
        assert text.read() == path.read_text()
    with pytest.raises(FileNotFoundError, match=r"csv'$"):
        nimbers.write_table(tmp_path / "missing" / "x.csv", table("mul"))
    with pytest.raises(nimbers.WrongType, match="path"):
        nimbers.write_table(table("mul"), path)
