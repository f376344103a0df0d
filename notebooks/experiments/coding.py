"""Coding by a frame, audits and tone, against what people coded in the same texts.

The people who coded a data set stand in for the analyst. They are asked only about the first, third,
fifth row and so on, on which the method's settings were also chosen. All scores are on the others.
"""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom, binomtest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from conceptree.datasets.catalogue import Catalogue
from conceptree.features.coding.sheets import doubtful, unchecked
from conceptree.features.coding.starting import Start
from conceptree.features.coding.teaching import hints_of
from conceptree.features.coding.tone import passage_tones, tones
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.estimator import FeatureHierarchy
from conceptree.metrics.corrected import corrected_counts

NAMES, RANDOM, REVIEWED, HALF = (
    "Names alone",
    "300 random rows",
    "3 reviews of 100",
    "Half the rows",
)
OURS, NEAREST = "conceptree", "Nearest name"
ON_WORDS, ON_VECTORS = "Logistic regression on words", "Logistic regression on the vectors"
SAMPLE, NORMAL = "The sample alone", "Prediction-powered, normal interval"
SENTIMENT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
RARE, COMMON = 0.01, 0.05
"""A code is rare under the first share of the rows, and common from the second."""


class Study:
    """A coded data set, fitted once."""

    def __init__(self, data: Catalogue) -> None:
        assert data.texts is not None
        self.texts, codes = list(data.texts), data.labels["Codes"]
        self.names, self.truth = np.array(codes.columns), codes.to_numpy(dtype=bool)
        self.fitted = FeatureHierarchy().fit(self.texts)
        self.asked = np.arange(len(self.texts)) % 2 == 0

    def cell(self, row: int) -> str:
        """Return people's codes for a row, as a sheet has them."""
        return "; ".join(self.names[self.truth[row]]) or "none"

    def framed(self, rows: Any = ()) -> FeatureHierarchy:
        """Return what `fit` gives with the codes' names and these coded rows, without a refit."""
        model, cells = copy.copy(self.fitted), [""] * len(self.texts)
        for row in rows:
            cells[row] = self.cell(row)
        start = Start.read(self.texts, len(cells), self.names, cells if len(rows) else None)
        model.tree_ = start.tree(model, self.fitted.tree_)
        return model

    def reviewed(self, model: FeatureHierarchy) -> FeatureHierarchy:
        """Return the model after one round of `review` and `learn`."""
        model = copy.copy(model)
        rows = doubtful(model, None, unchecked(model) & self.asked, 100)
        model.learn(pd.DataFrame({"row": rows + 1, "codes": [*map(self.cell, rows)]}))
        return model

    def drawn(self, seed: int) -> np.ndarray:
        """Return 300 of the rows that people may be asked about."""
        return np.random.default_rng(seed).choice(np.flatnonzero(self.asked), 300, replace=False)

    def tags(self, model: FeatureHierarchy) -> np.ndarray:
        """Return the members of the frame's codes."""
        return model.members()[:, : len(self.names)]

    def f1(self, tags: np.ndarray) -> dict[str, float]:
        """Return the codes' F1 on the other rows, weighted by their rows and unweighted."""
        tags, truth = tags[~self.asked], self.truth[~self.asked]
        sizes = truth.sum(axis=0)
        each = 2 * (tags & truth).sum(axis=0) / np.maximum(tags.sum(axis=0) + sizes, 1)
        return {"f1": each @ sizes / sizes.sum(), "unweighted": each[sizes > 0].mean()}

    def nearest_name(self) -> np.ndarray:
        """Give each answer the one code whose name is nearest to it."""
        names = hints_of(self.fitted, [[name.replace("_", " ")] for name in self.names])
        nearest = (self.fitted.embedding_ @ names.T).argmax(axis=1)
        return np.eye(len(names), dtype=bool)[nearest] & self.fitted.answered_[:, None]

    def regressions(self, rows: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        """Yield the tags of a balanced logistic regression for each code, on words and vectors."""
        words = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=2)
        inputs = {
            ON_WORDS: words.fit_transform(self.texts),
            ON_VECTORS: unit_vectors(self.fitted.embedding_),
        }
        for method, points in inputs.items():
            tags = np.zeros_like(self.truth)
            for code in np.flatnonzero(self.truth[rows].any(axis=0)):
                peer = LogisticRegression(class_weight="balanced", solver="liblinear")
                tags[:, code] = peer.fit(points[rows], self.truth[rows, code]).predict(points)
            yield method, tags


def coding(study: Study, seeds: int) -> tuple[pd.DataFrame, FeatureHierarchy]:
    """Score every way of coding. Also return the model of the first random draw, to audit."""
    model, drawn = study.framed(), [study.drawn(seed) for seed in range(seeds)]
    taught = [study.framed(rows) for rows in drawn]
    found = [(NAMES, OURS, study.tags(model)), (NAMES, NEAREST, study.nearest_name())]
    for rows, one in zip(drawn, taught, strict=True):
        found += [(RANDOM, *pair) for pair in [(OURS, study.tags(one)), *study.regressions(rows)]]
    for _ in range(3):
        model = study.reviewed(model)
    found.append((REVIEWED, OURS, study.tags(model)))
    found.append((HALF, OURS, study.tags(study.framed(np.flatnonzero(study.asked)))))
    scores = [{"given": given, "method": method} | study.f1(tags) for given, method, tags in found]
    return pd.DataFrame(scores), taught[0]


