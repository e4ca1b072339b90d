# Each target sets up the virtual environment that it needs. Only Python 3.11+ and make are required.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
EXTRAS := excel,dask,dev
METADATA := settings.ini setup.py pyproject.toml
# These try the same calls of our libraries as the other tests do, only on more data or in more processes.
LONG_TESTS := backends examples no_expert real_data strain tuning
OLDEST_TESTS := $(filter-out $(LONG_TESTS:%=nbs/tests/%.ipynb),$(wildcard nbs/tests/*.ipynb))
WITH_QUARTO := PATH="$(BIN):$$PATH" sh tools/with_quarto.sh

# Libraries are installed as source, and Python compiles only the modules that we import. It has to be allowed to keep
# them, or every process would compile them again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint export check-exports docs check-docs check-install test-oldest reports outputs bench

demo: .venv-demo/ready
	.venv-demo/bin/marsnb demo -o marsnb-demo

test: $(VENV)/ready
	@$(BIN)/python -m tools.run_notebooks $(NOTEBOOKS)

lint: $(VENV)/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# Write marsnb/ and README.md from the notebooks.
export: $(VENV)/ready
	rm -rf README.md index_files _proc
	find marsnb -name '*.py' ! -name __init__.py -delete
	$(BIN)/nbdev-export
	$(WITH_QUARTO) nbdev-readme

check-exports: export
	@test -z "$$(git status --porcelain -- marsnb README.md index_files | tee /dev/stderr)" \
		|| { echo "These exports differ from the last commit. Run 'make export' and commit the result."; exit 1; }

docs: $(VENV)/ready
	$(WITH_QUARTO) nbdev-docs

check-docs: docs
	$(BIN)/python -m tools.check_site _docs

check-install: $(VENV)/ready
	$(BIN)/python -m tools.check_install

# These versions have to compile every kernel anew, so this is also the run in which Numba checks every index.
test-oldest: .venv-oldest/ready
	@NUMBA_BOUNDSCHECK=1 .venv-oldest/bin/python -m tools.run_notebooks $(or $(NOTEBOOKS),$(OLDEST_TESTS) nbs/api/kernels)

# Run notebooks and store their outputs, which are what the site shows.
reports: $(VENV)/ready
	$(BIN)/python -m tools.run_notebooks --save nbs/reports

outputs: $(VENV)/ready
	$(BIN)/python -m tools.run_notebooks --save $(or $(NOTEBOOKS),nbs/*.ipynb nbs/api nbs/formats nbs/reference nbs/tutorials)

bench: .venv-bench/ready .venv-panoptes/ready
	PANOPTES_BIN="$(abspath .venv-panoptes/bin)" .venv-bench/bin/python -m benchmarks.run $(SECTIONS)
	.venv-bench/bin/python -m tools.run_notebooks --save nbs/reports/04_benchmarks.ipynb

.venv-demo/ready: $(METADATA)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --editable .
	touch $@

$(VENV)/ready: $(METADATA)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --no-compile --editable '.[$(EXTRAS),checks]'
	touch $@

# Every lower bound in settings.ini becomes an exact version.
.venv-oldest/ready: $(VENV)/ready
	$(PYTHON) -m venv --without-pip $(@D)
	grep -oE '[a-z0-9-]+(\[[a-z]+\])?>=[0-9.]+' settings.ini | sed -E 's/\[.*\]//; s/>=/==/' > $(@D)/oldest.txt
	$(BIN)/uv pip install --quiet --python $(@D) --constraint $(@D)/oldest.txt --editable '.[$(EXTRAS)]'
	touch $@

.venv-bench/ready: $(METADATA) benchmarks/peers.txt benchmarks/peers-no-deps.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --editable '.[$(EXTRAS)]' --requirement benchmarks/peers.txt
	$(@D)/bin/python -m pip install --quiet --no-deps --requirement benchmarks/peers-no-deps.txt
	touch $@

# It pins older versions of our dependencies, so it has an environment of its own.
.venv-panoptes/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet panoptes_aggregation==5.3.1
	touch $@
