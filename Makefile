# Needs only Python 3.11 to 3.13 and make. `make help` lists the targets.
PYTHON ?= $(shell command -v python3.11 || command -v python3)
UV := .tools/bin/uv
SYNC := $(UV) sync --quiet --frozen --compile-bytecode --python .tools/bin/python
BIN := .venv/bin
ACTIVATE := @echo; echo 'For `shieldmart` and plain `dbt build`, run: source .venv/bin/activate'

# Set for another dbt project, these would steer the dbt that lint and dbt-docs run.
unexport DBT_TARGET DBT_PROFILE DBT_PROFILES_DIR DBT_PROJECT_DIR

.PHONY: help setup setup-extras run test test-extras lint format golden-update golden-track dbt-docs

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1: /p' Makefile

setup: .venv/.synced ## Install the locked dependencies into .venv, and compile the models into your cache
	$(BIN)/shieldmart build --out target/setup --quiet --exclude-resource-type unit_test
	$(ACTIVATE)

run: .venv/.synced ## Run the main job with the simulated judge; never billed
	$(BIN)/python runner/run.py --all --jev mock
	$(ACTIVATE)

test: .venv/.synced ## Run the tests that need no extra
	$(BIN)/pytest --numprocesses auto --dist loadfile -m 'not extras'
	$(ACTIVATE)

setup-extras: .venv-extras/.synced ## Install everything, with Spark, Stable-Baselines3, Transformers and Marionette, into .venv-extras

test-extras: .venv-extras/.synced ## Run the other tests, which download two small models; needs Java, Chromium, Firefox and LibreOffice
	.venv-extras/bin/pytest --numprocesses auto --dist loadfile -m extras

lint: .venv/.synced ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	SHIELDMART_HOME=target/lint $(BIN)/sqlfluff lint models tests/dbt analyses

format: .venv/.synced ## Fix style
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	SHIELDMART_HOME=target/lint $(BIN)/sqlfluff fix models tests/dbt analyses

golden-update: .venv/.synced ## Rewrite the goldens, after a change to their generator
	$(BIN)/python -m tests.golden update

golden-track: .venv/.synced ## Run the golden set, and add the result to the workspace as a suite
	$(BIN)/python -m tests.golden track
	$(BIN)/shieldmart report

dbt-docs: .venv/.synced ## Write dbt's docs and lineage graph to target/static_index.html
	$(BIN)/dbt build --quiet
	$(BIN)/dbt docs generate --static

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check 'uv>=0.13,<0.14'

.venv/.synced: uv.lock pyproject.toml | $(UV)
	$(SYNC)
	@touch $@

# pip installs torch because it honours a CPU-only wheel that the machine is set up with. The GPU one is 3 GB.
.venv-extras/.synced: uv.lock pyproject.toml | $(UV)
	UV_PROJECT_ENVIRONMENT=.venv-extras $(SYNC) --inexact --extra spark
	.tools/bin/pip --python .venv-extras/bin/python install --quiet torch==2.13.0 stable-baselines3==2.9.2 \
		'transformers[serving]>=5.27,<5.28' marionette-driver==3.8.0
	@touch $@
