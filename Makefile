PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: play test lint bench build flash vm

play: $(READY)
	$(BIN)/canasta play

test: $(READY) vm
	$(BIN)/pytest -n auto --dist loadfile

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/circuitpython_setboard pybadge
	$(BIN)/mypy

bench: $(READY) vm
	$(BIN)/canasta bench

build flash: $(READY)
	$(BIN)/canasta $@

# The two MicroPythons, where this system can fetch them. Without one, its tests are skipped.
vm:
	@test -x .cache/micropython32/micropython32 \
	    || sh tools/vm/get-micropython32 .cache/micropython32 \
	    || echo "NOT CHECKED: heap. The 32-bit MicroPython comes from Debian's apt."
	@test -x .cache/micropython64/bin/micropython \
	    || micromamba create -q -y -p "$(CURDIR)/.cache/micropython64" -c conda-forge micropython \
	    || echo "NOT CHECKED: time. The 64-bit MicroPython comes from conda-forge's micromamba."

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
