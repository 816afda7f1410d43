"""The one kind of error that users see."""


class KarutaError(Exception):
    """Bad input. The message names the cause and the remedy."""


def missing_runtime(error: Exception) -> str:
    """For a compiled library that does not load. A fresh Windows lacks MSVCP140.dll, which several of ours need."""
    return (
        f"A system library is missing ({error}). On Windows, install the Microsoft Visual C++ Redistributable, from "
        "https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist and try again."
    )
