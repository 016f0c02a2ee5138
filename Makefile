# Needs only Python 3.11 to 3.14 and make: each target sets up what it uses in .venv.
# The JavaScript checks in `lint` also need npm, and `image` needs root, buildah and debootstrap.
# Choose the interpreter with PYTHON=..., and pass options on with ARGS="...".

VENV ?= .venv
BIN := $(VENV)/bin
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11 python)
# aiogram sets the upper limit.
IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
BIOME := npx --yes --prefer-offline @biomejs/biome@2.6.11
TSC := npx --yes --prefer-offline --package typescript@7.1.2 tsc
# One more than the cores, since many tests spend their time waiting for a server.
WORKERS ?= $(shell $(BIN)/python -c 'import os; print(min((os.cpu_count() or 1) + 1, 8))')
# The stand-in for the Dockerfile's base image, and the mirror that it comes from, by default apt's own.
STAND_IN ?= build/stand-in
DEBIAN_MIRROR ?= $(firstword $(shell apt-get indextargets --format '$$(REPO_URI)' 'Label: Debian'))

.PHONY: run test lint bench image browser unsuitable

# The bot if BOT_TOKEN is set, or else the demo.
run: $(VENV)/.run
	@exec $(BIN)/gin-rummy-bot auto $(ARGS)

test: $(VENV)/.dev browser
	$(BIN)/python -m pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/hadolint Dockerfile
	$(BIOME) check --error-on-warnings
	$(TSC)

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Builds the Dockerfile with no Docker and no registry, and plays a match in the result.
image: $(VENV)/.dev $(STAND_IN)/.complete
	STAND_IN=$(abspath $(STAND_IN)) $(BIN)/python -m pytest --capture no tests/try_image.py $(ARGS)

$(STAND_IN)/.complete:
	@test "$$(id -u)" = 0 && command -v buildah >/dev/null && command -v debootstrap >/dev/null || \
	    { echo "Run this as root on Debian, after: apt install buildah debootstrap" >&2; exit 1; }
	mkdir -p $(STAND_IN)
	debootstrap --variant=minbase --include=ca-certificates,python3-venv,python-is-python3 \
	    bookworm $(STAND_IN) $(DEBIAN_MIRROR)
	touch $@

browser: $(VENV)/.dev
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || \
	    command -v google-chrome; } >/dev/null || \
	    $(BIN)/playwright install chromium || \
	    echo "No Chromium on PATH, and Playwright can't download one, so the browser tests can't run." \
	         "Install it (Debian: apt install chromium-headless-shell fonts-noto-color-emoji) and try again." >&2

$(VENV)/.run: pyproject.toml constraints.txt $(VENV)/.created
	@echo "Installing the bot into $(VENV)"
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt $(VENV)/.created
	@echo "Installing the bot and its development tools into $(VENV)"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.run

# Made again if its Python is unsupported, or has gone. The old one is cleared only once another is found.
$(VENV)/.created: $(shell $(BIN)/python $(IS_SUPPORTED) 2>/dev/null || echo unsuitable)
	@for python in $(PYTHONS); do \
	    "$$python" $(IS_SUPPORTED) 2>/dev/null || continue; \
	    "$$python" -m venv $$(test -f $(VENV)/pyvenv.cfg && echo --clear) $(VENV) >/dev/null && \
	        touch $@ && exit 0; \
	    echo "$$python can't create $(VENV). On Debian or Ubuntu: apt install python3-venv" >&2; exit 1; \
	done; \
	echo "Python 3.11 to 3.14 is needed, and none of these is: $(PYTHONS)." \
	     "Install it, or name it: make PYTHON=/path/to/python" >&2; exit 1
