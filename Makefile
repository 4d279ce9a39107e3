PYTHON ?= python3
BIN := .venv/bin
MVSO_KG := $(BIN)/mvso-kg
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c constraints.txt
# Two processes share the cores, so a thread that spins while it waits holds up the other.
PYTEST := OMP_WAIT_POLICY=PASSIVE OPENBLAS_THREAD_TIMEOUT=4 \
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

.PHONY: install demo quick test faults lint bench spacy-pipeline neo4j neo4j-stop docs constraints

install: .venv/.with-all

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt uv

.venv/.plain: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) -e .
	$(BIN)/python -m compileall -q mvso_kg
	touch $@

.venv/.with-%: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) -e '.[all,$*]'
	$(BIN)/python -m compileall -q mvso_kg
	touch $@

demo: .venv/.plain
	$(MVSO_KG) build -o demo/graph --encoder fast
	$(MVSO_KG) export demo/graph --format turtle -o demo/mvso.ttl
	$(MVSO_KG) validate demo/mvso.ttl
	$(MVSO_KG) query demo/graph shared-clusters -p languages=de,nl

quick: .venv/.with-dev
	$(PYTEST) -m 'not slow' $(ARGS)

test: .venv/.with-dev
	$(PYTEST) $(ARGS)

faults: .venv/.with-dev
	MVSO_KG_KILLS=9 $(BIN)/pytest tests/faults

lint: .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.with-dev .venv/.with-bench
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ONLY)

# spaCy's pipelines are not on PyPI. This one is for the tests and the benchmarks.
spacy-pipeline: install
	micromamba create -q -y -p .venv/spacy -c conda-forge --no-deps spacy-model-en_core_web_sm
	$(BIN)/python -c 'import pathlib, site; \
		found = next(pathlib.Path(".venv/spacy").resolve().rglob("en_core_web_sm-*.dist-info")); \
		pathlib.Path(site.getsitepackages()[0], "spacy-pipeline.pth").write_text(str(found.parent))'

neo4j:
	@loaders/neo4j/server.sh start

neo4j-stop:
	@loaders/neo4j/server.sh stop

docs: .venv/.with-dev
	$(BIN)/python -m tools.generate_docs

constraints: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --all-extras --no-header --no-annotate \
		--python-version 3.11 pyproject.toml -o constraints.txt
