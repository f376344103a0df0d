"""The rows of a feature: all of them (`find`), or a few typical ones (`examples`)."""

from typing import Any

import numpy as np
import pandas as pd

from conceptree.features.coding.tone import NAMES
from conceptree.features.queries.axes import find_feature, require_feature
from conceptree.features.queries.conditions import Mask, Where
from conceptree.features.queries.fitted import Fitted, within_depth
from conceptree.features.queries.pool import Pool
from conceptree.features.queries.ranking import listing
from conceptree.features.queries.selecting import first
from conceptree.features.queries.tagging import renamed_apart
from conceptree.features.queries.user_table import excerpt, source_if_any
from conceptree.features.source import single_spaced
from conceptree.features.tree import BEST_WORDS
from conceptree.io.folding import fold
from conceptree.text.typed_phrases import searchable

FIND_FIELDS = ("row", "name", "score", "text", "passage", "tone")
#: Where the ideal quote ranks among a feature's passages, from 0 to 1, and how much that counts: by
#: score, by length and, if a tone is asked for, by how clear that is. Low scores are often
#: mistakes, and the shortest passages only name the theme.
TYPICAL = ((1.0, 3), (0.6, 1), (0.9, 3))


def find(
    model: Fitted,
    feature: str,
    *,
    where: Where | None = None,
    tone: str | None = None,
    top: int | None = None,
    day_first: bool | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """List every member of a feature, the highest score first.

    Args:
        feature: An id or a name, or "none" for the answers that have no feature.
        tone: "complaint" or "praise", for only the rows that speak of the feature in that way.
        where, top, day_first, source: As for `rank`.

    Returns:
        The columns `row`, `name`, `score`, `text`, `passage` (the part of the text that holds the
        feature) and `tone`, and then the table's own.
    """
    pool, entities = Pool(model, source=source, tone=tone), source_if_any(model, source)
    chosen = pool.meeting(where, day_first)
    if fold(str(feature)) == "none" and find_feature(model, feature) is None:
        rows = np.flatnonzero(chosen & pool.uncoded)
        listed, about = first(rows, top), {"id": "", "name": "none"}
        fields: dict[str, Any] = {"score": np.nan, "passage": "", "tone": ""}
    else:
        advice = " For rows by any word, use rank, or add a feature."
        found = require_feature(model, feature, advice)
        place, about = model.tree_.place(found.id), {"id": found.id, "name": found.name}
        best = pool.best_passages(place, chosen)
        rows = best[:, 0]
        best = best[first(np.lexsort((rows, -pool.scores[rows, place])), top)]
        listed = best[:, 0]
        fields = {
            "score": pool.scores[listed, place],
            "tone": [NAMES[t] for t in np.sign(best[:, 3])],
        }
        fields["passage"] = _quoted(pool, place, best) if entities else ""
    texts = [entities.texts[row] for row in listed] if entities else ""
    table = listing(model, listed).assign(text=texts, **fields)[list(FIND_FIELDS)]
    if entities:
        shown = {*entities.text_columns, *({entities.name_column} & {"name"})}
        own = entities.table.drop(columns=list(shown)).iloc[listed].reset_index(drop=True)
        table = pd.concat([table, renamed_apart(own, FIND_FIELDS)], axis=1)
    table.attrs.update(about, count=len(rows))
    return table


def examples(
    model: Fitted,
    top: int = 3,
    *,
    depth: int | None = None,
    where: Where | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """List `top` typical members of each feature down to `depth`: `id`, `row`, `name`, `text`.

    The text is one line of the passage that holds the feature. `where` is as for `rank`.
    """
    first(np.arange(0), top)
    pool, has_texts = Pool(model, source=source), source_if_any(model, source) is not None
    chosen, names, listed = pool.meeting(where), model.names_, []
    for place in within_depth(model, depth):
        feature = model.tree_[place]
        for row, quote in quotes(pool, place, chosen, top, has_texts=has_texts):
            text = excerpt(quote, feature.words[:BEST_WORDS])
            listed.append((feature.id, row + 1, names[row], text))
    return pd.DataFrame(listed, columns=["id", "row", "name", "text"])


def quotes(
    pool: Pool, place: int, chosen: Mask, top: int, *, has_texts: bool = True
) -> list[tuple[int, str]]:
    """The rows and passages of a feature's typical members. The report's script repeats this."""
    best = pool.best_passages(place, chosen)[::-1]
    rows, starts, ends, tones = best.T
    lengths = (np.minimum(ends, pool.lengths[rows]) if has_texts else ends) - starts
    measures = [np.arange(len(rows)), lengths, *([np.abs(tones)] if pool.tone else [])]
    distance = np.zeros(len(rows))
    for values, (wanted, weight) in zip(measures, TYPICAL, strict=False):
        ranks = np.argsort(np.argsort(values, kind="stable"))
        distance += weight * np.abs((ranks + 0.5) / len(rows) - wanted)
    # Rows with the same words score the same, and one of them is enough.
    distinct: dict[float, np.intp] = {}
    for member in np.argsort(distance.round(9), kind="stable"):
        distinct.setdefault(round(float(pool.scores[rows[member], place]), 5), member)
    best = best[list(distinct.values())]
    if not has_texts:
        return [(row, "") for row in best[:top, 0].tolist()]
    # Different rows may still share the passage that is quoted.
    found: dict[str, tuple[int, str]] = {}
    while len(best) and len(found) < top:
        some, best = np.split(best, [top])
        for row, text in zip(some[:, 0].tolist(), _quoted(pool, place, some), strict=True):
            found.setdefault(searchable(text), (row, text))
    return list(found.values())[:top]


def _quoted(pool: Pool, place: int, passages: np.ndarray) -> list[str]:
    model, rows = pool.model, passages[:, 0]
    if pool.tone is None and not pool.later and len(rows):
        # The model also finds the best sentence of a text that it has embedded whole.
        texts = [pool.texts[row] for row in rows]
        return list(model.passages(model.tree_[place].id, model.rows_.take(rows), texts))
    return [single_spaced(model.prepared(pool.texts[row])[a:b]) for row, a, b, _ in passages]
