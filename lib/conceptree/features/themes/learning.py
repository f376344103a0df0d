"""Learn how to read a table: its words, its embeddings, and the passages to find themes in."""

import os
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.errors import warn
from conceptree.features import inputs
from conceptree.features.counting import Counted, count_terms
from conceptree.features.embedded import Embedded
from conceptree.features.embedders import EMBEDDERS
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.embedding import Embedding
from conceptree.features.reader import Passages, Reader
from conceptree.features.themes.evidence import Evidence, distinct
from conceptree.io.folders import cache_folder
from conceptree.text.encoder import EncoderUnavailableError, default_encoder
from conceptree.text.languages import are_mixed
from conceptree.text.own_words import own_words

WORDS = "weighted-lsa"
DIMENSIONS = 200
LONG = 2500
"""With so many characters in the median text, words alone find better themes, and far sooner."""
ENOUGH_TERMS, ENOUGH_TEXTS = 20, 3000
"""With so many terms in the median text, and so many texts, words weigh as much as meaning."""


class Learned(NamedTuple):
    """What `learn` gives. `warning` says that the sentence encoder could not be had."""

    reader: Reader
    rows: Embedded
    evidence: Evidence
    warning: str = ""


def learn(model: Any, given: Any, vocabulary: list[str] | None, embeddings: Any) -> Learned:
    """Count and embed what `model.fit` was given."""
    seed, embedder, warning = model.random_state, model.embedder, ""
    prepared = given if vocabulary is not None else [*map(own_words, given)]
    counted = count_terms(
        prepared, vocabulary, model._listed("ignore"), seed, model._listed("keep")
    )
    inputs.check_enough(len(counted.rows))
    is_long = vocabulary is None and np.median([len(prepared[n]) for n in counted.rows]) > LONG
    if embedder is None and embeddings is None:
        embedder = os.environ.get("CONCEPTREE_EMBEDDER") if vocabulary is None else WORDS
        if not embedder and is_long and not are_mixed(prepared):
            embedder = WORDS
        elif not embedder:
            embedder, warning = _default(prepared, model.device)

    def learned(embedder: Any, given: Any, counted: Counted, vectors: Any = None) -> Any:
        dimensions = model.n_components or min(DIMENSIONS, len(counted.rows) // 4)
        options = {"rescale": model.rescale, "device": model.device, "random_state": seed}
        return Embedding.learn(embedder, given, counted, vectors, dimensions=dimensions, **options)

    by_words = isinstance(embedder, str) and embedder.lower() in EMBEDDERS
    if vocabulary is not None or not isinstance(embedder, str) or (by_words and is_long):
        embedding, placed, points = learned(embedder, prepared, counted, embeddings)
        columns = None if vocabulary is None else counted.lexicon.columns(vocabulary)
        reader = Reader(counted.lexicon, (embedding,), columns, "text")
        return _of_whole_texts(reader, prepared, counted, placed, points, warning)

    if embeddings is not None:
        learned(embedder, prepared, counted, embeddings)  # This refuses the two together.
    cut = Passages.of(prepared, split=True)
    counts, first = counted.lexicon.count_texts(cut.texts), distinct(cut, seed)[0]
    inputs.check_enough(len(first))
    found = []
    if not by_words:
        sample = Counted(counted.lexicon, counts[first], np.arange(len(first)), counts[first])
        found.append(learned(embedder, [cut.texts[n] for n in first], sample)[0])
    weight = 1.0 if by_words else _weight_of_words(counted, prepared) * (model.embedder is None)
    if weight:
        words = learned(embedder if by_words else WORDS, prepared, counted)[0]
        centre = words.embedder.transform(counts[first]).mean(axis=0, dtype=float)
        found.append(replace(words, centre=centre, weight=weight))
    reader = Reader(counted.lexicon, tuple(found), None, "passage")
    parts = reader.parts(cut, counts, None, model.device)
    evidence = Evidence.of(reader, cut, counts, parts, seed)
    return Learned(reader, reader.joined(cut, counts, parts), evidence, warning)


def _weight_of_words(counted: Counted, texts: list[str]) -> float:
    """The weight of word counts beside the encoder, from 0 to 1.

    They tell apart what a general encoder blurs, such as two grapes, but only if there are many
    texts with many words, in one language.
    """
    terms = np.median(np.diff(counted.learned.indptr))
    weight = min(terms / ENOUGH_TERMS, 1) * min(len(counted.rows) / ENOUGH_TEXTS, 1)
    return float(weight) if weight >= 1 / 3 and not are_mixed(texts) else 0


def _default(texts: list[str], device: str) -> tuple[Any, str]:
    """Return the default encoder's name or else, with a warning, the embedder of word counts."""
    try:
        return default_encoder(texts, device=device, cache=cache_folder() / "encoders").name, ""
    except EncoderUnavailableError as error:
        warning = (
            "These themes come from counts of words, not from meaning, so they miss rows that use "
            "other words. The sentence encoder could not be downloaded: fit again with a network, "
            "or give its folder with --embedder."
        )
        warn(f"{warning} {error}")
        return WORDS, warning


def _of_whole_texts(
    reader: Reader, given: Any, counted: Counted, placed: Any, points: Any, warning: str
) -> Learned:
    """Each row is one passage. `points` are the rows to learn from, with no repeated sentence."""
    if sparse.issparse(given):
        rows, texts = reader.whole(placed, counted.counts), None
    else:
        cut, has_words = Passages.of(given, split=False), np.diff(counted.counts.indptr) > 0
        is_placed = has_words | (not reader.embeddings[0].reads_counts)
        rows = reader.joined(cut, counted.counts, unit_vectors(placed) * is_placed[:, None])
        texts = [given[row] for row in counted.rows if rows.said[row]]
    kept = np.flatnonzero(rows.said[counted.rows])
    inputs.check_enough(len(kept))
    evidence = Evidence(
        unit_vectors(points[kept]), np.ones(len(kept)), counted.learned[kept], texts
    )
    return Learned(reader, rows, evidence, warning)
