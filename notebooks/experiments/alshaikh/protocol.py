"""The paper's evaluation: small trees on each set of features, with settings chosen by tuning."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from conceptree.datasets.catalogue import Catalogue
from conceptree.errors import InputError
from conceptree.features.paper import candidates
from experiments.alshaikh.domains import describe, embed, tasks
from experiments.alshaikh.methods import Candidate, learned_candidates, random_candidates
from experiments.metrics.f1 import Split, split, tree_f1
from experiments.metrics.trees import BinnedScores

DEPTHS = (1, 3)
CELL = ["task", "depth", "method"]


def run_domain(
    catalogue: Catalogue, embedding: str, *, rescale: bool, tuning_set: bool, seeds: Sequence[int]
) -> dict[str, pd.DataFrame]:
    """Return the tables "data", "words", "grid" (every setting) and "cells" (the tuned means)."""
    labels = tasks(catalogue)
    space, placed, _ = embed(catalogue, embedding, rescale=rescale)
    words = space.primary_words()
    if len(words.columns) < 2:
        raise InputError(f"{catalogue.title}: fewer than two words reach the kappa of a feature.")
    splits = {
        seed: {task: split(table, seed, tuning_set=tuning_set) for task, table in labels.items()}
        for seed in seeds
    }
    parts = [score_grid(placed, learned_candidates(space, words), labels, splits)]
    for seed in seeds:
        drawn = random_candidates(placed.shape[1], seed)
        parts.append(score_grid(placed, drawn, labels, {seed: splits[seed]}))
    grid = pd.concat(parts, ignore_index=True)
    sizes = {
        "candidates": len(candidates(space.counts)),
        "kept": len(words.columns),
        "row_norm": np.sqrt(np.square(space.embedding, dtype=float).sum(axis=1).mean()),
    }
    return {
        "data": describe(catalogue),
        "words": pd.DataFrame([sizes]),
        "cells": summarise(choose(grid)),
        "grid": grid,
    }


def score_grid(
    embedding: np.ndarray,
    grid: Iterable[Candidate],
    labels: Mapping[str, pd.DataFrame],
    splits: Mapping[int, Mapping[str, Split]],
) -> pd.DataFrame:
    """Return the tuning and the test F1 of each candidate, for each seed, task and depth."""
    rows = []
    for method, setting, directions in grid:
        binned = BinnedScores(embedding @ directions.T)
        for seed, by_task in splits.items():
            for task, (tuning, test) in by_task.items():
                f1 = [tree_f1(binned, labels[task], folds, DEPTHS) for folds in (tuning, [test])]
                for depth, *both in zip(DEPTHS, *f1, strict=True):
                    rows.append((task, depth, method, seed, setting, len(directions), *both))
    return pd.DataFrame(rows, columns=[*CELL, "seed", "setting", "features", "tuning", "test"])


def choose(grid: pd.DataFrame) -> pd.DataFrame:
    """Keep each method's setting with the best tuning F1. AHC follows Sub, as in the paper."""
    others = grid[grid["method"] != "AHC"]
    best = others.loc[others.groupby([*CELL, "seed"], sort=False)["tuning"].idxmax()]
    followed = best.loc[best["method"] == "Sub", ["task", "depth", "seed", "setting"]]
    return pd.concat([best, grid[grid["method"] == "AHC"].merge(followed)], ignore_index=True)


def summarise(chosen: pd.DataFrame) -> pd.DataFrame:
    """Return the mean and the standard deviation of the test F1 over seeds."""
    cells = chosen.groupby(CELL, sort=False)["test"]
    return cells.agg(f1="mean", spread="std").reset_index()
