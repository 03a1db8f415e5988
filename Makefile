PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest -p xdist --numprocesses logical --maxprocesses 8 --dist worksteal

.PHONY: run test quick compiled lint openapi bench pins

run: .venv/$(if $(filter postgres%,$(HANDHOLD_DATABASE_URL)),postgres,sqlite)
	$(BIN)/handhold serve $(ARGS)

test: compiled
	$(PYTEST) $(ARGS)

quick: compiled
	$(PYTEST) --quick -r fE $(ARGS)

# Where PYTHONDONTWRITEBYTECODE is set, each server that a test starts would otherwise compile the service again.
compiled: .venv/dev
	$(BIN)/python -m compileall -q service

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: .venv/dev
	$(BIN)/python -m tests.api.examples
	$(BIN)/handhold openapi --output openapi/openapi.json

bench: .venv/dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.bench.service $(ARGS)

pins:
	uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each of these files marks an install as done.
.venv/sqlite .venv/postgres .venv/dev: .venv/%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.$(if $(filter sqlite,$*),,[$*])'
	touch $@
