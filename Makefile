PYTHON ?= python3
BIN = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN = .venv/$(BIN)
DEV = .venv-dev/$(BIN)

.PHONY: run test lint chromium

run: .venv/installed
	$(RUN)/voidtable $(ARGS)

test: .venv-dev/installed chromium
	$(DEV)/python -m pytest -n auto $(ARGS)

lint: .venv-dev/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

.venv/installed: requirements.txt pyproject.toml
.venv-dev/installed: requirements-dev.txt pyproject.toml
.venv/installed .venv-dev/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/$(BIN)/python -m pip install --quiet -r $(filter %.txt,$^) -e .
	touch $@

chromium: .venv-dev/installed
	@command -v chromium || command -v chromium-browser || command -v google-chrome || \
	if [ -f /etc/debian_version ] && ! grep -qi ubuntu /etc/os-release; then \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq chromium; \
	else $(DEV)/playwright install --with-deps chromium; fi
