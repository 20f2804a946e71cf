"""The library as a whole: its version, kernel and threads."""

from typing import SupportsIndex

from . import _core


def version() -> str:
    """The library's version, as major.minor.patch."""
    return _core.version()


def kernel_name() -> str:
    """The kernel that does the arithmetic: the one that NIMBERS_KERNEL names, or else the fastest on this CPU."""
    return _core.kernel_name()


def supported_kernels() -> list[str]:
    """The kernels that this CPU can run, fastest first."""
    return _core.supported_kernels()


def thread_count() -> int:
    """How many threads a huge product, a table or a search may use. No result depends on it."""
    return _core.thread_count()


def set_thread_count(count: SupportsIndex) -> None:
    """Sets that number for the whole process. 0, the default, means every core that it may run on."""
    _core.set_thread_count(count)
