"""File the rows of a table under the concepts of a taxonomy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.io.chunks import read_chunks
from conceptree.io.header import fold
from conceptree.io.tables import Entities, find_column, read_entities
from conceptree.isa.ranking.entries import Entry
from conceptree.isa.ranking.ranker import Ranker
from conceptree.isa.ranking.signals import Query
from conceptree.isa.ranking.sources import choose_sources
from conceptree.isa.scoring.model import Fitted
from conceptree.isa.vectors.opening import VectorSource
from conceptree.progress import track
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.clean import clean
from conceptree.text.terms import normalise

COLUMNS = ("rank", "concept_id", "concept", "path", "probability", "sure_id", "sure")
SURE = 0.8
Belief = dict[int, float]
"""The probability of each likely concept, best first."""


def classify(
    model: Fitted,
    taxonomy: Any,
    items: Any,
    *,
    text: str | Sequence[str] | None = None,
    examples: Any = None,
    top: int = 1,
    vectors: VectorSource | None = None,
    **reading: str | None,
) -> pd.DataFrame:
    """File each item under a leaf of a taxonomy, or under a concept that an example has.

    Args:
        model: A fitted model.
        taxonomy: What `read_taxonomy` takes or gives, or (child, parent) pairs.
        items: A table's file, a data frame, or a list of texts.
        text: The columns that describe an item. None means the evident ones.
        examples: Items that are filed already: a table with the same text columns, and a column
            `concept_id`. A corrected result of this function is one.
        top: How many concepts to list for each item.
        vectors: A sentence encoder in place of the default one, or `"packaged"` for none.
        reading: The `encoding`, `sheet` or `separator` of the items' file.

    Returns:
        The item's `row` from 1, the table's own columns, and for each `rank` from 1 the
        `concept_id`, `concept`, `path` and `probability`. `sure_id` and `sure` name the deepest
        concept that holds the item with a probability of 0.8 or more, if there is one.
    """
    options: dict[str, Any] = {"text": text, "examples": examples, "top": top, "vectors": vectors}
    options.update(reading)
    parts = classify_chunks(model, taxonomy, items, **options)
    return pd.concat(parts, ignore_index=True)


def classify_chunks(
    model: Fitted,
    taxonomy: Any,
    items: Any,
    *,
    text: str | Sequence[str] | None = None,
    examples: Any = None,
    top: int = 1,
    vectors: VectorSource | None = None,
    **reading: str | None,
) -> Iterator[pd.DataFrame]:
    """Yield the table of `classify` in parts, so that a file of any length fits in memory."""
    if top < 1:
        raise InputError(f"top={top}: ask for at least one concept.")
    if not isinstance(items, str | PathLike) and not hasattr(items, "columns"):
        items, text = pd.DataFrame({"text": list(items)}), "text"
    tree, chunks = as_taxonomy(taxonomy), read_chunks(items, text=text, **reading)
    filed = [] if examples is None else read_examples(examples, chunks.first.text_columns, tree)
    sources = choose_sources(model, tree, vectors, chunks.first.texts)
    ranker = Ranker(tree, sources, "item", examples=filed)
    if filed:
        ranker.learn(ranker.lessons_from_examples())
    believe, describe, done, unfiled = _believer(ranker, filed), _describer(tree, top), 0, 0
    for part in chunks:
        beliefs = believe(part.texts)
        yield _joined(part, list(map(describe, beliefs)), done)
        done, unfiled = done + len(part), unfiled + beliefs.count({})
    if unfiled:
        warn(f"{unfiled:,} of {done:,} rows have no words to go by, and got no concept.")


def read_examples(source: Any, text: Sequence[str], tree: Taxonomy) -> list[tuple[str, int]]:
    """Each distinct text with its concept. Of several ranks for one row, the first that is left."""
    read = read_entities(source, text=list(text))
    where, columns = f"{read.path or 'examples'}: ", {fold(c): c for c in read.table}
    advice = " Add one, with the id of the concept that each row belongs under."
    cells = read.table[find_column(read.table, "concept_id", where, advice)].str.strip()
    if {"row", "rank"} <= columns.keys():
        cells = cells[cells != ""]
        cells = cells[~read.table.loc[cells.index, [columns["row"], *text]].duplicated()]
    find, found = _finder(tree), dict[tuple[str, int], None]()
    for row, cell in cells[cells != ""].items():
        if (concept := find(cell)) is None:
            raise InputError(
                f'{where}row {row + 1:,} has the concept_id "{cell}", which the taxonomy lacks. '
                "Correct it, or empty the cell to leave the row out."
            )
        if said := normalise(clean(read.texts[row])):
            found[said, concept] = None
    if not found:
        raise InputError(f"{where}no row has both a text and a concept_id.")
    return list(found)


def _finder(tree: Taxonomy) -> Callable[[str], int | None]:
    """Find a concept by its id; or by its label, or its id less zeros, if only one has that."""
    ids = {tree.id_of(concept): concept for concept in range(len(tree.labels))}
    others: dict[str, set[int]] = defaultdict(set)
    for id, concept in ids.items():
        # A spreadsheet turns the code 0110 into the number 110.
        for key in (id.lstrip("0"), normalise(tree.labels[concept])):
            others[key].add(concept)
    unique = {key: min(concepts) for key, concepts in others.items() if len(concepts) == 1}
    return lambda cell: ids.get(tree.aliases.get(cell, cell), unique.get(normalise(cell)))


def _believer(
    ranker: Ranker, examples: Sequence[tuple[str, int]]
) -> Callable[[Sequence[str]], list[Belief]]:
    """A text that is an example's gets that example's concept, and the others are ranked."""
    given: dict[str, list[int]] = defaultdict(list)
    for text, concept in examples:
        given[text].append(concept)

    def believe(texts: Sequence[str]) -> list[Belief]:
        said = [normalise(clean(text)) for text in texts]
        found = {t: dict.fromkeys(given[t], 1 / len(given[t])) for t in said if t in given}
        new = [t for t in dict.fromkeys(said) if t not in found and any(map(str.isalnum, t))]
        queries = [Query(Entry(text)) for text in new]
        cases = track(ranker.index.candidates(queries), "Classifying", len(new))
        for text, case in zip(new, cases, strict=True):
            found[text] = ranker.rank(case) if case.neighbours or case.nearest > 0 else {}
        return [found.get(text, {}) for text in said]

    return believe


def _describer(tree: Taxonomy, top: int) -> Callable[[Belief], list[tuple[Any, ...]]]:
    """Turn a belief into rows of `COLUMNS`."""
    above, path = cache(tree.above), cache(tree.path_to)

    def describe(belief: Belief) -> list[tuple[Any, ...]]:
        if not belief:
            return [(1, "", "", "", np.nan, "", "")]
        under = defaultdict[int, float](float)
        for concept, probability in belief.items():
            for ancestor in above(concept):
                under[ancestor] += probability
        likely = (concept for concept, probability in under.items() if probability >= SURE)
        deepest = max(likely, key=lambda concept: len(above(concept)), default=None)
        sure = ("", "") if deepest is None else (tree.id_of(deepest), tree.labels[deepest])
        return [
            (rank, tree.id_of(concept), tree.labels[concept], path(concept), belief[concept], *sure)
            for rank, concept in zip(range(1, top + 1), belief, strict=False)
        ]

    return describe


def _joined(part: Entities, answers: list[list[tuple[Any, ...]]], done: int) -> pd.DataFrame:
    """The table's own columns between the rows' numbers and the answers."""
    rows = np.arange(len(part)).repeat(list(map(len, answers)))
    own = part.table.iloc[rows].reset_index(drop=True)
    own = own.rename(columns={name: f"{name} (input)" for name in ("row", *COLUMNS)})
    answered = pd.DataFrame([row for answer in answers for row in answer], columns=COLUMNS)
    return pd.concat([pd.Series(done + rows + 1, name="row"), own, answered], axis=1)
