"""Fit the weights that the ranker starts from, on taxonomies and items that are no test."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.isa import IsA
from conceptree.isa.ranking.entries import Entry
from conceptree.isa.ranking.ranker import Lesson, Ranker, fit_weights, lesson
from conceptree.isa.ranking.signals import Query
from conceptree.isa.ranking.sources import Sources, offline_sources
from conceptree.isa.tasks.mapping import from_the_top
from conceptree.isa.tasks.misplaced import signs_of_misfit
from conceptree.metrics.calibration import fit_logistic
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.encoder import MULTILINGUAL
from experiments.metrics.ranking import reciprocal_rank
from experiments.sato import filing, packaging
from experiments.sato.upkeep import load, with_moved_leaves

BRANCHES = ("clothing", "furniture", "food", "tool", "vehicle", "sport")
"""Parts of WordNet, each taken as a taxonomy of its own."""
Weights = dict[str, float]


def settings(model: IsA) -> list[Sources]:
    """For English and for other languages, each with its encoder and with none."""
    english = offline_sources(model.model_, model.vectors_)
    other = Sources(partial(filing.encode, name=MULTILINGUAL))
    return [english._replace(encode=filing.encode), english, other, Sources()]


def fit_all(model: IsA) -> tuple[dict[str, Weights], dict[str, float]]:
    """The weights for every setting, and how well those for WordNet place its nouns."""
    found = {}
    found["large"], quality = wordnet(model)
    for sources in settings(model):
        by_task = {"term": terms(model, sources), "match": matches(sources)}
        by_task["misplaced"] = misplaced(sources, by_task["term"])
        by_task["item"] = items(sources, examples=False)
        by_task["item with examples"] = items(sources, examples=True)
        found |= {f"{task}, {sources.name}": weights for task, weights in by_task.items()}
    rounded = {s: {name: round(w, 3) for name, w in own.items()} for s, own in found.items()}
    return rounded, quality


def terms(model: IsA, sources: Sources) -> Weights:
    """From the sciences, the venues and some branches of WordNet."""
    lessons = []
    for name in ("science", "venues"):
        ranker = Ranker(load(name).with_singulars(), sources, "term", is_bare=True)
        lessons += ranker.lessons_from_links(most=400)
    for name in BRANCHES:
        ranker = Ranker(branch(model.taxonomy_, name), sources, "term", is_bare=True)
        for number, (case, right) in enumerate(ranker.lessons_from_links(most=120)):
            # Looked up in WordNet, its own terms would always be placed rightly. A user's are not.
            known = [not (number % 3 and "WordNet" in one) for one in case.names]
            lessons.append((case._replace(signals=case.signals * np.array(known)), right))
    # These trees often set "Wine Bar" beside "Bar", though it could stand under it. So that a
    # small tree does not inherit the habit, "Bar" counts as right too in two lessons of three.
    column = lessons[0][0].names.index("is a leaf and the head")
    for number, (case, right) in enumerate(lessons):
        right |= (case.signals[:, column] > 0) & bool(number % 3)
    return fit_weights(lessons, {})


def branch(wordnet: Taxonomy, name: str, most: int = 300) -> Taxonomy:
    """The concepts nearest below the largest sense of a word, as pairs of labels."""
    below = max((wordnet.below(sense) for sense in wordnet.look_up(name)), key=len)[:most]
    links = wordnet.links[np.isin(wordnet.links, below).all(axis=1)].tolist()
    named = [(wordnet.labels[child], wordnet.labels[parent]) for child, parent in links]
    return Taxonomy.of([pair for pair in named if pair[0] != pair[1]]).with_singulars()


@cache
def filed_items() -> dict[str, tuple[Taxonomy, list[tuple[str, int]]]]:
    """Purchases by industry, a bank's queries by intent, and venues and German jobs by category."""
    naics = load("naics")
    purchases = filing.purchases(naics)["usual"].to_numpy().tolist()
    queries = pd.read_csv(fetch("banking77/train.csv")).sample(240, random_state=0)
    intents = Taxonomy.of((intent.replace("_", " "), "banking") for intent in queries["category"])
    occupations, jobs = fourth_level(load("kldb"))
    return {
        "purchases": (naics, [(text, naics.ids.index(code)) for text, code in purchases]),
        "bank": (
            intents,
            [(t, intents.index[c.replace("_", " ").lower()]) for t, c in queries.values],
        ),
        "venues": fourth_level(load("venues")),
        # One long word, as a job title often is, and as an encoder seldom knows.
        "jobs": (occupations, [(max(label.split(), key=len), c) for label, c in jobs]),
    }


def fourth_level(tree: Taxonomy) -> tuple[Taxonomy, list[tuple[str, int]]]:
    """The top three levels of a tree, and the labels of the next one as items."""
    depths = np.array([len(tree.above(concept)) for concept in range(len(tree.labels))])
    coarse = tree.without_concepts(np.flatnonzero(depths > 3).tolist())
    numbers = {coarse.id_of(concept): concept for concept in range(len(coarse.labels))}
    fine = np.flatnonzero(depths == 4).tolist()
    return coarse, [(tree.labels[c], numbers[tree.id_of(tree.parents[c][0])]) for c in fine]


