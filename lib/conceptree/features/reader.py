"""From texts to `Embedded` rows. A reader holds all that a model needs for that, and no row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.features import inputs
from conceptree.features.embedded import WHOLE_TEXT, Embedded
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.embedding import Embedding
from conceptree.features.source import single_spaced, text_keys
from conceptree.text import passages
from conceptree.text.lexicon import Lexicon, regroup
from conceptree.text.non_answers import is_answer
from conceptree.text.own_words import own_words

CONTEXT = 0.5
"""How much of its whole text's vector a passage gains, so that "it broke" knows what "it" is."""


class Passages(NamedTuple):
    """The passages of some texts, one after another. `Embedded` explains the other fields."""

    texts: list[str]
    starts: np.ndarray
    spans: np.ndarray
    said: np.ndarray

    @classmethod
    def of(cls, prepared: Sequence[str], *, split: bool) -> "Passages":
        """Cut prepared texts, or with no `split` take each as one passage."""
        spans = [passages.split(text) if split else [(0, len(text))] for text in prepared]
        pieces = (
            t[start:end] for t, its in zip(prepared, spans, strict=True) for start, end in its
        )
        texts = [single_spaced(piece) for piece in pieces]
        flat = np.array([span for its in spans for span in its], dtype=np.int32).reshape(-1, 2)
        said = np.fromiter(map(is_answer, texts), dtype=bool, count=len(texts))
        return cls(texts, np.cumsum([0, *map(len, spans)]), flat, said)

    def by_row(self, values: Any) -> Any:
        """Add up a row of values for each passage into one for each text."""
        n = len(self.texts)
        return sparse.csr_array((np.ones(n, np.float32), np.arange(n), self.starts)) @ values


@dataclass(frozen=True)
class Reader:
    """A `lexicon` counts the words, and `embeddings` place the texts.

    With `unit` "row", as in the paper, a row's vector is that of its one embedding. The default
    method's units are "passage", and "text" where texts cannot or need not be split. It joins the
    embeddings' unit vectors by their weights, and gives a non-answer no vector.
    """

    lexicon: Lexicon
    embeddings: tuple[Embedding, ...]
    input_columns: np.ndarray | None = None
    unit: str = "row"

    @property
    def has_encoder(self) -> bool:
        """Whether texts are placed by their meaning."""
        return self.embeddings[0].kind == "encoder"

    @property
    def embeds_texts(self) -> bool:
        """Whether it can place any text, with no vector from the user."""
        return self.embeddings[0].kind != "given"

    def prepared(self, text: str) -> str:
        """Return a text as it is read. The spans of passages point into this."""
        return text if self.unit == "row" else own_words(text)

    def read(self, X: Any, embeddings: Any = None, *, device: str = "auto") -> Embedded:
        """Embed texts or, if the model was fitted on them, rows of word counts."""
        first = self.embeddings[0]
        if sparse.issparse(X) or (isinstance(X, np.ndarray) and X.dtype.kind in "iuf"):
            if self.input_columns is None:
                raise InputError("This model was fitted on texts, so it scores texts, not counts.")
            given = inputs.as_counts(X, len(self.input_columns))
            counts = regroup(given, self.input_columns, len(self.lexicon.terms))
            return self.whole(first.transform(given, counts, embeddings, device=device), counts)
        texts = inputs.as_texts(X)
        if self.unit == "row":
            counts = self.lexicon.count_texts(texts)
            rows = self.whole(first.transform(texts, counts, embeddings, device=device), counts)
        else:
            cut = Passages.of([*map(own_words, texts)], split=self.unit == "passage")
            counts = self.lexicon.count_texts(cut.texts)
            rows = self.joined(cut, counts, self.parts(cut, counts, embeddings, device))
        read = texts if self.unit == "row" else cut.texts
        return replace(rows, keys=text_keys(texts), texts=read)

    def whole(self, vectors: np.ndarray, counts: sparse.csr_array) -> Embedded:
        """Gather rows that were embedded as they came: word counts, or the paper's texts."""
        n = len(vectors)
        answered = (np.diff(counts.indptr) > 0) | (not self.embeds_texts)
        said = answered | (self.unit == "row")
        if self.unit != "row":
            vectors = unit_vectors(vectors) * said[:, None]
        starts, spans, keys = np.arange(n + 1), np.tile(WHOLE_TEXT, (n, 1)), np.zeros(n, np.uint64)
        return Embedded(vectors, starts, spans, said, counts, answered, keys, self.lexicon.terms)

    def parts(self, cut: Passages, counts: Any, embeddings: Any, device: str) -> np.ndarray:
        """Return each passage's own vector: the weighted unit vectors of the embeddings."""
        if embeddings is not None and self.embeds_texts and self.unit == "passage":
            raise InputError("This model embeds each passage of a text itself. Give no embeddings.")
        said, parts = np.flatnonzero(cut.said), []
        if embeddings is not None:
            embeddings = inputs.as_embeddings(embeddings, len(cut.texts))[said]
        texts, counts = [cut.texts[place] for place in said], counts[said]
        for embedding in self.embeddings:
            part = unit_vectors(embedding.transform(texts, counts, embeddings, device=device))
            if embedding.reads_counts:
                part[np.diff(counts.indptr) == 0] = 0
            parts.append(embedding.weight * part)
        vectors = np.zeros((len(cut.texts), sum(part.shape[1] for part in parts)), np.float32)
        vectors[said] = np.hstack(parts)
        return vectors

    def joined(self, cut: Passages, counts: Any, parts: np.ndarray) -> Embedded:
        """Give each passage its context, and gather the rows."""
        vectors = parts * cut.said[:, None]
        if len(cut.texts) >= len(cut.starts):
            context = np.repeat(unit_vectors(cut.by_row(vectors)), np.diff(cut.starts), axis=0)
            vectors += CONTEXT * context * cut.said[:, None]
        answered = cut.by_row(cut.said) > 0
        by_row = sparse.csr_array(cut.by_row(counts))
        by_row.sort_indices()
        keys, terms = np.zeros(len(answered), dtype=np.uint64), self.lexicon.terms
        vectors = unit_vectors(vectors)
        return Embedded(vectors, cut.starts, cut.spans, cut.said, by_row, answered, keys, terms)

    def best_passages(self, texts: list[str], direction: np.ndarray) -> list[str]:
        """Return the passage that scores highest in each text that was embedded whole."""
        rows = replace(self, unit="passage").read(texts)
        best = np.lexsort((-(rows.vectors @ direction), rows.owners))[rows.starts[:-1]]
        return [own_words(text)[a:b] for text, (a, b) in zip(texts, rows.spans[best], strict=True)]

    def unknown(self, rows: Embedded) -> int:
        """Count the empty texts, and the answers with no known word if only words place them."""
        by_words = all(embedding.reads_counts for embedding in self.embeddings)
        unplaced = (np.diff(rows.counts.indptr) == 0) & rows.by_row(np.logical_or, rows.said)
        is_empty = rows.by_row(np.maximum, rows.spans[:, 1]) == 0
        return int(np.count_nonzero(is_empty | (unplaced & by_words)))

    def for_many_calls(self, device: str, *, cached: bool) -> Self:
        """Return a copy that loads its sentence encoder, if any, once for all calls."""
        loaded = (embedding.with_encoder(device, cached=cached) for embedding in self.embeddings)
        return replace(self, embeddings=tuple(loaded))
