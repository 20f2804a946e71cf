"""Files, which are given by their paths or already open."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

File: TypeAlias = str | os.PathLike[str] | IO[Any]


@contextmanager
def writer(file: File) -> Iterator[Callable[[bytes], object]]:
    """Gives a function that writes bytes. The file at a path is replaced only once all of it is written."""
    if isinstance(file, io.TextIOBase):
        decode = codecs.getincrementaldecoder("utf-8")().decode
        yield lambda piece: file.write(decode(piece))
    elif not isinstance(file, str | os.PathLike):
        yield file.write
    elif os.path.exists(file) and not os.path.isfile(file):  # A pipe or a device must stay what it is.
        with open(file, "wb") as stream:
            yield stream.write
    else:
        path = os.path.realpath(file)
        with open(f"{path}.{os.urandom(4).hex()}.part", "xb") as stream:
            try:
                yield stream.write
                stream.close()
                os.replace(stream.name, path)
            except BaseException:
                os.remove(stream.name)
                raise


@contextmanager
def reader(file: File) -> Iterator[Callable[[], bytes | str]]:
    """Gives a function that reads the next piece, which is empty at the end."""
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as stream:
            yield lambda: stream.read(io.DEFAULT_BUFFER_SIZE)
    else:
        yield lambda: file.read(io.DEFAULT_BUFFER_SIZE)
