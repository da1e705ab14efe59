ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
TESTED_ON := If a package failed to compile, delete .venv and use Python 3.11 to 3.15, as in: make PYTHON=python3.14

.PHONY: demo run test lint bench constraints

demo: .venv/has-demo
	$(BIN)/veil-lead demo

run: .venv/has-postgres .env
	$(BIN)/veil-lead run

# The tests start the bot dozens of times, so it is compiled once even where Python is told to write no bytecode.
test: .venv/has-dev
	$(BIN)/python -m compileall -q bot engine migrations
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ONLY)

# Needs uv. Its lock files record download addresses, so only this plain list is kept.
constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -q -o constraints.txt

.env:
	cp .env.example .env

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "veil-lead needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) '.[$*]' || { echo "$(TESTED_ON)" >&2; exit 1; }
	@touch $@
