"""Find repeated passages, such as the boilerplate that a series of texts shares."""

import numpy as np

from conceptree.text.corpus import Corpus

PASSAGE = 16
"""So many tokens in a row, met twice, were copied. It must be a power of two."""


def without_repeats(corpus: Corpus) -> Corpus:
    """Return the corpus with every passage blanked wherever it is not the first to say it."""
    if len(corpus.ids) < 2 * PASSAGE:
        return corpus
    rng = np.random.default_rng(0)
    hashes = rng.integers(2**64, size=len(corpus.words), dtype=np.uint64)[corpus.ids]
    span = 1
    while span < PASSAGE:
        hashes = hashes[:-span] * (rng.integers(2**64, dtype=np.uint64) | 1) + hashes[span:]
        span *= 2
    ordered = np.sort(hashes)
    # A table of the repeated hashes' leading bits leaves few places to be looked at closely.
    suspect = np.zeros(2**24, dtype=bool)
    suspect[ordered[1:][ordered[1:] == ordered[:-1]] >> 40] = True
    places = np.flatnonzero(suspect[hashes >> 40])
    text = np.searchsorted(corpus.starts, places, side="right")
    places = places[places + PASSAGE <= corpus.starts[text]]
    later = np.delete(places, np.unique(hashes[places], return_index=True)[1])
    ids = corpus.ids.copy()
    for offset in range(PASSAGE):
        ids[later + offset] = 0
    return Corpus(corpus.words, ids, corpus.starts)
