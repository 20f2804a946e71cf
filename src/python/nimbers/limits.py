"""The stated limits, under the names that they have in C++, such as label_bits. A later release may raise them."""

from . import _core

_LIMITS = _core.limits()


def __getattr__(name: str) -> int:
    if name not in _LIMITS:
        raise AttributeError(f"there is no limit named {name!r}")
    return _LIMITS[name]


def __dir__() -> list[str]:
    return list(_LIMITS)
