PYTHON ?= python3
BIN := .venv/bin
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 3 --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-slow test-newest

demo: .venv/installed
	$(BIN)/karuta review sample_videos/demo.mp4 --out out/demo --overwrite >/dev/null
	$(BIN)/karuta clips out/demo --round 3
	$(BIN)/karuta stats out/demo --record out/demo/record.html >/dev/null
	@$(BIN)/karuta review sample_videos/demo.mp4 --out out/demo --resume
	@printf '\nTo watch each take, and to correct a ruling:\n\n    %s\n' '$(BIN)/karuta open out/demo'

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/karuta models
	$(PYTEST) -m 'not slow'

# Whole matches, killed programs, a cluster and a second browser.
test-slow: .venv/installed-dev .geckodriver/bin/geckodriver
	sh scripts/debian_packages.sh firefox-esr
	$(BIN)/karuta models
	$(PYTEST) -m slow

# Debian has none.
.geckodriver/bin/geckodriver:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or put a geckodriver at $@"; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.geckodriver" --channel conda-forge geckodriver

# The newest Python gets other versions of our dependencies. It is given the built wheel, as a user's would be.
NEWEST ?= .newest/bin/python
test-newest: .venv-newest/installed
	.venv-newest/bin/python -m pip install --quiet --no-deps --force-reinstall .
	cd "$$(mktemp -d)" && PYTHONWARNINGS=error::DeprecationWarning "$(CURDIR)/.venv-newest/bin/karuta" review \
		"$(CURDIR)/sample_videos/endgame.mp4" --out match
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 .venv-newest/bin/pytest -q -n 2 --dist loadfile tests/karuta/media \
		tests/karuta/test_install.py tests/karuta/test_samples.py

.newest/bin/python:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or name a Python: make test-newest NEWEST=/path/to/python3"; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.newest" --channel conda-forge python

.venv-newest/installed: pyproject.toml | $(NEWEST)
	$(NEWEST) -m venv .venv-newest
	.venv-newest/bin/python -m pip install --quiet '.[dev]'
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/debian_packages.sh python3-venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -c 'import cv2' 2>/dev/null || sh scripts/debian_packages.sh libgl1 libglib2.0-0
	touch $@

# The simulator prints its cards with these fonts, and the pages are tested in Chromium.
.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev,chant,dask]'
	sh scripts/debian_packages.sh fonts-ipaexfont fonts-noto-cjk fonts-klee fonts-kouzan-mouhitsu \
		fonts-aoyagi-kouzan-t fonts-yozvox-yozfont chromium
	touch $@
