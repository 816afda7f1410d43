#!/bin/sh
# Installs karuta for this user if need be, and opens it. This part only gets a Python: starter/install.py does the rest.
UV_VERSION=0.13.15
PYTHON_VERSION=3.13
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

# A file manager on Linux gives no window to show progress in.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$KARUTA_IN_WINDOW" ] && [ "$(uname -s)" = Linux ]; then
  export KARUTA_IN_WINDOW=1
  for window in 'ptyxis --' 'gnome-terminal --' 'konsole -e' 'xfce4-terminal -x' 'x-terminal-emulator -e' 'xterm -e'; do
    command -v "${window% *}" >/dev/null && exec $window sh "$here/${0##*/}" "$@"
  done
fi

say() { cat "$here/starter/words/$1.txt"; }
stop() {
  [ ! -t 0 ] || { printf '[Enter] ' && read -r _; }
  exit 1
}
fail() { say "$1" >&2; stop; }
fetch() {
  if command -v curl >/dev/null; then
    curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --output "$2" "$1"
  else
    wget --quiet --show-progress --timeout 60 --tries 2 --output-document "$2" "$1"
  fi
}

if [ ! -f "$here/starter/install.py" ]; then
  echo 'ZIP をすべて展開し、できたフォルダーの中でダブルクリックしてください。'
  echo 'Unpack the whole ZIP file, and double-click this inside the folder that it makes.'
  echo '请解压整个 ZIP 文件，然后在解压出的文件夹中双击本文件。'
  stop
fi

case $(uname -s) in
  Darwin) system=apple-darwin data="$HOME/Library/Application Support" sha256='shasum -a 256' ;;
  Linux) system=unknown-linux-gnu data=${XDG_DATA_HOME:-$HOME/.local/share} sha256=sha256sum ;;
  *) fail unsupported ;;
esac
case $(uname -m) in
  x86_64) build=uv-x86_64-$system ;;
  arm64 | aarch64) build=uv-aarch64-$system ;;
  *) fail unsupported ;;
esac

export KARUTA_PROGRAM="$data/karuta/program"
export UV_PYTHON_INSTALL_DIR="$KARUTA_PROGRAM/python" UV_CACHE_DIR="$KARUTA_PROGRAM/cache"
export UV_MANAGED_PYTHON=1 UV_SYSTEM_CERTS=1 # a school's network may have certificates of its own
uv="$KARUTA_PROGRAM/uv-$UV_VERSION"

if [ ! -x "$uv" ]; then
  say tools
  mkdir -p "$KARUTA_PROGRAM" && work=$(mktemp -d "$KARUTA_PROGRAM/fetching.XXXXXX") || fail unfinished
  trap 'rm -rf "$work"' EXIT
  url=${UV_DOWNLOAD_URL:-https://github.com/astral-sh/uv/releases/download/$UV_VERSION}/$build.tar.gz
  fetch "$url" "$work/uv.tar.gz" && fetch "$url.sha256" "$work/published" || fail unfinished
  [ "$($sha256 <"$work/uv.tar.gz" | head -c 64)" = "$(head -c 64 "$work/published")" ] || fail damaged
  tar -xzf "$work/uv.tar.gz" -C "$work" && mv "$work/$build/uv" "$uv" || fail unfinished
  rm -rf "$work"
fi
if ! "$uv" python find --offline --system --no-project $PYTHON_VERSION >/dev/null 2>&1; then
  say python
  "$uv" python install --no-bin $PYTHON_VERSION || fail unfinished
fi
"$uv" run --quiet --python $PYTHON_VERSION --script "$here/starter/install.py" "$@" || stop
