# Each target first installs what it needs into .venv. Python 3.11 or newer is all that it takes.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: example test test-fast lint docs lock accuracy benchmark test-slurm test-kills test-full-disk

example: .venv/installed
	@echo "Searching 50 E. coli genes, of which 12 share the LexA box, CTGTATATATATACAG"
	@$(BIN)/regulonscope run --configfile config/config.yaml

test: .venv/installed-test
	$(BIN)/pytest

test-fast: .venv/installed-test
	$(BIN)/pytest -m "not (workflow or whole)" --numprocesses auto --dist worksteal

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m regulonscope.config.describing > config/README.md

# Keeps the pins that still fit pyproject.toml. UPGRADE=1 moves all to their newest versions.
lock: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock \
		$(if $(UPGRADE),--upgrade)

# These three are too slow for CI, or need root.
test-slurm: .venv/installed-slurm
	bash tests/system/slurm.sh $(BIN)/regulonscope

test-kills: .venv/installed
	$(BIN)/python -m tests.system.kills $(KILLS)

test-full-disk: .venv/installed
	bash tests/system/full_disk.sh $(BIN)/regulonscope

# DATA is the folder that holds data/ and bench/score.py. ONLY names parts, as in ONLY=lists.
BENCHMARK_OPTIONS = "$(or $(DATA),$(error Say where the data and the scorer are: make $@ DATA=FOLDER))" \
	$(if $(ONLY),--only $(ONLY))

accuracy: .venv/installed
	$(BIN)/python -m benchmarks.accuracy $(BENCHMARK_OPTIONS)

benchmark: .venv/installed
	$(BIN)/python -m benchmarks.speed $(BENCHMARK_OPTIONS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("regulonscope needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing regulonscope into .venv, which takes a minute or two"
	$(INSTALL) --editable .
	@touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) --editable ".[$*]"
	@touch $@
