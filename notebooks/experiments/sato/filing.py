"""Measure `classify` and `map` against people's labels, beside a plain cosine of the encoder."""

import os
import resource
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.io.folders import cache_folder
from conceptree.isa import IsA
from conceptree.isa.ranking.entries import entries_of
from conceptree.isa.tasks.classifying import classify_chunks
from conceptree.isa.tasks.mapping import EXACT, NO_MATCH
from conceptree.isa.vectors.opening import NO_ENCODER
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.encoder import ENGLISH, Encoder
from conceptree.text.terms import normalise
from conceptree.viz.spreadsheet import write_table
from experiments.metrics.calibration import reliability
from experiments.sato.upkeep import load

_SETTINGS = {"conceptree": None, "conceptree, with no encoder": NO_ENCODER}


@cache
def _encoder(name: str) -> Encoder:
    return Encoder(name, cache=cache_folder() / "encoders")


def encode(texts: Sequence[str], name: str = ENGLISH) -> np.ndarray:
    """The vectors of a default encoder."""
    return _encoder(name).encode(list(map(normalise, texts)))


def purchases(naics: Taxonomy) -> dict[str, pd.DataFrame]:
    """Austin's distinct descriptions, each with its commonest code, dealt into three parts.

    500 are the `test` and 200 its `examples`. 400 others help to fit the `usual` weights.
    """
    table = pd.read_csv(fetch("taxonomies/austin-purchases.csv"), dtype=str)
    table = table.dropna(subset=["COMMODITY_DESCRIPTION", "naics_code_final"])
    codes = table["naics_code_final"].map(lambda code: naics.aliases.get(code, code))
    texts = table["COMMODITY_DESCRIPTION"].map(normalise).rename("text")
    codes = codes[codes.isin(naics.ids)].groupby(texts).agg(lambda own: own.mode()[0])
    dealt = codes.rename("concept_id").sample(frac=1, random_state=0).reset_index()
    return {"test": dealt[:500], "examples": dealt[500:700], "usual": dealt[700:1100]}


def hits(ranked: Sequence[Sequence[str]], right: Sequence[str]) -> dict[str, float]:
    """The shares of queries whose right answer is first, and among the first five."""
    pairs = list(zip(ranked, right, strict=True))
    return {
        "first": float(np.mean([answer in own[:1] for own, answer in pairs])),
        "in five": float(np.mean([answer in own[:5] for own, answer in pairs])),
        "queries": len(pairs),
    }


def by_cosine(queries: Sequence[str], texts: Sequence[str], ids: Sequence[str]) -> list[list[str]]:
    """For each query, the distinct ids of the nearest texts."""
    nearest = np.argsort(-encode(queries) @ encode(texts).T, axis=1, kind="stable")
    return [list(dict.fromkeys(ids[text] for text in row))[:5] for row in nearest.tolist()]


def classifying(model: IsA) -> dict[str, pd.DataFrame]:
    """Austin's purchases into NAICS: how often each method is right, and its calibration."""
    naics, rows, bins = load("naics"), [], []
    parts, numbers = purchases(naics), {id: concept for concept, id in enumerate(naics.ids)}
    texts, right = parts["test"]["text"].tolist(), parts["test"]["concept_id"].tolist()
    lineages = [{naics.ids[c] for c in naics.above(numbers[code])} for code in right]
    entries, leaves = entries_of(naics), np.flatnonzero(naics.children.counts == 0).tolist()
    plain = {
        0: ([entries[leaf].text for leaf in leaves], [naics.ids[leaf] for leaf in leaves]),
        200: (parts["examples"]["text"].tolist(), parts["examples"]["concept_id"].tolist()),
    }
    for count, known in plain.items():
        found = hits(by_cosine(texts, *known), right)
        rows.append({"examples": count, "method": "plain cosine"} | found)
        for method, vectors in _SETTINGS.items():
            examples = parts["examples"] if count else None
            table = model.classify(naics, texts, examples=examples, top=5, vectors=vectors)
            first, key = table[table["rank"] == 1], {"examples": count, "method": method}
            sure = [(id, own) for id, own in zip(first["sure_id"], lineages, strict=True) if id]
            found = hits(table.groupby("row")["concept_id"].agg(list).tolist(), right) | {
                "has a sure concept": len(sure) / len(right),
                "sure concept right": np.mean([id in own for id, own in sure]),
                "sure of a leaf": (first["sure_id"] == first["concept_id"]).mean(),
            }
            rows.append(key | found)
            said, true = first["probability"].fillna(0), first["concept_id"] == right
            shares = reliability(said.to_numpy(), true.to_numpy(), bins=5)
            bins.append(
                pd.DataFrame(key | dict(zip(("said", "true", "share"), shares, strict=True)))
            )
    return {"classifying": pd.DataFrame(rows), "bins": pd.concat(bins)}