def item_lessons(sources: Sources, examples: bool) -> dict[str, list[Lesson]]:
    """Each set's items, hidden in turn or with no examples; and a few that belong in another."""
    sets, found = filed_items(), {}
    for name, (tree, filed) in sets.items():
        if name == "jobs" and sources.words:
            continue
        ranker = Ranker(tree, sources, "item", examples=filed * examples)
        strays = [Query(Entry(t)) for other in sets if other != name for t, _ in sets[other][1][:8]]
        if examples:
            found[name] = ranker.lessons_from_examples()
        else:
            queries = [Query(Entry(text)) for text, _ in filed]
            found[name] = ranker.lessons(queries, [[concept] for _, concept in filed])
        found[name] += ranker.lessons(strays, [[]] * len(strays))
    return found


def items(sources: Sources, examples: bool) -> Weights:
    """From `filed_items`."""
    return fit_weights([one for own in item_lessons(sources, examples).values() for one in own], {})


def venues_to_content() -> tuple[Taxonomy, Taxonomy, dict[str, tuple[str, bool]]]:
    """A model-labelled mapping: some venues, IAB's content, each venue's match, and if it is exact."""
    table = pd.read_csv(Path(__file__).with_name("venues-to-content.tsv"), sep="\t").fillna("")
    gold = {
        venue: (content, is_exact)
        for content, exact, narrower in table.to_numpy()
        for is_exact, cell in ((True, exact), (False, narrower))
        for venue in filter(None, cell.split("; "))
    }
    venues = load("venues")
    others = [concept for concept, label in enumerate(venues.labels) if label not in gold]
    return venues.without_concepts(others), load("iab-content").with_singulars(), gold


def known_mappings() -> Iterator[tuple[Taxonomy, Taxonomy, list[list[int]]]]:
    """Two unlike taxonomies; and two alike, made by cutting some branches off a copy."""
    source, target, gold = venues_to_content()
    numbers = {label: [concept] for concept, label in enumerate(target.labels)}
    yield source, target, [numbers[gold[v][0]] if gold[v][0] else [] for v in source.labels]
    whole, rng = load("science"), np.random.default_rng(0)
    inner = np.flatnonzero(whole.parents.counts).tolist()
    cuts = [{c for top in rng.choice(inner, n) for c in whole.below(top)} for n in (200, 150)]
    source, target = (whole.without_concepts(sorted(cut)) for cut in cuts)
    answers = [
        [target.labels.index(whole.labels[c]) for c in whole.above(own) if c not in cuts[1]][:1]
        for own in map(whole.labels.index, source.labels)
    ]
    yield source, target.with_singulars(), answers


def match_lessons(sources: Sources, weights: Weights) -> list[list[Lesson]]:
    """The lessons of each of `known_mappings`, with the parents matched by these weights."""
    found = []
    for source, target, answers in known_mappings():
        ranker = Ranker(target, sources, "match")
        ranker.weights = weights
        found.append([lesson(case, answers[c]) for c, case, _ in from_the_top(ranker, source)])
    return found


def matches(sources: Sources) -> Weights:
    """Twice over, since a concept's signals depend on how well its parent was matched."""
    weights: Weights = {}
    for _ in range(2):
        weights = fit_weights([one for own in match_lessons(sources, weights) for one in own], {})
    return weights


def misplaced(sources: Sources, for_terms: Weights) -> Weights:
    """The log-likelihood ratio that a link is one that was moved, in four sound taxonomies."""
    rows, moved, samples = [], [], {"science": 2, "venues": 3, "naics": 1, "evidence": 1}
    for name, seed in [(one, n) for one, count in samples.items() for n in range(count)]:
        tree, ids = with_moved_leaves(load(name), seed)
        ranker = Ranker(tree.with_singulars(), sources, "term", is_bare=True)
        ranker.weights = for_terms
        for (child, _), signs, _ in signs_of_misfit(ranker):
            rows.append(signs)
            moved.append(tree.id_of(child) in ids)
    table, labels = pd.DataFrame(rows).astype(float), np.array(moved)
    shares, start = np.full(len(table), 1 / len(table)), np.zeros(table.shape[1])
    fitted = fit_logistic(table.to_numpy(), labels, shares, len(table), start)
    weights = dict(zip(table.columns, fitted.tolist(), strict=True))
    return weights | {"constant": weights["constant"] - np.log(labels.sum() / (~labels).sum())}


def wordnet(model: IsA) -> tuple[Weights, dict[str, float]]:
    """The weights for all of WordNet, from half of the nouns that the network never saw.

    Also returns how well the other half is placed. Any word for any sense's parent is right.
    """
    whole = model.taxonomy_
    unseen = packaging.unseen_nouns(whole)
    ranker = Ranker(whole.without(unseen), offline_sources(model.model_, model.vectors_), "term")
    terms, answers = [whole.terms[term] for term in np.flatnonzero(unseen)], []
    for term in terms:
        above = [parent for sense in whole.senses_of(term) for parent in whole.parents[sense]]
        answers.append([c for p in above for name in whole.names[p] for c in whole.concepts[name]])
    lessons = ranker.lessons([Query(Entry(term)) for term in terms], answers)
    ranker.weights = fit_weights(lessons[::2], {})
    tests = zip(lessons[1::2], answers[1::2], strict=True)
    ranks = [reciprocal_rank(ranker.rank(case), set(right)) for (case, _), right in tests]
    return ranker.weights, {"nouns": len(ranks), "mean reciprocal rank": float(np.mean(ranks))}
