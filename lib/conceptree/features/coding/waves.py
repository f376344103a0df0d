"""Code another table by a model's frame, with no refit."""

import copy
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.features.coding.offers import with_offers
from conceptree.features.coding.state import Coding
from conceptree.features.coding.teaching import Earlier
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.user_table import read_rows, take
from conceptree.features.reader import Passages
from conceptree.features.tree import FeatureTree


def wave(model: Fitted, rows: Any, *, embeddings: Any = None) -> Fitted:
    """Return a model of other rows with the same codes, ids and rules, as for a next wave.

    `rows` is a file, a frame or a list of texts, and may include the earlier rows. What people
    coded still holds and is still learned from. Themes in the rows that fit no code are added as
    further roots. The earlier audit is left behind, as it counted other rows.
    """
    entities, new = read_rows(model, rows), copy.copy(model)
    new.rows_ = model.read(entities.texts, embeddings)
    take(new, entities)
    new.metadata_ = model.metadata_ | new.metadata_
    phrases = {phrase: new.rows_.using(phrase) for phrase in model.rows_.uses}
    new.rows_ = replace(new.rows_, texts=None, uses=phrases)

    decisions, old = model.tree_.coding.decisions, model.rows_
    places = np.where(decisions.places < len(new.rows_), decisions.places, -1)
    places[new.rows_.keys[places] != decisions.keys] = -1
    gone = np.flatnonzero((places < 0) & (decisions.places >= 0))
    left = old.take(decisions.places[gone])
    is_placed = left.vectors.any(axis=1)
    parts = [Earlier(left.vectors[is_placed], gone[left.owners[is_placed]])]
    parts += [model._earlier] if model._earlier is not None else []
    new._earlier = Earlier(*map(np.concatenate, zip(*parts, strict=True)))

    tree, new._history = model.tree_.having([*model.tree_]), ()
    decisions, last_edit = replace(decisions, places=places), tree.coding.last_edit
    tree.coding = Coding(decisions, tree.coding.hints, tree.coding.tone, last_edit=last_edit)
    new.tree_ = tree.recounted(new.rows_)
    with suppress(InputError):  # Too few rows are left over, or they have no theme.
        found = _themes_left_over(new, entities.texts)
        new.tree_ = with_offers(tree, found, new.rows_, model._retired)
    return new


def _themes_left_over(model: Fitted, texts: list[str]) -> FeatureTree:
    """Find the themes among the passages of the rows that have no feature."""
    from conceptree.features.inputs import check_enough
    from conceptree.features.themes.evidence import Evidence, distinct
    from conceptree.features.themes.growing import grow

    reader, rows = model._reader, model.rows_
    is_open = ~model.members().any(axis=1)[rows.owners] & rows.vectors.any(axis=1)
    cut = Passages.of([*map(model.prepared, texts)], split=reader.unit == "passage")
    first, weights = distinct(cut._replace(said=is_open & (reader.unit != "row")), 0)
    check_enough(len(first))
    chosen = [cut.texts[place] for place in first]
    evidence = Evidence(rows.vectors[first], weights, reader.lexicon.count_texts(chosen), chosen)
    return grow(reader, rows, evidence, device=model.device)
