"""Runs the named groups of benchmarks, or all, and prints Markdown tables."""

import os
import sys
import warnings
from importlib import import_module
from importlib.metadata import version

from threadpoolctl import threadpool_info

from twinceptron.numerics.jobs import compiling_at_once

from .harness import SEED

GROUPS = [
    "levels",
    "first_result",
    "perceptron",
    "linear",
    "logistic",
    "tables",
    "neighbours",
    "network",
    "predict",
    "tuning",
    "r",
    "command_line",
    "resources",
    "diagnosis",
    "playground",
]

warnings.simplefilter("ignore")
# faiss brings an older OpenBLAS, which falls back to slow kernels on a processor it does not know.
os.environ["OPENBLAS_CORETYPE"] = threadpool_info()[0].get("architecture", "")
modules = [import_module(f".{group}", __package__) for group in sys.argv[1:] or GROUPS]
packages = ["numpy", "numba", "scikit-learn", "mlpack", "faiss-cpu", "pandas"]
kernels = {
    f"{pool['architecture']} kernels on {pool['num_threads']} threads"
    for pool in threadpool_info()
    if "architecture" in pool
}
print(f"Seed {SEED}; {', '.join(f'{name} {version(name)}' for name in packages)}.")
print(f"OpenBLAS: {'; '.join(sorted(kernels))}.")
with compiling_at_once():  # in this process, whose rows are the warm ones
    for module in modules:
        module.main()
