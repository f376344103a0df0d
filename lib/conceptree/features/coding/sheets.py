"""Sheets for a person to check, and learning from those that come back."""

import re
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from conceptree.errors import InputError, name_lines, warn
from conceptree.features.coding import learner
from conceptree.features.coding.code_names import Labels, code_places
from conceptree.features.coding.decisions import UNDECIDED, YES, Decisions
from conceptree.features.coding.history import commit
from conceptree.features.coding.teaching import Lesson, decisions_of
from conceptree.features.queries.axes import require_feature
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.user_table import read_source
from conceptree.features.source import text_keys
from conceptree.io import header
from conceptree.io.tables import find_column, read_columns

RANDOM, DOUBTFUL = "at random", "as doubtful"
"""What the column `chosen` says, so that `audit` can refuse a sheet that is no random sample.
It also says how many edits the model had, so that a later code is not taken to be refused."""
COPIES = 5
"""A text that so many rows have is worth checking even if it is not in doubt."""


class Checked(NamedTuple):
    """A sheet as it came back. It `is_random` unless it says otherwise."""

    decisions: Decisions
    is_random: bool
    name: str


def review(
    model: Fitted,
    feature: str | None = None,
    *,
    rows: int | None = None,
    random: bool = False,
    random_state: int = 0,
    source: Any = None,
) -> pd.DataFrame:
    """List rows for a person to check, with the codes that the model proposes.

    Correct `codes`, delete the rows that you did not check, and give the table to `learn`, or to
    `audit` if it was drawn at random. No row that a person has coded is listed.

    Args:
        feature: Choose the rows that are most in doubt for this feature, and not for all.
        rows: How many to list. By default 100, or 400 at random.
        random: Draw them at random.
        random_state: The seed of that draw.
        source: The fitted table, if the model does not know where it is.

    Returns:
        The columns `row`, `text`, `codes` (names joined by "; ", or "none") and `chosen`.
    """
    if random and feature is not None:
        raise InputError("A random sheet serves all codes at once. Leave out the feature.")
    if (rows := (400 if random else 100) if rows is None else rows) < 1:
        raise InputError(f"A sheet needs at least 1 row, not {rows}.")
    if rows > learner.CANDIDATES and not random:
        raise InputError(f"At most {learner.CANDIDATES:,} rows are chosen as doubtful at a time.")
    texts, tree = read_source(model, source).texts, model.tree_
    know_keys(model, texts)
    if not (is_open := unchecked(model)).any():
        raise InputError("People have coded every row, so none is left to check.")
    if random:
        order = np.random.default_rng(random_state).permutation(len(is_open))
        chosen = order[is_open[order]][:rows]
    else:
        chosen = doubtful(model, feature, is_open, rows)
    places, labels = code_places(tree), Labels(tree)
    ids = np.array([tree[place].id for place in places])
    return pd.DataFrame(
        {
            "row": chosen + 1,
            "text": [texts[row] for row in chosen],
            "codes": [labels.write(ids[has]) for has in model.members()[np.ix_(chosen, places)]],
            "chosen": f"{RANDOM if random else DOUBTFUL}, after {tree.coding.edits} edits",
        }
    )


def learn(model: Fitted, checked: Any, *, source: Any = None, **reading: Any) -> pd.DataFrame:
    """Keep a checked sheet's codes for good, and improve the codes of all other rows by them.

    `checked` is a file or a frame with the columns `row` and `codes`, as from `review`. Every row
    in it counts. `reading` is `encoding`, `sheet` and `separator`, as for `read_entities`.

    Returns:
        For each feature whose members changed: `id`, `name`, its size `before` and `after`, and
        the rows `gained` and `lost`.
    """
    new, tree = read_checked(model, checked, source, **reading).decisions, model.tree_
    before, hints = model.members(), tree.coding.hints
    is_wrong = (new.values != UNDECIDED) & ((new.values == YES) != before[new.places])
    corrected = {f.id for f, wrong in zip(tree, is_wrong.any(axis=0), strict=True) if wrong}
    codes = (tree[place] for place in code_places(tree))
    ids = [f.id for f in codes if f.id in hints or (f.id in corrected and not f.is_subtotal)]
    decisions = tree.coding.decisions.updated(new)
    taught = Lesson(model, tree, decisions, hints).taught(ids)
    commit(model, taught, f"learning from {len(new):,} rows", decisions=decisions)

    after = model.members()
    counts = {"before": before, "after": after, "gained": after & ~before, "lost": before & ~after}
    changes = tree.to_frame()[["id", "name"]].assign(
        **{n: m.sum(axis=0) for n, m in counts.items()}
    )
    return changes[(before != after).any(axis=0)].reset_index(drop=True)