def audits(study: Study, model: FeatureHierarchy, times: int, size: int) -> pd.DataFrame:
    """Audit the rows that were not learned from, many times. Return a line a code and method."""
    is_open, rng = unchecked(model), np.random.default_rng(0)
    tags, truth = study.tags(model)[is_open], study.truth[is_open]
    n, counts, limits = len(tags), truth.sum(axis=0), dict[str, list[Any]]()
    wilson = np.array([binomtest(k, size).proportion_ci(method="wilson") for k in range(size + 1)])
    for _ in range(times):
        sample = rng.choice(n, size, replace=False)
        ours = corrected_counts(tags, sample, truth[sample])
        errors = truth[sample].astype(float) - tags[sample]
        centre = tags.sum(axis=0) + n * errors.mean(axis=0)
        margin = 1.96 * n * errors.std(axis=0) / np.sqrt(size)
        limits.setdefault(OURS, []).append((ours.low, ours.high))
        limits.setdefault(SAMPLE, []).append(n * wilson[truth[sample].sum(axis=0)].T)
        limits.setdefault(NORMAL, []).append((centre - margin, centre + margin))
    tables = []
    for method, found in limits.items():
        low, high = np.moveaxis(np.array(found), 1, 0)
        held = ((low <= counts) & (counts <= high)).mean(axis=0)
        columns = {"code": study.names, "share": counts / n, "tagged": tags.mean(axis=0)}
        columns |= {"method": method, "held": held, "width": (high - low).mean(axis=0) / n}
        tables.append(pd.DataFrame(columns)[counts > 0])
    return pd.concat(tables)


def patient_aspects(study: Study, sentiments: Iterable[float]) -> list[dict[str, str]]:
    """Give each code of an answer the tone that people gave the whole answer, on a scale of five."""
    marks = {1.0: "positive", 2.0: "positive", 4.0: "negative", 5.0: "negative"}
    pairs = zip(study.truth, sentiments, strict=True)
    return [dict.fromkeys(study.names[has], marks.get(mark, "")) for has, mark in pairs]


def chance_of_falling_short(times: int, bar: float) -> float:
    """Return the chance that an exact 95% interval holds in under `bar` of so many audits."""
    return float(binom.cdf(np.ceil(bar * times) - 1, times, 0.95))


def _distilbert(study: Study, rows: np.ndarray) -> np.ndarray:
    """Return the tone that a model trained for sentiment gives to the passages of some rows."""
    from transformers import pipeline

    fitted, judge = study.fitted.rows_, pipeline("text-classification", SENTIMENT_MODEL, device=-1)
    places = np.flatnonzero(np.isin(fitted.owners, rows) & fitted.said)
    spans = zip(fitted.owners[places], fitted.spans[places], strict=True)
    texts = [study.fitted.prepared(study.texts[row])[start:end] for row, (start, end) in spans]
    verdicts = judge(texts, truncation=True, top_k=None, function_to_apply="none")
    logits = pd.DataFrame({one["label"]: one["score"] for one in both} for both in verdicts)
    scores = np.zeros(len(fitted.owners))
    scores[places] = logits["POSITIVE"] - logits["NEGATIVE"]
    return scores


def _by_theme(model: FeatureHierarchy, scores: np.ndarray) -> np.ndarray:
    """Return each row's tone on each feature: the balance of its passages' scores."""
    has = model.tree_.passage_members(model.rows_)
    return np.asarray(np.sign(model.rows_.by_row(np.add, has * scores[:, None])))


def tone(study: Study, aspects: list[dict[str, str]]) -> pd.DataFrame:
    """Judge each aspect that people marked positive or negative, given that the row has it."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    model, signs = study.framed(range(len(study.texts))), {"positive": 1, "negative": -1}
    found, words = tones(model), SentimentIntensityAnalyzer()
    by_theme = found.praise.astype(int) - found.complaint
    by_peer = _by_theme(model, _distilbert(study, np.flatnonzero(~study.asked)))
    by_row = np.sign(model.rows_.by_row(np.add, passage_tones(model)))
    lines = []
    for row in np.flatnonzero(~study.asked & model.answered_):
        marks = {name: signs[mark] for name, mark in aspects[row].items() if mark in signs}
        by_words = np.sign(words.polarity_scores(study.texts[row])["compound"])
        for name, sign in marks.items():
            code = study.names.tolist().index(name)
            answers = {
                OURS: by_theme[row, code],
                "DistilBERT, trained for sentiment": by_peer[row, code],
                "One tone for the whole row": by_row[row],
                "VADER, a list of words": by_words,
                "Always praise": 1,
            }
            is_mixed = len(set(marks.values())) > 1
            lines += [(method, sign, is_mixed, said) for method, said in answers.items()]
    judged = pd.DataFrame(lines, columns=["method", "sign", "mixed", "said"])
    right, by = judged["said"] == judged["sign"], judged["method"]
    parts = {
        "praise": judged["sign"] > 0,
        "complaints": judged["sign"] < 0,
        "mixed": judged["mixed"],
    }
    table = {"all": right.groupby(by, sort=False).mean()}
    table |= {name: right[part].groupby(by).mean() for name, part in parts.items()}
    blamed = judged["said"] < 0
    table |= {"complaints that are real": right[blamed].groupby(by).mean()}
    table |= {"undecided": (judged["said"] == 0).groupby(by).mean()}
    table |= {"aspects": by.value_counts(), "mixed aspects": judged["mixed"].groupby(by).sum()}
    return pd.DataFrame(table).loc[by.unique()].reset_index(names="method")