def iab_mapping() -> tuple[Taxonomy, pd.Series]:
    """Version 1.0 of IAB's content categories, and the ad product that IAB maps each one to."""
    table = pd.read_csv(fetch("taxonomies/iab-content1-to-adproduct2.tsv"), sep="\t", dtype=str)
    table = table.iloc[:, :4].set_axis(["id", "top", "label", "product"], axis=1)
    table = table.dropna(subset=["id", "product"]).drop_duplicates("id")
    parents = table["id"].str.partition("-")[0].where(table["label"].notna(), "")
    concepts = {
        "id": table["id"],
        "name": table["label"].fillna(table["top"]),
        "parent_id": parents,
    }
    return load(pd.DataFrame(concepts)), table.set_index("id")["product"]


def mapping(model: IsA) -> pd.DataFrame:
    """IAB's content categories to its ad products: how often each method is right."""
    (source, gold), target = iab_mapping(), load("iab-products")
    right = gold[list(source.ids)].tolist()
    paths = ([tree.path_to(c) for c in range(len(tree.ids))] for tree in (source, target))
    plain = {"labels": (source.labels, target.labels), "paths": tuple(paths)}
    rows: list[dict[str, Any]] = [
        {"method": f"plain cosine of {name}"} | hits(by_cosine(ours, theirs, target.ids), right)
        for name, (ours, theirs) in plain.items()
    ]
    for method, vectors in _SETTINGS.items():
        table = model.map(source, target, top=5, vectors=vectors)
        first = table[table["rank"] == 1].assign(right=right)
        is_right, is_exact = first["object_id"] == first["right"], first["predicate_id"] == EXACT
        ranked = table.groupby("subject_id", sort=False)["object_id"].agg(list).tolist()
        more = {
            "exact": is_exact.mean(),
            "exact right": is_right[is_exact].mean(),
            "no match": (first["object_id"] == NO_MATCH).mean(),
            "mean confidence": first["confidence"].where(first["object_id"] != NO_MATCH, 0).mean(),
        }
        rows.append({"method": method} | hits(ranked, right) | more)
    return pd.DataFrame(rows)


def cost(model: IsA, tree: Taxonomy, count: int) -> pd.DataFrame:
    """Classify purchases from file to file, with an empty cache. A number makes each one distinct.

    A row for each chunk has the processor seconds so far, those of them that were spent inside
    the encoder, and the process's peak memory.
    """
    texts = pd.concat(purchases(load("naics")).values())["text"]
    items = (f"{text} {number}" for number, text in enumerate(np.resize(texts, count)))
    encoding, real, rows = 0.0, Encoder.encode, []

    def timed(encoder: Encoder, texts: Sequence[str]) -> np.ndarray:
        nonlocal encoding
        before = time.process_time()
        vectors = real(encoder, texts)
        encoding += time.process_time() - before
        return vectors

    def noted(parts: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        for part in parts:
            yield part
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
            rows.append((part["row"].max(), time.process_time() - start, encoding, peak))

    with TemporaryDirectory() as folder, patch.dict(os.environ, CONCEPTREE_CACHE=folder):
        pd.DataFrame({"item": items}).to_parquet(path := Path(folder, "items.parquet"))
        with patch.object(Encoder, "encode", timed):
            start, parts = time.process_time(), classify_chunks(model, tree, path, text="item")
            write_table(noted(parts), Path(folder, "classified.csv"), "classified")
    return pd.DataFrame(rows, columns=["items", "seconds", "seconds encoding", "gigabytes"])
