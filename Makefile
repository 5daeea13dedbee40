# docs/development.md describes each target. Only `bench`, `connectors` and `image` need more than Python, git and make.
PYTHON ?= python3
VENV ?= .venv
IMAGE ?= multimind
BUILDER ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo buildah)
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
DEMO_MODEL := HuggingFaceTB/SmolLM2-135M-Instruct
WORKFLOWS := $(wildcard .github/workflows/*.yml)
LOCK := .cache/uv/bin/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-annotate --custom-compile-command "make lock" $(UPGRADE)

# Packages are installed without bytecode. Unless it is kept, each process compiles them again, for seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: test lint pytest campaign demo bench cost connectors image lock setup

test: lint pytest

setup: $(VENV)/.dev

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/check-jsonschema --builtin-schema vendor.github-actions action.yml prove/action.yml
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows $(WORKFLOWS)
	$(BIN)/python -m tests.tools actionlint $(WORKFLOWS)
	$(BIN)/zizmor --offline --quiet action.yml prove/action.yml $(WORKFLOWS)
	$(BIN)/hadolint Dockerfile

pytest: setup
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

campaign: setup
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -m "campaign or hypothesis" \
		--hypothesis-profile thorough $(ARGS)

demo: $(VENV)/.local
	@echo "A real debate on examples/checkout.diff, by three seats of $(DEMO_MODEL) (a 270 MB download)."
	$(BIN)/multimind review examples/checkout.diff --config examples/demo.yml --out .cache/demo --local $(DEMO_MODEL) || [ $$? -eq 1 ]
	@echo "So small a model shows the process, not a good review. Its findings, a P0 included, mean little."
	@echo "Its words and votes are its own. Its quotes are real because a grammar lets it choose only real lines."

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

cost: setup
	$(BIN)/python -m benchmarks.cost $(ARGS)

connectors: setup
	@command -v npm >/dev/null || { echo "The makers' programs come from npm. Install Node.js first."; exit 2; }
	npm install --no-audit --no-fund --prefix .cache/programs @anthropic-ai/claude-code @openai/codex @google/gemini-cli
	REAL_PROGRAMS="$(CURDIR)/.cache/programs" $(BIN)/python -m pytest tests/connectors $(ARGS)

image: setup
	@command -v $(BUILDER) >/dev/null || { echo "The image needs a Docker engine or buildah. Install one first."; exit 2; }
	$(BUILDER) build --tag $(IMAGE) $(ARGS) .
	REAL_IMAGE=$(IMAGE) REAL_BUILDER=$(BUILDER) $(BIN)/python -m pytest tests/packaging/test_image.py

# The two smaller locks take their versions from the largest, so that users run what the tests ran.
lock: .cache/uv/bin/uv
	$(LOCK) pyproject.toml requirements/build.in --all-extras -o requirements/dev.txt
	$(LOCK) pyproject.toml requirements/build.in --extra local -c requirements/dev.txt -o requirements/local.txt
	$(LOCK) pyproject.toml requirements/build.in -c requirements/dev.txt -o requirements/image.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Multi-Mind needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.dev $(VENV)/.local: $(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(PIP) install --no-compile --require-hashes --no-deps -r $<
	$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@

.cache/uv/bin/uv:
	$(PYTHON) -m venv .cache/uv
	.cache/uv/bin/python -m pip --quiet --disable-pip-version-check install uv
