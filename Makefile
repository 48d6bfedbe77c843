# Each target sets up .venv first. TORCH is what pip is asked for; the package accepts a range.
PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN := .venv/bin

.PHONY: demo test test-lowest lint benchmark

# The leading dash lets the demo go on offline, without the reranker.
demo: .venv/.base
	-$(BIN)/slda fetch
	$(BIN)/slda summarize examples/flood --words 60

test: .venv/.with-test
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

# The same tests, with each dependency at the lowest version that pyproject.toml accepts.
test-lowest:
	$(PYTHON) -m venv --clear .venv/lowest
	sed -nE 's/^ +"([A-Za-z0-9_-]+)(\[\w+\])?>=([0-9.]+).*/\1==\3/p' pyproject.toml > .venv/lowest/pins.txt
	.venv/lowest/bin/pip install --quiet --constraint .venv/lowest/pins.txt --editable '.[test]'
	NUMBA_CACHE_DIR=$(CURDIR)/.venv/lowest/kernels .venv/lowest/bin/python -m pytest --numprocesses auto --dist worksteal

lint: .venv/.with-test .venv/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/.with-benchmark
	$(BIN)/python benchmarks/speed.py $(DATA)
	$(BIN)/python benchmarks/similarities.py $(DATA)
	$(BIN)/python benchmarks/topics.py $(DATA)

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(TORCH)
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.with-%: .venv/.base
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
