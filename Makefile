# Each target first makes .venv, and installs into it whatever is missing.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint pictures

demo: .venv/app
	$(BIN)/smartcube demo

test: .venv/dev
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: .venv/app
	$(BIN)/python docs/make_pictures.py

.venv/app: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
