"""How well "like" keeps its two promises: to be like the anchor, and to differ as asked."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.features.queries.axes import find_axis, standardise
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.likeness import AMOUNT, cosines, like, steer

TOP = 10
Rule = Callable[[NDArray[Any], NDArray[Any]], NDArray[np.intp]]
"""Orders all entities, given their similarity to an anchor and their change in the feature."""


def at_amount(amount: float) -> Rule:
    """The rule of `like`."""
    return lambda similarity, change: steer(similarity, [(amount, change)])


#: `like`, and the simpler rules that one might use in its place.
RULES: dict[str, Rule] = {
    "like": at_amount(AMOUNT),
    "nearest only": lambda similarity, _: np.argsort(-similarity),
    "feature only": lambda _, change: np.argsort(-change),
    "similarity + feature": lambda similarity, change: np.argsort(
        -standardise(similarity) - change
    ),
    "nearest of the higher": lambda similarity, change: np.lexsort((-similarity, change <= 0)),
}


def sample(count: int, size: int, seed: int) -> NDArray[np.intp]:
    """`size` different numbers below `count`, or all of them if there are fewer."""
    return np.random.default_rng(seed).permutation(count)[:size]


def measure(
    model: Fitted,
    anchors: NDArray[np.intp],
    features: list[str],
    rules: Mapping[str, Rule],
    *,
    less: bool = False,
) -> pd.DataFrame:
    """Ask every anchor for more, or less, of every feature. Gives a row for each rule and feature.

    `higher` is the share of results on the asked side of their anchor, and `gain` their median
    change in standard deviations. `shared` is the mean number of results that two anchors have in
    common. `nearness` is the share of all entities that are nearer to the anchor than its median
    result is, averaged over the anchors, and `near` the share of anchors for which that is under
    a tenth.
    """
    similarities = [cosines(model.embedding_, anchor) for anchor in anchors]
    places = np.array([np.argsort(np.argsort(-similarity)) for similarity in similarities])
    rows = []
    for feature in features:
        z = standardise(find_axis(model, feature).scores) * (-1 if less else 1)
        for name, rule in rules.items():
            orders = (rule(s, z - z[a]) for s, a in zip(similarities, anchors, strict=True))
            found = np.array([o[o != a][:TOP] for o, a in zip(orders, anchors, strict=True)])
            change = z[found] - z[anchors, None]
            nearness = np.median(np.take_along_axis(places, found, axis=1), axis=1) / len(z)
            figures = {
                "higher": (change > 0).mean(),
                "gain": np.median(change),
                "shared": shared(found),
                "nearness": nearness.mean(),
                "near": (nearness < 0.1).mean(),
            }
            rows.append({"rule": name, "feature": feature, **figures})
    return pd.DataFrame(rows)


def study(model: Fitted, anchors: NDArray[np.intp], features: list[str]) -> pd.DataFrame:
    """Measure the rules, and `like` at other amounts and asked for less."""
    amounts = {f"like, amount {amount:g}": at_amount(amount) for amount in (0.5, 2)}
    less = measure(model, anchors, features, {"like, less": RULES["like"]}, less=True)
    return pd.concat([measure(model, anchors, features, RULES | amounts), less], ignore_index=True)


def shared(found: NDArray[np.intp]) -> float:
    """The mean number of entries that two different rows have in common."""
    times = np.bincount(found.ravel())
    return float((times * (times - 1)).sum() / (len(found) * (len(found) - 1)))


def against_labels(
    model: Fitted, task: pd.DataFrame, words: Mapping[str, str], anchors: NDArray[np.intp]
) -> Iterator[dict[str, Any]]:
    """Ask anchors outside a class for more of the word for it: how many results are in the class?

    The model has never seen the labels, so unlike `measure` this does not take its word for what
    "more" is. `task` is a `Catalogue`'s table of classes, and `words` gives a word for some.
    """
    for label, word in words.items():
        members = task.index[task[label]]
        outside = [f"#{anchor + 1}" for anchor in anchors if anchor not in members]
        shares = {}
        for column, more in (("nearest only", []), ("like", [word])):
            found = np.array([like(model, anchor, more=more)["row"] - 1 for anchor in outside])
            shares[column] = np.isin(found, members).mean()
        yield {"class": label, "word": word, "all": len(members) / len(model.names_), **shares}
