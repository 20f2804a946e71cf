"""Making, writing, drawing and checking tables."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, Self, SupportsIndex

from . import _core, limits
from ._arguments import FieldLike, Watcher, as_field, as_integer
from ._errors import DomainError, LimitExceeded, WrongType
from ._files import File, reader, writer
from ._labels import DigitGroup
from ._mixins import Immutable

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_FORMAT_OF_SUFFIX = {"": "text", "txt": "text", "md": "markdown", "tex": "latex", "b": "bfile"}
_SHOWN_SIDE = 32  # A longer table is shown as its picture,
_DRAWN_SIDE = 1024  # unless it is longer than this.


def _window(given: range | None, default: range, last: SupportsIndex | None) -> range:
    if given is None:
        return default if last is None else range(as_integer(last) + 1)
    if not isinstance(given, range) or given.step != 1:
        raise WrongType(f"rows and columns are given as in range(4, 16), with no step, and not as {given!r}")
    if last is not None:
        raise DomainError("to sets both the rows and the columns, so it goes with neither")
    return given


class Table(Immutable, _core.Value):
    """The labels of an expression in x (the row), or in x and y (the column), computed when they are asked for.

    kind is "add", "mul", "pow", "pow2", "tersum" or an expression. With no field it computes in the nimbers, and
    "tersum" in base 3. The window is from 0 to `to`, or is given by two ranges; by default it is that of the program.
    np.asarray gives the entries, and format(table, "csv") the text in any format of write_table.
    """

    __array_ufunc__ = None

    _rows: range
    _columns: range

    def __new__(
        cls,
        kind: str,
        field: FieldLike | DigitGroup | None = None,
        *,
        to: SupportsIndex | None = None,
        rows: range | None = None,
        columns: range | None = None,
    ) -> Self:
        where = [] if field is None else [as_field(field) if isinstance(field, str) else field]
        self = _core.share(cls, _core.table(kind, *where))
        if columns is not None and not self.has_columns():
            raise DomainError("a table in x alone has no columns")
        default_rows, default_columns = _core.default_window(self)
        self._rows = _window(rows, default_rows, to)
        self._columns = _window(columns, default_columns, to) if self.has_columns() else range(1)
        return self

    @property
    def rows(self) -> range:
        """The values of x."""
        return self._rows

    @property
    def columns(self) -> range:
        """The values of y; for a table in x alone, just 0."""
        return self._columns

    @property
    def expression(self) -> str:
        """What the kind stands for: "[2^x] * [2^y]" for pow2."""
        return _core.to_string(self)

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of rows, and that of columns unless the table is in x alone."""
        sides = (self.rows, self.columns) if self.has_columns() else (self.rows,)
        return tuple(max(side.stop - side.start, 0) for side in sides)

    def has_columns(self) -> bool:
        """False for a table in x alone."""
        return _core.has_columns(self)

    def at(self, x: SupportsIndex, y: SupportsIndex = 0) -> int | None:
        """One entry, in the window or not; None where it is undefined."""
        return _core.table_entry(self, x, y)

    def header(self, index: SupportsIndex) -> int:
        """What heads a row or a column: its index, or for pow2 that power of two."""
        return _core.header(self, index)

    def _entries(self) -> list[int | None]:
        if self.shape[0] * (self.columns.stop - self.columns.start) * 32 > limits.array_bytes:
            raise LimitExceeded(f"a table of shape {self.shape} is too large to hold\nwrite_table streams it to a file")
        text = io.StringIO()
        write_table(text, self, "csv", labels=False, hexadecimal=True)
        text.seek(0)
        return [int(cell, 16) if cell.strip('"\r\n') else None for line in text for cell in line.split(",")]

    def tolist(self) -> list[Any]:
        """The entries of the window, row by row; None where one is undefined."""
        entries, width = self._entries(), len(self.columns)
        return [entries[i : i + width] for i in range(0, len(entries), width)] if self.has_columns() else entries

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        from ._numpy import as_requested, narrowest

        return as_requested(narrowest(self._entries()).reshape(self.shape), dtype, copy)

    def __format__(self, spec: str) -> str:
        text = io.StringIO()
        write_table(text, self, spec or "text")
        return text.getvalue().rstrip("\n")

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return str(self) if max(self.shape) <= _SHOWN_SIDE else f"<Table of {self.expression}, of shape {self.shape}>"

    def _repr_html_(self) -> str | None:
        if max(self.shape) > _SHOWN_SIDE:
            return None
        import csv
        from html import escape

        def line(cells: list[str], tag: str) -> str:
            return f"<tr><th>{escape(cells[0])}</th>{''.join(f'<{tag}>{escape(c)}</{tag}>' for c in cells[1:])}</tr>"

        text = format(self, "csv")
        if len(text) > csv.field_size_limit():
            return None
        head, *body = csv.reader(io.StringIO(text))
        return f"<table><thead>{line(head, 'th')}</thead><tbody>{''.join(line(r, 'td') for r in body)}</tbody></table>"

    def _repr_png_(self) -> bytes | None:
        return draw_table(self).png() if _SHOWN_SIDE < max(self.shape) <= _DRAWN_SIDE else None


table = Table


def _checked(table: Table) -> Table:
    if not isinstance(table, Table):
        raise WrongType(f"expected nimbers.Table, not a value of type {type(table).__name__}")
    return table


