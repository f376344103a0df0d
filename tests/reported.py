"""A model to write reports of: the dishes, with a tree set by hand, dates, groups and odd names."""

import base64
import copy
import json
import re
from functools import cache

import numpy as np
import pandas as pd

import dishes
from conceptree import FeatureHierarchy, write_report
from conceptree.features.coding.state import Audit, Coding
from conceptree.features.tree import Feature, FeatureTree

TRICK = "<img src=x onerror=window.ran=1>"
GAMES = ["Dune CCG", "Dune", "Dune", "Risk", "Risk Legacy", "The King’s Dilemma"]
#: Each feature's theme, its name, and the words that it bears beside the theme's.
FEATURES = {
    "1": ("spicy", "chilli, pepper", [f"spice{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]),
    "1.1": ("marine", "pirate, ship", ["pirate", "ship", "plan d’eau"]),
    "1.1.1": ("green", "kale", ["plan"]),
    "2": ("sweet", "sugar", ["forward", "œuvre"]),
    "2.1": ("baked", "dough", ["war", "stories"]),
    "3": ("meaty", TRICK, []),
}


@cache
def table():
    """Sweet dishes grow commoner through 2024, and the kitchen "North" cooks the spicy ones."""
    rng, shares, table = np.random.default_rng(2), dishes.make_up(), dishes.table()
    table.loc[10 : 9 + len(GAMES), "dish"] = GAMES
    table.loc[8, "recipe"] += f" {dishes.SCRIPT} {'and so on ' * 60}THE END"
    lateness = rng.random(len(table)) ** np.where(shares["sweet"] > 0.3, 0.15, 1.3)
    served = pd.Timestamp("2024-01-01") + pd.to_timedelta(365 * lateness, unit="D")
    kitchen = rng.choice(["North", "=South", TRICK, ""], len(table), p=[0.2, 0.4, 0.35, 0.05])
    return table[["dish", "recipe", "calories"]].assign(
        served=served.strftime("%d/%m/%Y"),
        kitchen=np.where(shares["spicy"] > 0.4, "North", kitchen),
    )


@cache
def model():
    """Fitted once and shared: copy it before changing it."""
    model = FeatureHierarchy(n_components=10)
    model.fit(table().recipe, names=table().dish, table=table().drop(columns="recipe"))
    features = []
    for id, (theme, name, more) in FEATURES.items():
        share = dishes.make_up()[theme]
        direction = np.linalg.lstsq(model.embedding_, share - share.mean())[0].astype(np.float32)
        low = float(np.quantile(model.embedding_ @ direction, 0.55 if "." in id else 0.75))
        words, parent = (*dishes.WORDS[theme], *more), id.rpartition(".")[0] or None
        features.append(Feature(id, parent, name, words, direction, low, 0, 1.0))
    model.tree_ = FeatureTree(features).recounted(model.rows_)
    return model


def toned():
    """A copy whose sweet rows praise and whose others complain, with an audit and a warning."""
    copied = copy.copy(model())
    sweet = copied.tree_["2"]
    tone = np.pad([sweet.direction], ((0, 2), (0, 1)))
    copied.tree_ = copied.tree_.having(list(copied.tree_))
    copied.tree_.coding = Coding(tone=tone, audits={"1": Audit(123, 101, 145, 0.9, 0.7, 200)})
    copied.tree_.warning = "It was fitted on word counts."
    return copied


def data_of(path):
    """What the scripts of a page are given."""
    found = re.findall(
        r'"data-?(\w*)" type="application/json">(.*)</script>', path.read_text("utf-8")
    )
    parts = {name: json.loads(part) for name, part in found}
    return {"texts": None} | parts.pop("") | parts


def sizes(model, path):
    """Write a report. Return each feature's size as it is printed, and as its rows are listed."""
    write_report(model, path, by=[])
    printed = re.findall(r'(?s)data-id="([\d.]+)".*?"size">([\d,]+)', path.read_text("utf-8"))
    data = data_of(path)
    bits = np.unpackbits(np.frombuffer(base64.b64decode(data["members"]), np.uint8))
    ids = [feature["id"] for feature in data["features"]]
    listed = dict(zip(ids, bits.reshape(len(ids), -1).sum(axis=1), strict=True))
    return {id: int(size.replace(",", "")) for id, size in printed}, listed
