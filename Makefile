PYTHON ?= python3
BIN := .venv/bin
GAME := .venv/.game-ready
TOOLS := .venv/.tools-ready

.PHONY: play web quick test lint lint-web bench build flash vm

play build flash: $(GAME)
	$(BIN)/canasta $@

web: $(GAME)
	$(BIN)/canasta web --serve

# The rules against second referees, the stored file, the protocols and the bundler.
QUICK := rules second_referee foot_referee modern_referee house_rules plans endgame protocol \
    format store device backups bundler_meaning three_games waits modern_table

quick: $(TOOLS) vm
	$(BIN)/pytest -q -n auto $(QUICK:%=tests/test_%.py)

test: $(TOOLS) vm
	$(BIN)/pytest -n auto --dist loadfile

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/circuitpython_setboard pybadge
	$(BIN)/mypy

# The page's JavaScript. It is apart from `lint` because it needs Node.js.
lint-web:
	cd tools/web && npm ci --no-audit --no-fund && npm run lint

bench: $(TOOLS) vm
	$(BIN)/canasta bench

# The two MicroPythons, where this system can fetch them. Without one, its tests are skipped.
vm:
	@test -x .cache/micropython32/micropython32 \
	    || sh tools/vm/get-micropython32 .cache/micropython32 \
	    || echo "NOT CHECKED: heap. The 32-bit MicroPython comes from Debian's apt."
	@test -x .cache/micropython64/bin/micropython \
	    || micromamba create -q -y -p "$(CURDIR)/.cache/micropython64" -c conda-forge micropython \
	    || echo "NOT CHECKED: time. The 64-bit MicroPython comes from conda-forge's micromamba."

$(GAME): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	    echo "Canasta needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(TOOLS): $(GAME)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
