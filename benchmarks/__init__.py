"""Run each as `python -m benchmarks.NAME`. docs/measurements.md has the figures."""

import os

for _pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(_pool, "1")  # as the referee command does
