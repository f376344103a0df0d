PYTHON ?= python3
# More extras to install, such as EXTRAS="fasttext encoders"
EXTRAS ?=
RUNNER = .venv/bin/python notebooks/run.py
# Nothing is compiled at installation, so each module must keep its bytecode when first imported.
unexport PYTHONDONTWRITEBYTECODE
comma := ,
# A stamp is named by its extras, so that one call of pip installs them all.
installed = .venv/.installed-$(subst $() ,$(comma),$(sort $(1) $(EXTRAS)))

.PHONY: book install test quick reproduce status lab
.NOTPARALLEL:

book: $(call installed,book)
	$(RUNNER) book

install: $(call installed,book test train dask)

test: install
	$(RUNNER) test

quick: install
	$(RUNNER) quick

reproduce: $(call installed,book test train fasttext encoders peers)
	set -f; $(RUNNER) reproduce $(RUN)

status: $(call installed,book)
	@$(RUNNER) status

lab: $(call installed,book train lab)
	.venv/bin/python -m jupyterlab book

.venv/bin/python:
	$(PYTHON) -m venv .venv

# Most of these packages' modules are never imported, so compiling them ahead would waste minutes.
.venv/.installed-%: pyproject.toml requirements.txt | .venv/bin/python
	.venv/bin/python -m pip install --quiet --no-compile --constraint requirements.txt --editable ".[$*]"
	@touch $@
