"""The errors. Each is a nimbers.Error, and also the built-in error that fits."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of every error that the library raises.

    The first line of its message names the cause, and any further line offers a way out.
    """

    place: tuple[int, int] | None = None
    """The offset and length of the fault in a text such as an expression, in bytes of UTF-8."""


class DomainError(Error, ValueError):
    """The value asked for does not exist, or an argument is outside the operation's domain."""


class DivisionByZero(DomainError, ZeroDivisionError):
    """Zero was inverted, divided by, or raised to a negative power."""


class OutOfRange(DomainError, IndexError):
    """An index is past the end of an array or a matrix."""


class WrongType(Error, TypeError):
    """An argument is of the wrong kind, such as a plain number where an element is needed."""


class FieldMismatch(WrongType):
    """The operands belong to unrelated fields."""


class ParseError(Error, ValueError):
    """Text could not be read."""


class LimitExceeded(Error, ValueError):
    """The answer may exist, but computing it is past a stated limit or budget."""


@contextmanager
def as_our_errors() -> Iterator[None]:
    """For work that is left to NumPy, such as indexing, and that calls nothing of the user's."""
    try:
        yield
    except Error:
        raise
    except IndexError as error:
        raise OutOfRange(str(error)) from None
    except ValueError as error:
        raise DomainError(str(error)) from None
    except TypeError as error:
        raise WrongType(str(error)) from None