def _style(file: File, format: str | None, labels: bool, hexadecimal: bool, offset: SupportsIndex) -> SimpleNamespace:
    if format is None:
        suffix = os.path.splitext(file)[1][1:].lower() if isinstance(file, str | os.PathLike) else ""
        format = _FORMAT_OF_SUFFIX.get(suffix, suffix)

    def warn(message: str) -> None:
        warnings.warn(message, stacklevel=3)

    return SimpleNamespace(format=format, labels=labels, hexadecimal=hexadecimal, offset=offset, on_warning=warn)


def write_table(
    file: File,
    table: Table,
    format: str | None = None,
    *,
    labels: bool = True,
    hexadecimal: bool = False,
    offset: SupportsIndex = 0,
    progress: Watcher = None,
) -> None:
    """Writes a table as it is computed, to a path or an open file, in memory that does not grow with it.

    format is "text", "csv", "json", "markdown", "latex", "tabular" or "bfile", and by default as the path ends.
    labels says whether rows and columns have headers, and offset is the first index of a b-file.
    """
    style = _style(file, format, labels, hexadecimal, offset)
    with writer(file) as write:
        _core.write_table(write, _checked(table), table.rows, table.columns, style, progress)


def write_columns(
    file: File,
    tables: Iterable[Table],
    format: str | None = None,
    *,
    labels: bool = True,
    hexadecimal: bool = False,
    progress: Watcher = None,
) -> None:
    """Writes tables in x alone side by side, as write_table writes one. They have the same field and rows."""
    tables = [_checked(table) for table in tables]
    if len({table.rows for table in tables}) != 1:
        raise DomainError("write_columns takes one or more tables with the same rows")
    with writer(file) as write:
        _core.write_columns(write, tables, tables[0].rows, _style(file, format, labels, hexadecimal, 0), progress)


class TablePicture(SimpleNamespace):
    """One pixel for each entry of a table, as red, green and blue bytes row by row. A notebook shows it."""

    width: int
    height: int
    pixels: bytes

    def png(self, scale: SupportsIndex | None = None) -> bytes:
        """The bytes of a PNG file, with scale pixels to an entry each way; by default about 512 in all."""
        import struct
        import zlib

        scale = max(1, 512 // max(self.width, self.height)) if scale is None else as_integer(scale)
        if scale < 1 or self.width * self.height * scale**2 > 2**28:
            raise DomainError("the scale of a picture must be positive, and give at most 2^28 pixels")
        pixels = self.__array__().repeat(scale, axis=1)
        rows = b"".join((b"\0" + row.tobytes()) * scale for row in pixels)  # The 0 says that a row has no filter.
        header = struct.pack(">II5B", self.width * scale, self.height * scale, 8, 2, 0, 0, 0)
        chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
        )

    def save(self, file: File, scale: SupportsIndex | None = None) -> None:
        """Writes png(scale) to a path or an open file."""
        with writer(file) as write:
            write(self.png(scale))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        from ._numpy import as_requested

        pixels = np.frombuffer(bytearray(self.pixels), np.uint8)
        return as_requested(pixels.reshape(self.height, self.width, 3), dtype, copy)

    def __repr__(self) -> str:
        return f"<TablePicture of {self.width} by {self.height} entries>"

    def _repr_png_(self) -> bytes:
        return self.png()


def draw_table(
    table: Table, *, logarithmic: bool | None = None, digit: SupportsIndex | None = None, progress: Watcher = None
) -> TablePicture:
    """Colours a table from dark violet for its least entry to yellow for its greatest; an undefined entry is white.

    With logarithmic, which is the default for pow2 alone, colour follows log(1 + entry). digit shows only that digit of
    each entry, from 0 at the lowest.
    """
    return _core.draw_table(_checked(table), table.rows, table.columns, logarithmic, digit, progress)


class WrongEntry(NamedTuple):
    """An entry of a saved table that differs from the one computed. An empty or undefined entry is None."""

    line: int
    x: int
    y: int
    found: int | None
    expected: int | None


class TableCheck(SimpleNamespace):
    """What check_table took a file to be, and what it found. It is true only if it found no fault."""

    layout: str
    compared: int
    wrong: int
    lines_of_text: int
    index_breaks: int
    first_index_break: int

    def __bool__(self) -> bool:
        return self.wrong == 0 and self.index_breaks == 0


def check_table(
    file: File,
    table: Table,
    *,
    on_wrong: Callable[[WrongEntry], object] | None = None,
    layout: str | None = None,
    labels: bool | None = None,
    row_labels: bool = False,
    column_labels: bool = False,
    first_row: SupportsIndex = 0,
    first_column: SupportsIndex = 0,
    offset: SupportsIndex | None = None,
    width: SupportsIndex | None = None,
    hexadecimal: bool = False,
    refuse_doubtful: bool = False,
    progress: Watcher = None,
) -> TableCheck:
    """Compares a saved table or b-file with a table, whatever its window, and tells on_wrong of each wrong entry.

    The file's structure shows its layout, unless that is given as "grid", "wrapped", "list", "long_form",
    "antidiagonals", "triangle" or "sbox". The other options are those of TableCheckOptions in C++.
    """
    options = SimpleNamespace(**locals())
    with reader(file) as read:
        return _core.check_table(read, table, options, progress)