def doubtful(model: Fitted, feature: str | None, is_open: np.ndarray, n: int) -> np.ndarray:
    """Return the places of the `n` rows that are most worth checking, among those that are open."""
    tree, coding, keys = model.tree_, model.tree_.coding, model.rows_.keys
    asked = [tree[place] for place in code_places(tree)]
    if feature is not None:
        one = require_feature(model, feature)
        asked = [f for f in tree if f is one or (one.is_subtotal and one in tree.above(f.id))]
    lesson = Lesson(model, tree, coding.decisions, coding.hints)
    ids = [f.id for f in asked if not f.is_subtotal] or [asked[0].id]
    chances = np.zeros((max(len(keys), lesson.rows.max() + 1), len(ids)), np.float32)
    chances[lesson.rows] = lesson.training.by_row(lesson.chances(ids))
    if feature is not None:
        # A first guess is all yes or no. Its members are then as much in doubt as all other rows.
        chances = np.clip(chances, 0.1 * chances.mean(axis=0), 0.9)
    # One row with a text settles all the others, so the commonest texts are asked too.
    useful = np.flatnonzero(is_open & ~np.isin(keys, coding.decisions.keys))
    _, firsts, copies = np.unique(keys[useful], return_index=True, return_counts=True)
    places, common = useful[firsts], np.argsort(-copies)[: n // 10 if feature is None else 0]
    common = common[copies[common] >= COPIES]
    rest = np.setdiff1d(np.flatnonzero(np.isin(places, lesson.rows)), common)
    if not len(rest):
        raise InputError("People have coded every different answer, so none is left in doubt.")
    candidates = model.embedding_[places[rest]], chances[places[rest]], copies[rest]
    return places[[*rest[learner.most_doubtful(*candidates, n - len(common))], *common]]


def unchecked(model: Fitted) -> np.ndarray:
    """Say which of the fitted rows have a text, and have not been coded by a person."""
    is_open, places = model.rows_.keys != text_keys([""])[0], model.tree_.coding.decisions.places
    is_open[places[places >= 0]] = False
    return np.asarray(is_open)


def know_keys(model: Fitted, texts: list[str] | None = None, source: Any = None) -> None:
    """Give the rows of an old file their keys, by which decisions know them."""
    if not model.rows_.keys.any():
        keys = text_keys(texts or read_source(model, source).texts)
        model.rows_ = replace(model.rows_, keys=keys)


def read_checked(model: Fitted, sheet: Any, /, source: Any = None, **reading: Any) -> Checked:
    """Read a sheet, and check that it was made for this model's rows."""
    name = str(sheet) if isinstance(sheet, str | PathLike) else "The sheet"
    columns = read_columns(sheet, ["row", "text", "codes"], **reading)
    advice = " A sheet has the columns that review writes."
    numbers, cells = (
        columns[find_column(columns, c, f"{name}: ", advice)] for c in ("row", "codes")
    )
    others = {header.fold(label): cells for label, cells in columns.items()}
    know_keys(model, source=source)
    places = [_place(number, len(model.rows_), name) for number in numbers]
    if "text" in others:
        _check_texts(model, places, others["text"], name)

    tree, given = model.tree_, dict[int, set[str]]()
    labels = Labels(tree)
    for place, cell in zip(places, cells, strict=True):
        ids = set(labels.read(cell, f"{name}, row {place + 1}"))
        if given.setdefault(place, ids) != ids:
            raise InputError(
                f"{name}: row {place + 1} is in it twice, with other codes. Delete one."
            )
    chosen = " ".join(set(others.get("chosen", ()))).lower()
    edits = min(map(int, re.findall(r"after (\d{1,9}) edits", chosen)), default=tree.coding.edits)
    codes, typed = (tree[place].id for place in code_places(tree)), set().union(*given.values())
    asked = [id for id in codes if tree.coding.since.get(id, 0) <= edits or id in typed]
    return Checked(decisions_of(model, tree, given, asked), DOUBTFUL not in chosen, name)


def _place(number: str, rows: int, name: str) -> int:
    # A spreadsheet may show 1204 as "1,204" or "1204.0".
    digits = re.sub(r"^#|[.,]0{1,2}$|[\s.,'’](?=\d{3}\b)", "", number.strip())
    place = pd.to_numeric(digits, errors="coerce") - 1
    if not (0 <= place < rows and place % 1 == 0):
        raise InputError(
            f'{name}: "{number}" in the column "row" is not one of the model\'s rows, 1 to '
            f"{rows:,}. Leave that column as review wrote it."
        )
    return int(place)


def _check_texts(model: Fitted, places: list[int], texts: list[str], name: str) -> None:
    """Refuse a sheet whose texts are not its rows'. A spreadsheet or a person may alter a few."""
    keys, unguarded = model.rows_.keys[places], [text.removeprefix("'") for text in texts]
    differ = (text_keys(texts) != keys) & (text_keys(unguarded) != keys)
    differ &= np.array([*map(bool, texts)])
    if differ.any():
        listed = name_lines((np.array(places)[differ] + 1).tolist(), "row")
        is_moved = np.isin(text_keys(texts)[differ], model.rows_.keys).any()
        if is_moved or differ.mean() > 0.25:
            raise InputError(
                f"{name}: the text of {listed} is not the table's. Is the sheet for another model, "
                'or was one column sorted alone? If "row" is right, delete the column "text".'
            )
        warn(f"{name}: the text of {listed} was changed. The codes go by the row's number.")
