"""Time pyclf beside other libraries in one run, and print the figures of docs/speed.md.

python benchmarks/run.py [PART ...]

The project's limit for a figure follows it in brackets. The parts on Adult need its file: see
files.py.
"""

import contextlib
import platform
import sys
import tempfile
import warnings

import growth
import models
import pipelines
import processes
import sklearn
from threadpoolctl import threadpool_info, threadpool_limits

PARTS = [
    models.models,
    models.raw,
    pipelines.pipelines,
    models.river,
    processes.whole,
    processes.reading,
]
PARTS += [
    processes.commands,
    processes.cores,
    pipelines.slowest,
    processes.pypy,
    growth.rows,
    growth.shapes,
    growth.limits,
]

if __name__ == "__main__":
    blas = {pool.get("architecture") for pool in threadpool_info()} - {None}
    print(f"Python {platform.python_version()}, scikit-learn {sklearn.__version__}, BLAS {blas}")
    parts = {part.__name__: part for part in PARTS}
    warnings.simplefilter("ignore")
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in sys.argv[1:] or parts:
            parts[name]()
