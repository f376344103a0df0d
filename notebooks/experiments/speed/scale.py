"""A fit on word counts of ever more windows of Wikipedia, each size in a process of its own."""

import json
import subprocess
import sys
import time

import numpy as np

from conceptree.features.estimator import FeatureHierarchy
from experiments.datasets.wikipedia import pages_a_to_c

WINDOW = 50


def windows(n: int) -> list[str]:
    """Return `n` windows of 50 words at random places. They may overlap."""
    pages = list(pages_a_to_c().values())
    places = np.array([max(len(page.split()) - WINDOW + 1, 0) for page in pages])
    starts = np.cumsum(places) - places
    drawn = np.sort(np.random.default_rng(0).choice(places.sum(), n, replace=False))
    found = []
    for page, start, own in zip(
        pages, starts, np.split(drawn, drawn.searchsorted(starts[1:])), strict=True
    ):
        words = page.split()
        found += [" ".join(words[i : i + WINDOW]) for i in own - start]
    return found


def measure(n: int) -> dict[str, float]:
    """Fit and score `n` windows in a new process. Its peak memory includes the texts."""
    return json.loads(
        subprocess.check_output([sys.executable, "-W", "ignore", "-m", __name__, str(n)])
    )


def _measure_here(n: int) -> dict[str, float]:
    import resource

    texts = windows(n)
    clock, processor = time.perf_counter(), time.process_time()
    scores = FeatureHierarchy(embedder="weighted-lsa").fit_transform(texts)
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    return {
        "entities": n,
        "features": scores.shape[1],
        "clock": clock,
        "processor": processor,
        "gigabytes": peak / 1e9,
    }


if __name__ == "__main__":
    print(json.dumps(_measure_here(int(sys.argv[1]))))
