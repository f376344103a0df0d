PYTHON ?= python3
# More extras to install, such as EXTRAS="fasttext encoders"
EXTRAS ?=
RUNNER = .venv/bin/python notebooks/run.py
installed = $(addprefix .venv/.installed-,$(1) $(EXTRAS))

.PHONY: book test reproduce status
.NOTPARALLEL:

book: $(call installed,book)
	$(RUNNER) book

test: $(call installed,book test train dask)
	$(RUNNER) test

reproduce: $(call installed,book test train fasttext encoders peers)
	set -f; $(RUNNER) reproduce $(RUN)

status: $(call installed,book)
	@$(RUNNER) status

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/.installed-%: pyproject.toml requirements.txt | .venv/bin/python
	.venv/bin/python -m pip install --quiet --constraint requirements.txt --editable ".[$*]"
	@touch $@
