"""An icon on the desktop that starts `karuta open`."""

import re
import shlex
import sys
from pathlib import Path

import platformdirs

from karuta.errors import KarutaError, cause

ICON = Path(__file__).parent / "static/icon.svg"
ARGUMENTS = "-m karuta open"


def install_launcher() -> list[Path]:
    wanted = launchers(sys.platform, sys.executable)
    for path, text in wanted.items():
        try:
            if path.exists() and ARGUMENTS.encode() not in path.read_bytes():
                raise KarutaError(
                    "{path} was not written by karuta, so it will not be replaced. Move or rename it.", path=path
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogateescape"))
            path.chmod(0o755)
        except OSError as error:
            raise KarutaError(
                "{path} cannot be written: {strerror}. Check its folder's permissions.",
                path=path,
                strerror=cause(error),
            ) from None
    return list(wanted)


def launchers(platform: str, python: str) -> dict[Path, str]:
    """-P keeps a folder called karuta, in whatever folder the launcher starts, from being run in our place."""
    desktop = platformdirs.user_desktop_path()
    if platform == "win32":
        # The code page is changed first, so that the path may be in Japanese.
        command = f'"{python.replace("%", "%%")}" -P {ARGUMENTS}'
        return {desktop / "Karuta.cmd": f"@chcp 65001>nul\r\n@{command}\r\n@if errorlevel 1 pause\r\n"}
    if platform == "darwin":
        return {desktop / "Karuta.command": f"#!/bin/sh\nexec {shlex.quote(python)} -P {ARGUMENTS}\n"}
    # The desktop entry specification escapes twice: once as an argument, and once as a value.
    quoted = re.sub(r'(["`$\\])', r"\\\1", python).replace("\\", "\\\\").replace("%", "%%")
    fields = {
        "Type": "Application",
        "Name": "Karuta",
        "Name[ja]": "かるた",
        "Name[zh_CN]": "歌牌",
        "Exec": f'"{quoted}" -P {ARGUMENTS}',
        "Icon": ICON,
        "Terminal": "true",
        "Categories": "Game;",
    }
    entry = "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in fields.items())
    folders = [platformdirs.user_data_path() / "applications", *filter(Path.is_dir, [desktop])]
    return {folder / "karuta.desktop": entry for folder in folders}
