"""One process that fits one model and predicts, so that its memory is the model's own.

python benchmarks/one_model.py CLASS DATA.pickle
"""

import pickle
import sys
import time

from whole_job import peak_megabytes

import pyclf

if __name__ == "__main__":
    with open(sys.argv[2], "rb") as file:
        train, labels, test = pickle.load(file)
    model, before = getattr(pyclf, sys.argv[1])(), peak_megabytes()
    start = time.perf_counter()
    model.fit(train, labels).predict(test)
    print(time.perf_counter() - start, before, peak_megabytes())
