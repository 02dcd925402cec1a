# Every target sets up what it needs, given Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint reference

run: .venv/.installed  ## Revise a sample article and show the changes.
	$(BIN)/copydesk run articles/seed-library.md --diff

test: .venv/.installed-dev  ## The tests that need nothing but Python.
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: .venv/.installed-dev  ## Real servers, a real browser and real installs.
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/reference.py | diff docs/reference.md - || { echo "Run: make reference"; exit 1; }

reference: .venv/.installed  ## Generate docs/reference.md from the code.
	$(BIN)/python .ci/reference.py > docs/reference.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	touch $@ .venv/.installed
