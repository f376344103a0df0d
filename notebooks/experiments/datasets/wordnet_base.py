"""Princeton WordNet 3.0 as a taxonomy, from the files of Debian's `wordnet-base`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.isa.training.relations import adjacency
from conceptree.isa.vectors.base import Floats, Vectors
from conceptree.linalg import norm, unit
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.terms import normalise

_PARTS_OF_SPEECH = {"noun": 1, "verb": 2}
_LATER_SENSE = 0.8
"""The factor from one untagged sense to the next: WordNet's order says only a little."""
_MARKED_SENSE = 0.3
"""The factor for a name, a verb or slang: a bare word in a taxonomy is seldom meant so."""
_CONTEXT_COSINE = 0.15
"""The cosine with a sense's relatives that makes it e times as likely: small, to tell metaphors."""


def read() -> Taxonomy:
    """The nouns and verbs, from the folder in `WNSEARCHDIR` or else from Debian's.

    An instance counts as a kind (Paris, city). A sense weighs more the more often it was tagged
    and the earlier it is listed, and less if it is a name, a verb or marked as slang or the like.
    """
    tagged = {key: int(count) for key, _, count in _lines("cntlist.rev")}
    ranks, concepts, terms = dict[tuple[str, str], int](), dict[str, int](), dict[str, int]()
    labels, links, senses = list[str](), [], dict[tuple[int, int], float]()
    for part, code in _PARTS_OF_SPEECH.items():
        for word, _, count, *rest in _lines(f"index.{part}"):
            ranks |= {(word, part + key): rank for rank, key in enumerate(rest[-int(count) :])}
        for key, file, _, count, *rest in _lines(f"data.{part}"):
            concept = concepts[part + key] = len(labels)
            end = 2 * int(count, 16)
            pointers = [rest[end + 1 + 4 * i :][:4] for i in range(int(rest[end]))]
            links += [(concept, part + to) for sign, to, *_ in pointers if sign in ("@", "@i")]
            marked = {int(words[:2], 16) for sign, *_, words in pointers if sign == ";u"}
            labels.append(rest[0].replace("_", " "))
            for place, (word, number) in enumerate(zip(rest[:end:2], rest[1:end:2], strict=True)):
                uses = tagged.get(f"{word.lower()}%{code}:{file}:{int(number, 16):02}::", 0)
                weight = np.sqrt(uses) + _LATER_SENSE ** ranks[word.lower(), part + key]
                marks = (word != word.lower(), part == "verb", bool(marked & {0, place + 1}))
                term = terms.setdefault(normalise(word), len(terms))
                senses.setdefault((term, concept), weight * _MARKED_SENSE ** sum(marks))
    pairs, weights = map(np.array, zip(*sorted(senses.items()), strict=True))
    numbered = np.array([(child, concepts[parent]) for child, parent in links], np.int32)
    return _scaled(Taxonomy(labels, list(terms), pairs.astype(np.int32), weights, numbered), 1)


def with_context(taxonomy: Taxonomy, vectors: Vectors) -> Taxonomy:
    """Weigh each sense also by the cosine of its term with its synonyms and nearest relatives.

    WordNet's own order puts a fierce person first among tigers.
    """
    (term, concept), size = taxonomy.senses.T, len(taxonomy.labels)
    directions = unit(vectors.embed_many(taxonomy.terms))
    found = directions.any(axis=1)
    directions[found] = unit(directions[found] - directions[found].mean(axis=0))
    shares = (taxonomy.weights / np.bincount(term, taxonomy.weights)[term]).astype(np.float32)
    own = sparse.csr_array((shares, (concept, term)), shape=(size, len(directions))) @ directions
    up = adjacency(taxonomy.links, size, size).astype(np.float32)
    children, parents = up.T @ own, up @ own
    siblings = up @ children - own * up.sum(axis=1)[:, None]
    relatives = unit(parents) + unit(siblings) + unit(children) + unit(up @ parents) / 2
    synonyms = own[concept] - shares[:, None] * directions[term]
    context = unit(relatives[concept] + synonyms / norm(synonyms).clip(min=1)[:, None])
    cosines = (context * directions[term]).sum(axis=1)
    return _scaled(taxonomy, np.exp(cosines / _CONTEXT_COSINE))


def _scaled(taxonomy: Taxonomy, factors: Floats | float) -> Taxonomy:
    """Multiply the senses' weights, and bring each term's largest to 1."""
    terms, weights = taxonomy.senses[:, 0], taxonomy.weights * factors
    largest = np.zeros(len(taxonomy.terms))
    np.maximum.at(largest, terms, weights)
    return replace(taxonomy, weights=(weights / largest[terms]).astype(np.float32))


def _lines(name: str) -> Iterator[list[str]]:
    """The fields of each line, without the licence at the top or the definition at the end."""
    path = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"), name)
    if not path.is_file():
        raise InputError(f"{path}: no such file. Install wordnet-base, or set WNSEARCHDIR.")
    lines = path.read_text("utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))
