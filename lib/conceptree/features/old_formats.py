"""Bring a file of format 1 or 2 into today's form. Each of its rows is one passage."""

from typing import Any

import numpy as np

from conceptree.features.embedded import WHOLE_TEXT


def migrate(meta: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Change a file's JSON and arrays in place, if they are of an earlier format."""
    if meta["format"] >= 3:
        return
    source = {"path": None, "digest": None} | meta.get("source", {})
    encoding = source.pop("encoding", None)
    meta["source"] = source | {"reading": {"encoding": encoding} if encoding else {}}
    embedding = meta["placement"] | {"embedder": meta["encoder"], "weight": 1.0}
    meta |= {"unit": "row", "embeddings": [embedding], "unanswered": 0, "warning": ""}
    meta |= {"reading": "plain", "uncovered": None, "retired": [], "table_is_given": False} | meta

    for name in [name for name in arrays if name.startswith("embedder/") or name == "centre"]:
        arrays[f"0/{name.removeprefix('embedder/')}"] = arrays.pop(name)
    arrays["vectors"], rows = arrays.pop("embedding"), len(meta["names"])
    arrays["starts"], arrays["spans"] = np.arange(rows + 1), np.tile(WHOLE_TEXT, (rows, 1))
    arrays["said"], arrays["keys"] = np.ones(rows, dtype=bool), np.zeros(rows, dtype=np.uint64)
    arrays["answered"] = (np.diff(arrays["counts.indptr"]) > 0) | (embedding["kind"] == "given")
