# Every target installs what it needs into .toolchain/. Only Python 3 and make are assumed.
TOOLCHAIN := $(CURDIR)/.toolchain
PYTHON := .toolchain/bin/python
RSCRIPT := .toolchain/bin/Rscript
export PATH := $(TOOLCHAIN)/bin:$(PATH)

.PHONY: setup demo test portability packages lint bench report generate clean

setup: .toolchain/.python-packages .toolchain/.r-package

.toolchain/.installer:
	python3 -m venv --clear .toolchain/installer
	.toolchain/installer/bin/python -m pip install --quiet py-rattler
	touch $@

.toolchain/.languages: scripts/toolchain.py | .toolchain/.installer
	.toolchain/installer/bin/python scripts/toolchain.py .toolchain
	touch $@

.toolchain/.python-packages: .toolchain/.languages pyproject.toml
	$(PYTHON) -m pip install --quiet --root-user-action=ignore --editable ".[dev]"
	touch $@

# Unlike Python's, an R package cannot be installed editable, so this follows every change.
.toolchain/.r-package: .toolchain/.languages r/DESCRIPTION r/NAMESPACE $(shell find r/R r/inst -type f)
	mkdir -p .toolchain/lib/R/site-library
	R CMD INSTALL --library=.toolchain/lib/R/site-library r >.toolchain/r-install.log 2>&1 \
		|| (cat .toolchain/r-install.log; false)
	touch $@

demo: setup
	$(PYTHON) scripts/demo.py out/demo

test: setup
	$(RSCRIPT) -e 'testthat::test_local("r", reporter = "check")'
	$(PYTHON) -m pytest

# The stored bits again: on one BLAS thread and two, compiled for a generic processor, and on
# the system's R with the reference BLAS. Then R's tests in a Turkish locale, where i is not a
# small I. It needs Debian's R packages and locales: see .ci/run.
STORED := $(PYTHON) -m pytest tests/test_stored.py
STORED_IN_R := -e 'testthat::test_local("r", filter = "^stored$$", reporter = "check")'
portability: setup
	for threads in 1 2; do export OPENBLAS_NUM_THREADS=$$threads OMP_NUM_THREADS=$$threads; \
		$(STORED) && $(RSCRIPT) $(STORED_IN_R) || exit 1; done
	NUMBA_CPU_NAME=generic $(STORED)
	LD_PRELOAD=$(firstword $(wildcard /usr/lib/*/blas/libblas.so.3)) /usr/bin/Rscript \
		-e 'stopifnot(grepl("/blas/libblas", extSoftVersion()[["BLAS"]])); R.version.string' \
		-e 'testthat::test_local("r", reporter = "check")'
	localedef -i tr_TR -f UTF-8 .toolchain/tr_TR.UTF-8
	LOCPATH=.toolchain LC_ALL=tr_TR.UTF-8 $(RSCRIPT) \
		-e 'stopifnot(tolower("I") != "i")' -e 'testthat::test_local("r", reporter = "check")'

# Builds both packages, installs each as a user would outside the checkout, and runs R CMD check.
packages: setup
	$(PYTHON) -m pytest tests/install/test_python_package.py tests/install/test_r_package.py

lint: setup
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	$(RSCRIPT) scripts/lint.R

.toolchain/.peers: .toolchain/.python-packages
	$(PYTHON) -m pip install --quiet --root-user-action=ignore --editable ".[bench]"
	touch $@

# ONLY="perceptron r" picks groups. Every BLAS runs the kernels that suit the processor.
bench: .toolchain/.peers
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(PYTHON) -m benchmarks $(ONLY)

report: setup
	$(PYTHON) -m twinceptron report --out out/report

# Rewrites the files that are derived from others: each package's copy of the shared
# fixtures, and R's manual pages.
generate: setup
	$(PYTHON) scripts/copy_fixtures.py
	$(RSCRIPT) -e 'roxygen2::roxygenise("r")'

clean:
	rm -rf .toolchain out
