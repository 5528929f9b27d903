# Each target first makes its environment, and installs into it whatever is missing.
PYTHON ?= python3
# Each is a version, which uv finds or fetches, or the path of an interpreter.
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
PYTEST ?= -q -n auto --maxprocesses 4

SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
UV := build/uv/$(SCRIPTS)/uv

.PHONY: demo test test-bluez lint tour pictures bundle test-versions test-oldest test-newest

demo: .venv/app
	$(BIN)/smartcube demo

test: .venv/dev
	$(BIN)/pytest $(PYTEST)

test-bluez: .venv/dev build/bluez/initrd.cpio
	$(BIN)/python -m pip install --quiet --editable '.[bluez]'
	$(BIN)/pytest -v tests/on_bluez

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

tour: .venv/dev
	$(BIN)/python -m tests.tour

pictures: .venv/dev
	$(BIN)/python -m pip install --quiet --editable '.[pictures]'
	$(BIN)/python -m tests.tour.manual

# An environment of its own keeps the tools for development out of the app.
bundle:
	$(PYTHON) -m venv build/bundle
	build/bundle/$(SCRIPTS)/python -m pip install --quiet '.[bundle]'
	build/bundle/$(SCRIPTS)/python -m PyInstaller --noconfirm --log-level WARN gui/smartcube.spec

test-versions: test-oldest test-newest

test-oldest: VERSION := $(OLDEST_PYTHON)
test-oldest: RESOLUTION := lowest-direct
test-newest: VERSION := $(NEWEST_PYTHON)
test-newest: RESOLUTION := highest
test-oldest test-newest: build/uv/ready
	$(UV) venv --quiet --clear --python $(VERSION) build/$@
	$(UV) pip install --quiet --python build/$@ --resolution $(RESOLUTION) --editable '.[dev]'
	build/$@/$(SCRIPTS)/pytest $(PYTEST)

build/bluez/initrd.cpio: tests/on_bluez/fetch.sh tests/on_bluez/init
	bash tests/on_bluez/fetch.sh build/bluez

build/uv/ready:
	$(PYTHON) -m venv build/uv
	build/uv/$(SCRIPTS)/python -m pip install --quiet 'uv>=0.8'
	touch $@

.venv/app: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
