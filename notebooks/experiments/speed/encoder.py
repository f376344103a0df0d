"""Our way of running the sentence encoder against sentence-transformers, on the same model."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conceptree.text.encoder import ENGLISH, REVISIONS
from experiments.speed.commands import LIB, environment, measure

_LOAD = {
    "conceptree": f"""
from conceptree.text.encoder import Encoder
model = Encoder({ENGLISH!r}, device="cpu")
""",
    "sentence-transformers": f"""
from sentence_transformers import SentenceTransformer
model = SentenceTransformer({ENGLISH!r}, revision={REVISIONS[ENGLISH]!r}, device="cpu")
""",
}
_ENCODE = """
import time, numpy, pandas
texts = pandas.read_csv("rows.csv")["text"].tolist()
model.encode(["The first call loads the weights."])
start = time.process_time()
vectors = model.encode(texts)
print(time.process_time() - start)
numpy.save("vectors.npy", vectors)
"""


def against_the_library(texts: Sequence[str], repeats: int) -> pd.DataFrame:
    """Return processor seconds, in turns, with one thread and no cached vectors.

    Our `whole` is the command `fit`. Theirs is only to start Python, load the model and encode.
    """
    times = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pd.DataFrame({"text": texts}).to_csv(folder / "rows.csv", index=False)
        for _ in range(repeats):
            ours, _, vectors = _encode("conceptree", folder)
            theirs, their_whole, their_vectors = _encode("sentence-transformers", folder)
            whole = measure(folder, "fit", "rows.csv", "-o", "model.ctree", "--force")["processor"]
            cosine = float(np.vecdot(vectors, their_vectors).min())
            times.append(("conceptree", len(texts), ours, whole, cosine))
            times.append(("sentence-transformers", len(texts), theirs, their_whole, 1.0))
    return pd.DataFrame(times, columns=["program", "rows", "encoding", "whole", "lowest cosine"])


def _encode(program: str, folder: Path) -> tuple[float, float, np.ndarray]:
    command, before = [sys.executable, "-c", _LOAD[program] + _ENCODE], os.times()
    quiet = environment(LIB) | {"HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    seconds = float(subprocess.check_output(command, cwd=folder, env=quiet))
    return seconds, sum(os.times()[2:4]) - sum(before[2:4]), np.load(folder / "vectors.npy")
