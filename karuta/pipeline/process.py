"""Settings of the whole process. The commands make them, and a program that calls us keeps its own."""

import ctypes
import os
import platform

M_ARENA_MAX = -8  # from malloc.h


def tune_process() -> None:
    """Before NumPy or OpenCV is imported."""
    # Decoding and hearing fill the other cores, and these libraries' idle workers would spin on them.
    for threads in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(threads, "1")
    if platform.libc_ver()[0] == "glibc":
        # Each round's decoding threads would get heaps of their own, whose free space piles up through a match.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
