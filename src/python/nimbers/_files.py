"""Files, which are given by their paths or already open."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeAlias

from ._errors import WrongType

File: TypeAlias = str | os.PathLike[str] | IO[Any]


def _opened(file: Any, method: str) -> Any:
    if not hasattr(file, method):
        raise WrongType(f"expected a path or an open file, not a value of type {type(file).__name__}")
    return getattr(file, method)


@contextmanager
def writer(file: File) -> Iterator[Callable[[bytes], object]]:
    """Gives a function that writes bytes. The file at a path is replaced only once all of it is written."""
    if not isinstance(file, str | os.PathLike):
        write, decode = _opened(file, "write"), codecs.getincrementaldecoder("utf-8")().decode
        yield (lambda piece: write(decode(piece))) if hasattr(file, "encoding") else write
    elif os.path.exists(file) and not os.path.isfile(file):  # A pipe or a device must stay what it is.
        with open(file, "wb") as stream:
            yield stream.write
    else:
        path = os.path.realpath(file)
        part = os.path.join(os.path.dirname(path), f"nimbers-{os.urandom(4).hex()}.part")
        try:
            with open(part, "xb") as stream:
                with suppress(FileNotFoundError), open(path, "r+b") as old:  # Fails if the file is read-only.
                    os.chmod(part, os.stat(old.fileno()).st_mode)
                yield stream.write
            os.replace(part, path)
        except BaseException as error:
            with suppress(OSError):
                os.remove(part)
            if isinstance(error, OSError) and error.filename == part:
                error.filename = os.fspath(file)
            raise


@contextmanager
def reader(file: File) -> Iterator[Callable[[], bytes | str]]:
    """Gives a function that reads the next piece, which is empty at the end."""
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as stream:
            yield lambda: stream.read(io.DEFAULT_BUFFER_SIZE)
    else:
        yield lambda: _opened(file, "read")(io.DEFAULT_BUFFER_SIZE)
