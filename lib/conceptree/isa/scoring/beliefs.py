"""The default scorer: a term is a kind of y as far as its belief lies under y."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

import numpy as np
from scipy.special import expit

from conceptree.isa.scoring import constants, equations, reasons
from conceptree.isa.scoring.concept_network import ConceptNetwork
from conceptree.isa.scoring.imitations import as_imitation
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.scoring.paper import Inputs, Reason, Scorer, Scores, head_signs, read_phrases
from conceptree.isa.vectors.base import Floats, Ints, Mask, Vectors
from conceptree.linalg import unit
from conceptree.metrics.calibration import logit
from conceptree.taxonomies.graph import Taxonomy

CASES = ("word", "phrase", "new hypernym", "new hypernym with a listed head")
"""Each has its own weights. The first two are hyponyms of a listed hypernym."""
SIGNALS = (
    "belief under it",
    "its share of its parent's belief",
    "head word under it",
    "number of its kinds",
    "ancestors that the hyponym lacks",
    "how much deeper the hyponym is",
    "cosine with its modifiers",
    "cosine",
    "score of the pair",
    "headed by it",
    "modified by it, or heads it",
    "constant",
)
"""What speaks for a pair that is not listed. A new hypernym stands for its head word, if any."""
_LEAST_SHARE = 0.01
Listings = Callable[[int], Listing]


@dataclass(frozen=True)
class BeliefScorer(Scorer):
    """Looks a pair up in a taxonomy, and infers the rest. Its detection scores are log-odds.

    Attributes:
        weights: For each of `CASES`, a logistic regression on `SIGNALS`, by name.
    """

    taxonomy: Taxonomy
    weights: dict[str, dict[str, float]]
    least_belief: ClassVar[float]
    listing: ClassVar[type[Listing]] = Listing

    def read(self, terms: Sequence[str], vectors: Vectors) -> Inputs:
        return read_phrases(terms, vectors, spell=self.taxonomy.canonical)

    def masses(self, inputs: Inputs, terms: Sequence[int]) -> Iterator[Floats]:
        """For each term, the inferred belief that lies under each concept."""
        raise NotImplementedError

    def pair_scores(self, inputs: Inputs, pairs: Ints) -> Floats:
        """What the two vectors say, with no taxonomy."""
        return super().compare(inputs, pairs).detection

    def weigh_listed(
        self, inputs: Inputs, pairs: Ints, odds: Floats, listing: Listings
    ) -> tuple[Floats, Floats]:
        """For listed terms: what lowers a link's log-odds, and the log-odds with no link."""
        return np.zeros(len(pairs)), np.full(len(pairs), np.log(constants.DOUBT))

    @cached_property
    def sizes(self) -> Floats:
        """The share of the taxonomy that is under each concept, if it has rare senses to tell."""
        return np.zeros(len(self.taxonomy.labels))

    def listings(self, inputs: Inputs) -> Listings:
        """Look up each term of `inputs` when it is first asked for."""
        typed, spelt = inputs.typed, inputs.terms
        return cache(lambda term: self.listing(self.taxonomy, typed[term], self.sizes, spelt[term]))

    def cases(self, pairs: Ints, listing: Listings) -> Ints:
        """The position of each pair's case in `CASES`."""

        def case(x: Listing, y: Listing) -> int:
            return int(x.is_phrase) if y.senses else 2 + y.is_phrase

        return np.array([case(listing(x), listing(y)) for x, y in pairs.tolist()], dtype=int)

    def signals(self, inputs: Inputs, pairs: Ints, listing: Listings) -> Floats:
        """A row of `SIGNALS` for each pair."""
        new = [y for y in np.unique(pairs[:, 1]).tolist() if not listing(y).senses]
        modifiers = unit(inputs.source.embed([listing(y).modifiers for y in new]).vectors)
        places = {}
        for y, mass, modifier in zip(new, self.masses(inputs, new), modifiers, strict=True):
            concepts = np.flatnonzero(mass > _LEAST_SHARE)
            places[y] = concepts, mass[concepts], modifier
        table, groups = np.zeros((len(pairs), 7)), _by_hyponym(pairs)
        for (x, rows), mass in zip(groups.items(), self.masses(inputs, list(groups)), strict=True):
            hyponym, depth, direction = listing(x), mass.sum(), unit(inputs.embedded.vectors[x])
            for row, y in rows:
                hypernym = listing(y) if listing(y).senses else listing(y).head
                under, sense = max(
                    ((mass[c] * w**0.5, c) for c, w in hypernym.senses.items()), default=(0, 0)
                )
                around = max(map(mass.item, self.taxonomy.parents[sense]), default=1)
                share = under / (around + _LEAST_SHARE)
                # A large class collects some belief by chance.
                kinds = np.log1p(self.sizes[sense] * len(self.sizes)) if listing(y).senses else 0
                table[row, :4] = under, share, hyponym.head.link(hypernym).probability, kinds
                if y in places:
                    concepts, shares, modifier = places[y]
                    table[row, :2] = table[row, :2].clip(min=hyponym.link(hypernym).probability)
                    lacks = np.log1p(shares @ (1 - mass[concepts]))
                    table[row, 4:] = lacks, depth - shares.sum(), direction @ modifier
        table[:, :2] = logit(table[:, :2], np.array([self.least_belief, _LEAST_SHARE / 10]))
        signs, pair_score = head_signs(inputs, pairs), self.pair_scores(inputs, pairs)
        # A listed phrase that is not under its head word is an idiom: hot dog.
        headed = (signs > 0) & np.array([not listing(x).senses for x in pairs[:, 0].tolist()], bool)
        others = [_cosines(inputs, pairs), np.nan_to_num(pair_score), headed, signs < 0]
        return np.column_stack([table, *others, np.ones(len(pairs))])

    def infer(self, inputs: Inputs, pairs: Ints, listing: Listings) -> Floats:
        """The log-odds that the signals give; NaN if a term has neither a vector nor a place."""
        weights = np.array([[self.weights[case].get(s, 0) for s in SIGNALS] for case in CASES])
        odds = np.vecdot(self.signals(inputs, pairs, listing), weights[self.cases(pairs, listing)])
        placed = [(listing(x).head.senses, listing(y).senses) for x, y in pairs.tolist()]
        usable = inputs.embedded.found[pairs] | np.array(placed, dtype=bool).reshape(-1, 2)
        return np.where(usable.all(axis=1), odds, np.nan)

    def few_kinds(self, inputs: Inputs, pairs: Ints, listing: Listings) -> Floats:
        """A second opinion where too little is listed under the hypernym; NaN for other pairs."""
        return np.full(len(pairs), np.nan)

    def compare(self, inputs: Inputs, pairs: Ints) -> Scores:
        listing, sure = self.listings(inputs), logit(1, constants.DOUBT)
        asked = [(listing(x), listing(y)) for x, y in pairs.tolist()]
        forward = np.array([x.link(y).probability for x, y in asked])
        backward = np.array([y.link(x).probability for x, y in asked])
        inferred = self.infer(inputs, pairs, listing)
        doubt, lacked = self.weigh_listed(inputs, pairs, inferred, listing)
        lacked = np.fmax(
            np.nan_to_num(lacked, nan=-float(sure)), self.few_kinds(inputs, pairs, listing)
        )
        # What the taxonomy has the other way round is not a pair that it lacks.
        lacked = lacked.clip(-2 * sure, np.where(backward > 0.5, -sure, sure / 2))
        by_link = np.where(forward > 0, logit(forward, constants.DOUBT), -np.inf)
        by_link = np.where(by_link > 0, np.maximum(by_link - doubt, by_link / 2), by_link)
        listed = [bool(x.senses and y.senses) for x, y in asked]
        same = [inputs.terms[x] == inputs.terms[y] for x, y in pairs.tolist()]
        odds = np.where(same, sure, np.where(listed, np.maximum(by_link, lacked), inferred))
        with np.errstate(invalid="ignore"):
            probability = expit(odds)
        _, difference, grade = np.nan_to_num(super().compare(inputs, pairs))
        closeness = constants.GRADE_COSINE * _cosines(inputs, pairs)
        return Scores(
            odds,
            probability - backward + difference,
            probability + closeness + constants.GRADE_EQUATION * grade,
        )

    def explain(self, inputs: Inputs, pairs: Ints, accepted: Mask) -> list[Reason]:
        listing, groups, found = self.listings(inputs), _by_hyponym(pairs), {}
        new = [y for y in np.unique(pairs[:, 1]).tolist() if not listing(y).senses]
        located = zip(new, self.masses(inputs, new), strict=True)
        places = {y: reasons.not_listed(listing(y), mass) for y, mass in located}
        for (x, rows), mass in zip(groups.items(), self.masses(inputs, list(groups)), strict=True):
            for row, y in rows:
                if inputs.terms[x] == inputs.terms[y]:
                    found[row] = Reason("listed" if listing(x).senses else "inferred", reasons.SAME)
                elif y in places:
                    where = reasons.belongs(listing(x), mass, listing(y).head)
                    found[row] = Reason("inferred", f"{where}; {places[y]}")
                else:
                    found[row] = reasons.explain(listing(x), listing(y), mass, accepted[row])
                if not (inputs.embedded.known[x] or listing(x).senses):
                    found[row] = reasons.guessed(listing(x), mass, found[row])
        return [found[row] for row in range(len(pairs))]


