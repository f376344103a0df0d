"""Texts with a planted hierarchy: eight fields, each with three specialities."""

from functools import cache

import numpy as np

FIELDS = ["art", "bio", "chem", "econ", "geo", "law", "math", "phys"]
SPECIALITIES = "xyz"


@cache
def corpus(n=960, seed=0):
    """Return texts, and the field and speciality of each. A word tells its origin: `bioxc`."""
    rng = np.random.default_rng(seed)
    field, speciality = np.arange(n) % 8, np.arange(n) // 8 % 3
    texts = []
    for f, s in zip(field, speciality, strict=True):
        general = [f"{FIELDS[f]}w{c}" for c in rng.choice(list("abcdefghijkl"), 24)]
        special = [f"{FIELDS[f]}{SPECIALITIES[s]}{c}" for c in rng.choice(list("abc"), 6)]
        noise = [f"noise{i}q" for i in rng.integers(400, size=8)]
        texts.append(", ".join(rng.permutation(general + special + noise)))
    return texts, field, speciality


def origins(words):
    """The fields and specialities that some words come from; "w" is the field at large."""
    return {(word[:-2], word[-2]) for word in words}


def shape(model):
    return [(feature.id, feature.parent, feature.words) for feature in model.tree_]
