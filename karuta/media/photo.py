"""Photos, turned the way the camera was held."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from karuta.errors import KarutaError

MAX_PIXELS = 120_000_000  # phones save 12 to 108 million
FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP", "GIF")
_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".avif", ".webp", ".tif", ".tiff", ".bmp", ".gif"}

register_heif_opener()


def is_photo(path: Path) -> bool:
    """By its name or, since names are lost in messaging apps, by what it holds."""
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        _open(path).close()
    except KarutaError:
        return False
    return True


def read_photo(path: Path) -> NDArray[np.uint8]:
    """As BGR."""
    with _open(path) as photo:
        try:
            upright = ImageOps.exif_transpose(photo)
        except (OSError, ValueError, EOFError, SyntaxError, RuntimeError) as error:
            raise KarutaError(
                "{path} is damaged ({error}). Copy it from the camera again.", path=path, error=error
            ) from None
    if upright.mode.startswith("I;16"):  # Pillow would clip these, not scale them
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    return np.ascontiguousarray(np.asarray(upright.convert("RGB"))[..., ::-1])


def _open(path: Path) -> Image.Image:
    if not path.exists():
        raise KarutaError("There is no file {path}. Check the name and the folder.", path=path)
    if not path.is_file():
        raise KarutaError("{path} is not a file. Name the photo itself.", path=path)
    if path.stat().st_size == 0:
        raise KarutaError("{path} is empty. Copy it from the camera again.", path=path)
    too_large = KarutaError(
        "{path} has over {most} million pixels. Export it smaller.", path=path, most=MAX_PIXELS // 10**6
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            photo = Image.open(path, formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise KarutaError("{path} cannot be read as a photo. Save it as JPEG, PNG or HEIC.", path=path) from None
    except (OSError, ValueError) as error:
        raise KarutaError(
            "{path} cannot be read ({error}). Check its permissions, or copy it again.", path=path, error=error
        ) from None
    if photo.width * photo.height > MAX_PIXELS:
        photo.close()
        raise too_large
    return photo
