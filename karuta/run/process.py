"""Settings of the whole process. The commands make them, and a program that calls us keeps its own."""

import ctypes
import io
import os
import platform
import sys
from typing import TextIO

M_ARENA_MAX = -8  # from malloc.h


def tune_process() -> None:
    """Before NumPy or OpenCV is imported."""
    sys.stdout, sys.stderr = _usable(sys.stdout), _usable(sys.stderr)
    encoding = sys.stderr.encoding
    if sys.stderr is sys.__stderr__:
        # MediaPipe is hushed by pointing descriptor 2 at NUL. Our words would be lost, and on Windows, fail.
        sys.stderr = open(os.dup(2), "w", 1, encoding, "backslashreplace", closefd=False)  # noqa: SIM115
    # Decoding and hearing fill the other cores, and these libraries' idle workers would spin on them.
    for threads in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(threads, "1")
    if platform.libc_ver()[0] == "glibc":
        # Each round's decoding threads would get heaps of their own, whose free space piles up through a match.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _usable(stream: TextIO | None) -> TextIO:
    """With no console, Windows gives a program no stream, or NUL, which claims to be a console and is not one."""
    try:
        if stream and stream.isatty():
            os.get_terminal_size(stream.fileno())
    except OSError:
        return _Nowhere()
    return stream or _Nowhere()
