PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test bench docs screenshots

play: $(VENV)/.play
	$(BIN)/tessera $(ARGS)

test: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q components config ecs headless render systems tests
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

bench: $(VENV)/.play
	$(BIN)/tessera bench $(ARGS)

docs: $(VENV)/.play
	$(BIN)/python -m config.engine.schema.reference config.schemas:Config docs/tables.md

screenshots: $(VENV)/.test
	$(BIN)/python -m tests.render.gallery $(or $(INTO),docs --manual)

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 14) else "Tessera needs Python 3.11 to 3.13. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -c constraints.txt -e .
	touch $@

$(VENV)/.test: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.play
