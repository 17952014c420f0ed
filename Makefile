# Needs Python 3.11+, Node 20+ and make. uv is installed into .tools when it is not on the PATH.
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
PAGE := backend/src/promptgrove/web/index.html
PAGE_SOURCES := $(shell find frontend -type f -not -path '*/node_modules/*')

.PHONY: demo serve dev test lint lint-python lint-page check-wheel install web client snapshot

demo: install web
	@$(BIN)/promptgrove demo $(ARGS)

serve: install web
	@$(BIN)/promptgrove serve $(ARGS)

# The API reloads on port 3000, and Vite serves the page on port 5173, where the link leads.
dev: install frontend/node_modules/.installed
	@trap 'trap - EXIT INT TERM; kill 0' EXIT INT TERM; \
	PROMPTGROVE_PORT=5173 $(BIN)/uvicorn promptgrove.app:create_app --factory --port 3000 --reload --reload-dir backend/src & \
	npm --prefix frontend run dev

# One worker more than two cores, since many tests wait on a browser or a time-out.
test: install web
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: lint-python lint-page

lint-python: install
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: frontend/node_modules/.installed
	npm --prefix frontend run check

check-wheel: install frontend/node_modules/.installed
	.ci/check-wheel

install: .venv/.installed

web: $(PAGE)

# Regenerates the page's API types after a change to a route or a schema.
client: install frontend/node_modules/.installed
	npm --prefix frontend run client

# Regenerates the statements that make a new SQLite database, after a new migration.
snapshot: install
	$(BIN)/python -m promptgrove.db.migrations.snapshot

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/.installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --quiet --locked --inexact --compile-bytecode
	@$(BIN)/python -m compileall -q backend/src
	@touch $@

frontend/node_modules/.installed: frontend/package-lock.json
	npm --prefix frontend ci --no-audit --no-fund
	@touch $@

$(PAGE): frontend/node_modules/.installed $(PAGE_SOURCES)
	npm --prefix frontend run --silent build
