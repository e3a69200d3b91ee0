# Every target sets up the environment that it needs. docs/install.md and contributing.md list them.

PYTHON ?= python3
VENV := .venv
LEGACY_VENV := .venv-legacy
BIN := $(VENV)/bin

# allennlp-models downloads NLTK data on import unless it finds tokenizers/punkt, which we never
# use. An empty folder of that name keeps the tests and the demo off the network.
NLTK_STUB := nltk_data/tokenizers/punkt
export NLTK_DATA := $(abspath $(VENV))/nltk_data
# AllenNLP writes predictions in the locale's encoding, which may not hold Chinese.
export PYTHONUTF8 := 1

.PHONY: demo model ready-model large-model english-model test lint format setup setup-legacy test-legacy check-install

# These train on one CPU thread. DEVICE=0 takes the first GPU, and OMP_NUM_THREADS more threads.
TRAIN = $(BIN)/sshm train $(if $(DEVICE),--cuda-device $(DEVICE))

demo: setup
	rm -rf runs/demo
	$(TRAIN) training_configs/demo.jsonnet runs/demo
	$(BIN)/sshm annotate runs/demo/model.tar.gz fixtures/demo/sentences.jsonl runs/demo/predictions.jsonl
	$(BIN)/sshm annotate runs/demo/model.tar.gz fixtures/demo/sentences.jsonl - --to table

# make model [FROM=folder] continues an interrupted run and leaves a finished one alone.
model: setup
	test -f runs/compact/metrics.json || \
		$(BIN)/sshm corpus zh-gsd data/zh-gsd $(if $(FROM),--from "$(FROM)")
	SSHM_TRAIN=data/zh-gsd/train.conll09 SSHM_DEV=data/zh-gsd/dev.conll09 \
		$(TRAIN) training_configs/compact.jsonnet runs/compact

# make ready-model [FROM=folder] rebuilds the shipped model. See recipes/zh/README.md.
ready-model: setup
	$(MAKE) -f recipes/zh/Makefile BIN=$(BIN) TRAIN="$(TRAIN)"

# make large-model [FROM=folder] rebuilds zh-large, its teacher.
large-model: setup
	$(MAKE) -f recipes/zh/Makefile large BIN=$(BIN) TRAIN="$(TRAIN)"

# make english-model [FROM=folder] rebuilds the shipped English model. See recipes/en/README.md.
english-model: setup
	$(MAKE) -f recipes/en/Makefile BIN=$(BIN) TRAIN="$(TRAIN)"

test: setup
	$(BIN)/python -m pytest $(ARGS)

test-legacy: export NLTK_DATA := $(abspath $(LEGACY_VENV))/nltk_data
test-legacy: setup-legacy
	$(LEGACY_VENV)/bin/python -m pytest $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=runtime $(BIN)/lint-imports

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

check-install:
	scripts/check_runtime_install.sh "$(PYTHON)"
	scripts/check_install.sh "$(PYTHON)"

setup: $(VENV)/.ready
setup-legacy: $(LEGACY_VENV)/.ready

$(VENV)/.ready: requirements/current.txt requirements/allennlp.txt setup.cfg runtime/pyproject.toml
	@test -x $(BIN)/pip || $(PYTHON) -c 'import sys; (3, 10) <= sys.version_info < (3, 13) or \
		sys.exit("Python 3.10 to 3.12 is needed. Name one: make PYTHON=python3.12 ...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --no-deps -r requirements/current.txt -r requirements/allennlp.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	mkdir -p $(VENV)/$(NLTK_STUB)
	touch $@

# First an AllenNLP environment as its users have it, then the one line that adds this package.
$(LEGACY_VENV)/.ready: requirements/legacy.txt setup.cfg runtime/pyproject.toml
	test -x $(LEGACY_VENV)/bin/pip || "$$(scripts/find_python310.sh)" -m venv $(LEGACY_VENV)
	$(LEGACY_VENV)/bin/python -m pip install -c requirements/legacy.txt -r requirements/allennlp.txt
	$(LEGACY_VENV)/bin/python -m pip install -c requirements/legacy.txt -e ".[test,vectors,plots]"
	mkdir -p $(LEGACY_VENV)/$(NLTK_STUB)
	touch $@
