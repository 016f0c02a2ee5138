# Needs only Python 3.11+ and make: each target sets up what it uses in .venv.
# Choose the interpreter with PYTHON=..., and pass options on with ARGS="...".

VENV ?= .venv
BIN := $(VENV)/bin
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11 python)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint bench browser

# The bot if BOT_TOKEN is set, or else the demo.
run: $(VENV)/.run
	@exec $(BIN)/gin-rummy-bot auto $(ARGS)

test: $(VENV)/.dev browser
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/hadolint Dockerfile

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

browser: $(VENV)/.dev
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || \
	    $(BIN)/playwright install chromium || \
	    echo "No Chromium on PATH, and Playwright can't download one, so the browser tests can't run." \
	         "Install it (Debian: apt install chromium fonts-noto-color-emoji) and try again." >&2

$(VENV)/.run: pyproject.toml constraints.txt $(VENV)/.created
	@echo "Installing the bot into $(VENV)"
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt $(VENV)/.created
	@echo "Installing the bot and its development tools into $(VENV)"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.run

$(VENV)/.created:
	@for python in $(PYTHONS); do \
	    "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue; \
	    "$$python" -m venv $(VENV) >/dev/null && touch $@ && exit 0; \
	    echo "$$python can't create $(VENV). On Debian or Ubuntu: apt install python3-venv" >&2; exit 1; \
	done; \
	echo "Python 3.11 or newer is needed, and none of these is: $(PYTHONS)." \
	     "Install it, or name it: make PYTHON=/path/to/python" >&2; exit 1
