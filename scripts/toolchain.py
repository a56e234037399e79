"""Install Python, R and the R packages from conda-forge into one folder, without root.

Both languages come from one place because rpy2 loads R into Python's process, so the two
must agree on their C++ library.
"""

import asyncio
import os
import sys

import rattler

PACKAGES = [
    "python 3.12.*",
    "pip",
    "rpy2",
    "r-base 4.5.*",
    # What the R package imports.
    "r-catools",
    "r-data.table",
    "r-digest",
    "r-generics",
    "r-jsonlite",
    "r-optparse",
    "r-png",
    "r-rann",
    "r-utf8",
    # Tests, checks and documentation.
    "pandoc",
    "r-knitr",
    "r-lintr",
    "r-mass",
    "r-remotes",
    "r-repr",
    "r-rmarkdown",
    "r-roxygen2",
    "r-testthat",
    # The R package's engines are tested in a tidymodels workflow.
    "r-broom",
    "r-parsnip",
    "r-rsample",
    "r-tune",
    "r-workflows",
    "r-yardstick",
    # Peers in the benchmarks.
    "r-class",
    "r-fnn",
    "r-nnet",
]


async def install(folder: str) -> None:
    """Solve for this machine and install into `folder`."""
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], PACKAGES, virtual_packages=machine)
    await rattler.install(records, target_prefix=folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install(os.path.realpath(sys.argv[1])))
    # rattler's worker threads can crash an interpreter that is shutting down around them.
    os._exit(0)
