# Every target installs what it needs into .toolchain/. Only Python 3 and make are assumed.
PYTHON := .toolchain/bin/python
RSCRIPT := .toolchain/bin/Rscript
PIP_INSTALL := -m pip install --quiet --root-user-action=ignore
export PATH := $(CURDIR)/.toolchain/bin:$(PATH)

# Says what a step of the set-up does, and shows its output only if it fails.
step = @echo "$(1)"; ($(2)) >.toolchain/step.log 2>&1 || { cat .toolchain/step.log; exit 1; }; touch $@

.PHONY: setup demo test portability oldest arm packages browser lint bench report generate clean

setup: .toolchain/.python-packages .toolchain/.r-package

.toolchain/.installer:
	@sh scripts/toolchain_folder.sh
	$(call step,Fetching the installer,python3 -m venv --clear .toolchain/installer \
		&& .toolchain/installer/bin/python -m pip install py-rattler)

.toolchain/.languages: scripts/toolchain.py | .toolchain/.installer
	$(call step,Installing Python and R (the longest step),\
		.toolchain/installer/bin/python scripts/toolchain.py .toolchain)

.toolchain/.python-packages: .toolchain/.languages pyproject.toml
	$(call step,Installing the Python package,$(PYTHON) $(PIP_INSTALL) --editable ".[dev]")

# Unlike Python's, an R package cannot be installed editable, so this follows every change.
.toolchain/.r-package: .toolchain/.languages r/DESCRIPTION r/NAMESPACE $(shell find r/R r/inst -type f)
	$(call step,Installing the R package,mkdir -p .toolchain/lib/R/site-library \
		&& .toolchain/bin/R CMD INSTALL --library=.toolchain/lib/R/site-library r)

demo: setup
	@$(PYTHON) scripts/demo.py out/demo

test: setup
	$(RSCRIPT) -e 'testthat::test_local("r", reporter = "check")'
	$(PYTHON) -m pytest

# The stored bits again: on one BLAS thread and two, compiled for a generic processor, and on
# the system's R with the reference BLAS. Then R's tests in a Turkish locale, where i is not a
# small I, and its selftest with a decimal comma. It needs Debian's packages: see .ci/run.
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
	LOCPATH=.toolchain $(RSCRIPT) -e 'suppressWarnings(Sys.setlocale("LC_NUMERIC", "tr_TR.UTF-8"))' \
		-e 'stopifnot(sprintf("%g", 0.5) == "0,5"); twinceptron::main()' selftest

# The stored bits, the command line and a grid search on the oldest Python, at the least version of
# each dependency, and with scikit-learn 1.5. It needs a python3.11.
OLDEST := .toolchain/oldest/bin/python
.toolchain/.oldest: pyproject.toml | .toolchain/.installer
	$(call step,Installing the least versions,python3.11 -m venv --clear .toolchain/oldest \
		&& $(OLDEST) -m pip install $$($(OLDEST) scripts/oldest.py) \
		"scikit-learn==1.5.*" hypothesis pytest --editable .)

oldest: .toolchain/.oldest
	NUMBA_CACHE_DIR=.toolchain/oldest/numba $(OLDEST) -m pytest \
		tests/test_stored.py tests/test_tables.py tests/test_oldest.py

# The stored bits on emulated ARM64, in both languages. It needs root and Debian's packages.
arm: setup
	bash scripts/arm.sh

# Builds both packages, installs each as a user would outside the checkout, and runs R CMD check.
packages: setup
	$(PYTHON) -m pytest tests/install/test_python_package.py tests/install/test_r_package.py

# The playground and the handout, in a real browser. It needs a chromium on the PATH.
browser: setup
	$(PYTHON) -m pytest $(wildcard tests/browser/test_*.py)

lint: setup
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	$(RSCRIPT) scripts/lint.R

.toolchain/.peers: .toolchain/.python-packages
	$(call step,Installing the peers,$(PYTHON) $(PIP_INSTALL) --editable ".[bench]")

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
	if [ -L .toolchain ]; then rm -rf "$$(readlink .toolchain)"; fi
	rm -rf .toolchain out
