PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint compiled bench docs screenshots animation

play: $(VENV)/.play
	$(BIN)/tessera $(ARGS)

test: $(VENV)/.test
	$(MAKE) -j 2 lint compiled
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One run fills the tests' kernel cache, so that the two workers do not both compile the same code.
compiled: $(VENV)/.test
	$(BIN)/python -m compileall -q components config ecs headless render systems tests
	NUMBA_CACHE_DIR=.pytest_cache/kernels $(BIN)/tessera --headless --mode expedition --seed 1

bench: $(VENV)/.play
	$(BIN)/tessera bench $(ARGS)

docs: $(VENV)/.play
	$(BIN)/python -m config.engine.schema.reference config.schemas:Config docs/tables.md

screenshots: $(VENV)/.test
	$(BIN)/python -m tests.render.gallery $(or $(INTO),docs --manual)

animation: $(VENV)/.test
	$(BIN)/python -m tests.render.animation docs/tessera.gif

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 14) else "Tessera needs Python 3.11 to 3.13. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -c constraints.txt -e .
	touch $@

$(VENV)/.test: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.play
