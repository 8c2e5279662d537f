# Ray, ONNX Runtime and RapidOCR's pyclipper have no build for Python 3.15 yet.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
ASK := $(BIN)/agent-app ask --out out

.PHONY: demo web test test-gpu lint

demo: $(VENV)/.installed
	$(ASK) "How many cups are there?" assets/coffee.jpg
	$(ASK) "Describe this picture." assets/astronaut.jpg
	$(ASK) "What is the total?" assets/receipt.png
	$(ASK) "把猫框出来" assets/cat.jpg

web: $(VENV)/.installed
	$(BIN)/agent-app web

test: $(VENV)/.installed-dev
	$(BIN)/pytest $(ARGS)

test-gpu: $(VENV)/.installed-dev
	$(BIN)/python -c 'import sys, torch; sys.exit(not torch.cuda.is_available() and "PyTorch sees no CUDA GPU")'
	$(BIN)/pytest -m gpu tests/test_architectures.py

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "agent-app needs Python 3.14: make PYTHON=/path/to/python3.14")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e '.[dev]'
	touch $@ $(VENV)/.installed