@dataclass(frozen=True)
class NetworkScorer(BeliefScorer):
    """Infers with a network that was trained on the taxonomy."""

    network: ConceptNetwork
    least_belief = 1e-4

    def read(self, terms: Sequence[str], vectors: Vectors) -> Inputs:
        inputs = super().read(terms, vectors)
        for row, term in enumerate(inputs.terms):
            if plain := as_imitation(term, self.taxonomy):
                # The noun's vector would still place a toy car among the cars.
                inputs.terms[row] = plain
                inputs.embedded.vectors[row] = vectors.embed(plain.split()[-1:]).vectors[0]
        return inputs

    def masses(self, inputs: Inputs, terms: Sequence[int]) -> Iterator[Floats]:
        return (self.under(self.network.belief(inputs.embedded.vectors[term])) for term in terms)

    def weigh_listed(
        self, inputs: Inputs, pairs: Ints, odds: Floats, listing: Listings
    ) -> tuple[Floats, Floats]:
        rivals = np.sqrt([listing(x).rival(listing(y)) for x, y in pairs.tolist()])
        unlinked = odds + np.log(constants.UNLISTED_ODDS)
        return self.shortfall(inputs, pairs) / 2, unlinked - constants.SET_APART * rivals

    def shortfall(self, inputs: Inputs, pairs: Ints) -> Floats:
        """How far equation 7 falls short of a clear case."""
        return (constants.CLEAR_CASE - np.nan_to_num(self.pair_scores(inputs, pairs))).clip(min=0)

    def few_kinds(self, inputs: Inputs, pairs: Ints, listing: Listings) -> Floats:
        """WordNet files a role, such as `pet`, under a class, and lists no members of it.

        A member of the class has the role if its vector is nearer to the role than to the class.
        """
        odds = np.full(len(pairs), np.nan)
        rows = np.flatnonzero([listing(y).has_few_kinds for y in pairs[:, 1].tolist()])
        asked = [(listing(x), listing(y)) for x, y in pairs[rows].tolist()]
        classes = inputs.source.embed([role.class_name for _, role in asked]).vectors
        members, roles = inputs.embedded.vectors[pairs[rows].T]
        nearer = equations.cosine(members, roles) - equations.cosine(members, classes)
        outside = np.array([member.lacks(role.senses) for member, role in asked])
        # Most terms with few kinds are no role, such as `cello`. Equation 7 tells which are.
        general = np.nan_to_num(self.pair_scores(inputs, pairs[rows])) - constants.ROLE_SCORE
        has_role = constants.ROLE_COSINE * nearer - constants.OUTSIDE_CLASS * outside
        odds[rows] = np.minimum(has_role, constants.ROLE_SLOPE * general)
        return odds

    def under(self, belief: Floats) -> Floats:
        """Sum a belief over `parents` up the taxonomy."""
        positions, ancestors = self._ancestry
        return np.asarray(
            np.bincount(ancestors, belief.take(positions), len(self.taxonomy.labels)), float
        )

    @cached_property
    def parents(self) -> Ints:
        """The concepts that the network chooses among."""
        return np.flatnonzero(self.taxonomy.children.counts)

    @cached_property
    def sizes(self) -> Floats:
        return self.under(self.taxonomy.children.counts[self.parents] / len(self.taxonomy.links))

    @cached_property
    def _ancestry(self) -> Ints:
        return self.taxonomy.ancestry(self.parents.tolist()).T.copy()


def _by_hyponym(pairs: Ints) -> dict[int, list[tuple[int, int]]]:
    """Each hyponym's rows, with their hypernyms."""
    groups = defaultdict(list)
    for row, (hyponym, hypernym) in enumerate(pairs.tolist()):
        groups[hyponym].append((row, hypernym))
    return groups


def _cosines(inputs: Inputs, pairs: Ints) -> Floats:
    return equations.cosine(*inputs.embedded.vectors[pairs.T])
