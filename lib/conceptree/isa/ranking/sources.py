"""Choose what a ranker knows of language: a sentence encoder, word vectors, and WordNet."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from conceptree.errors import warn
from conceptree.io.folders import cache_folder
from conceptree.isa.scoring.beliefs import NetworkScorer
from conceptree.isa.scoring.model import Fitted, Model
from conceptree.isa.vectors.base import Floats, Vectors
from conceptree.isa.vectors.compact import Compact
from conceptree.isa.vectors.opening import NO_ENCODER, VectorSource, open_vectors
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy
from conceptree.text.encoder import ENGLISH, MULTILINGUAL, Encoder, EncoderUnavailableError
from conceptree.text.languages import are_english

_BLOCK = 20
"""Language is told from this many short texts at a time, as one alone may be all jargon."""


class Sources(NamedTuple):
    """Each may be missing. Spelling and shared words need none of them."""

    encode: Callable[[Sequence[str]], Floats] | None = None
    words: Vectors | None = None
    lexicon: Taxonomy | None = None

    @property
    def name(self) -> str:
        """Which are there, which decides the weights that a ranker starts from."""
        known = ["encoder"] * (self.encode is not None) + ["words"] * (self.words is not None)
        return " and ".join(known) or "spelling"


def offline_sources(model: Model, vectors: Vectors) -> Sources:
    """What a model knows with no download."""
    lexicon = model.scorer.taxonomy if isinstance(model.scorer, NetworkScorer) else None
    return Sources(None, vectors, lexicon)


def choose_sources(
    model: Fitted, taxonomy: Taxonomy, vectors: VectorSource | None, queries: Sequence[str] = ()
) -> Sources:
    """The encoder that `vectors` names, or else the one for the language of labels and queries.

    The packaged word vectors and WordNet are English, and are left out for other languages.
    """
    texts = in_blocks(taxonomy.labels) + (in_blocks(queries) if len(queries) >= _BLOCK else [])
    is_english = taxonomy.language.lower()[:2] in ("", "en") and are_english(texts)
    sources = offline_sources(model.model_, model.vectors_)
    if not is_english:
        sources = Sources(None, None if isinstance(sources.words, Compact) else sources.words)
    if vectors is None:
        vectors = os.environ.get("CONCEPTREE_TAXONOMY_VECTORS") or None
    if vectors == NO_ENCODER or len(taxonomy.terms) >= LARGE_TAXONOMY:
        return sources
    cache = cache_folder() / "encoders"
    if vectors is not None:
        opened = open_vectors(vectors, cache=cache, device=model.device)
        return sources._replace(encode=opened.embed_many)
    try:
        encoder = Encoder(ENGLISH if is_english else MULTILINGUAL, device=model.device, cache=cache)
        encoder.fingerprint  # noqa: B018 (This finds the files, or raises.)
    except EncoderUnavailableError:
        instead = "word vectors and spelling" if sources.words else "spelling alone"
        warn(
            f"The sentence encoder could not be downloaded, so texts are compared by {instead}, "
            "which is less accurate. Run this again with a network to get it."
        )
        return sources
    return sources._replace(encode=encoder.encode)


def in_blocks(labels: Sequence[str]) -> list[str]:
    """Short texts, joined into longer ones whose language can be told."""
    count = max(len(labels) // _BLOCK, 1)
    return [" ".join(labels[start::count]) for start in range(count)]
