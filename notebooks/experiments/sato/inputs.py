"""The input vectors of the book's runs. None is the paper's own, which is pretrained fastText."""

import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from conceptree.datasets import named_vectors
from conceptree.datasets.cache import cache_folder
from conceptree.isa.vectors import Vectors, open_vectors, train_fasttext
from conceptree.text.words import words
from experiments.datasets import hypernymy, wikipedia
from experiments.datasets.selection import digest

_FULL = {"dim": 100, "epoch": 2, "lr": 0.1, "ws": 4, "t": 3e-5, "maxn": 5, "bucket": 500_000}
RECIPES: dict[str, dict[str, Any]] = {
    "fasttext": {"every": 1, "hide": False, "options": _FULL},
    "fasttext-unseen": {"every": 1, "hide": True, "options": _FULL},
    "fasttext-small": {
        "every": 20,
        "hide": False,
        "options": _FULL | {"dim": 50, "t": 1e-4, "bucket": 100_000},
    },
}
"""fastText models trained on every nth Wikipedia page; `hide` deletes the benchmarks' words."""


@cache
def vectors(name: str) -> Vectors:
    """`spacy`, one of `RECIPES`, or any name or path that the command line takes.

    A fastText model is trained on first use and then kept in the cache.
    """
    if name not in RECIPES:
        return open_vectors(named_vectors.locate(named_vectors.SPACY if name == "spacy" else name))
    recipe = RECIPES[name]
    path = cache_folder() / "derived" / f"{name}-{digest([repr(recipe)])[:8]}.bin"
    if path.is_file():
        return open_vectors(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    hidden = hypernymy.words() if recipe["hide"] else set()
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "text").open("w", encoding="utf-8") as text:
            for page in list(wikipedia.pages_a_to_c().values())[:: recipe["every"]]:
                print(" ".join(word for word in words(page) if word not in hidden), file=text)
        return train_fasttext(Path(folder, "text"), path, **recipe["options"])
