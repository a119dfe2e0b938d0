PYTHON ?= python3
BIN := .venv/bin
INSTALLER := .venv/installer/bin
INSTALL := $(INSTALLER)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt

.PHONY: setup develop detect demo test lint types pins models

setup: .venv/.installed
develop: .venv/.developing

.venv/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(INSTALLER)/uv || { $(PYTHON) -m venv .venv/installer && $(INSTALLER)/pip install --quiet uv; }
	$(INSTALL) --editable .
	touch $@

.venv/.developing: .venv/.installed
	$(INSTALL) --group dev --editable '.[cluster]'
	touch $@

# PyTorch comes through pip, whose configuration may name a build for your hardware.
detect: setup
	$(INSTALLER)/pip --python $(BIN)/python install --quiet --constraint constraints.txt torch==2.13.0
	$(INSTALL) --editable '.[detect]'

demo: setup
	@$(BIN)/triptych demo

# The tests start hundreds of commands, which bytecode speeds up. They also wait a lot, so three fit on two cores.
# Threads of PyTorch and BLAS would only compete with them.
test: lint types
	$(BIN)/python -m compileall -q triptych app config flows sql tasks warehouse
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3 --dist loadfile

lint: develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the package-dir mapping, so it reads the folders through links.
types: develop
	mkdir -p .mypy_cache/links/triptych
	ln -sf $(CURDIR)/triptych/__init__.py .mypy_cache/links/triptych/__init__.py
	for folder in app config flows sql tasks warehouse; do ln -sfn $(CURDIR)/$$folder .mypy_cache/links/triptych/$$folder; done
	cd .mypy_cache/links && $(CURDIR)/$(BIN)/mypy --config-file $(CURDIR)/pyproject.toml -p triptych

# make models DATA=folder, with ONLY="politics matching" for some of them. docs/internals/models.md says what each needs.
models: setup
	$(BIN)/python benchmarks/rebuild_models.py "$(or $(DATA),$(error Give the data folder: make models DATA=folder))" $(ONLY)

pins: setup
	$(INSTALLER)/uv pip compile --quiet --universal --python-version 3.11 --extra cluster --group dev \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml
