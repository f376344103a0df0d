"""A small world with a planted hierarchy, and models that are trained on it."""

import numpy as np
import pytest

from conceptree.isa import IsA
from conceptree.isa.vectors import WordTable


class World:
    """Six kinds of thirty things each. One dimension marks the kinds as general."""

    def __init__(self):
        rng = np.random.default_rng(0)
        self.kinds = [f"kind{letter}" for letter in "uvwxyz"]
        centres = np.hstack([rng.normal(size=(6, 15)), np.zeros((6, 1))])
        rows = dict(zip(self.kinds, centres + 3 * np.eye(16)[-1], strict=True))
        self.pairs, self.unseen = [], []
        for kind, centre in zip(self.kinds, centres, strict=True):
            for number in range(35):
                rows[word := f"{kind[-1]}{number}"] = centre + 0.3 * rng.normal(size=16)
                (self.pairs if number < 30 else self.unseen).append((word, kind))
        self.vectors = WordTable(list(rows), list(rows.values()))
        self.swapped = [(a, self.kinds[self.kinds.index(b) - 1]) for a, b in self.unseen]
        self.reversed = [(b, a) for a, b in self.unseen]


@pytest.fixture(scope="session")
def world():
    return World()


@pytest.fixture(scope="session")
def torch():
    return pytest.importorskip("torch", reason="install the train extra")


@pytest.fixture(scope="session")
def models(world, torch):
    return {
        method: IsA(method=method, vectors=world.vectors, steps=60).fit(world.pairs)
        for method in ("paper", "refined")
    }


@pytest.fixture(scope="session")
def pretrained():
    return IsA.pretrained()
