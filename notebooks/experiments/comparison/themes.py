"""Themes against the codes that people gave to the same texts, for our method and the others."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conceptree.datasets.catalogue import Catalogue
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.estimator import FeatureHierarchy
from conceptree.features.reader import Passages
from conceptree.io.folders import cache_folder
from conceptree.text.encoder import default_encoder
from conceptree.text.own_words import own_words
from conceptree.text.segmenting import segmented
from experiments.comparison import peers
from experiments.comparison.checks import stability
from experiments.comparison.measure import Found
from experiments.comparison.ours import OURS, found_by
from experiments.datasets import coded
from experiments.metrics.f1 import single_feature_f1, split
from experiments.speed.commands import checked_out, environment
from experiments.speed.timing import timed

PREVIOUS = "9fe4b99"
"""The commit of the previous default, which counted words."""
BY_WORDS, EARLIER = "Default, without the encoder", "Previous default"
PRIMARY, WITH_SUB, AS_MANY = "Paper's primary", "Paper's Sub", "Paper's primary, more of them"
FEWEST_ROWS, LARGEST_SHARE = 25, 0.6
Timed = tuple[Found, float]
_FIT_PREVIOUS = """
import json, sys, time
from conceptree import FeatureHierarchy, InputError
texts, start = json.load(sys.stdin), time.process_time()
try:
    model = FeatureHierarchy().fit(texts)
except InputError:
    sys.exit(print("null"))
seconds, members = time.process_time() - start, model.members().T
listed = [(f.id, f.name, rows.nonzero()[0].tolist()) for f, rows in zip(model.tree_, members)]
print(json.dumps([seconds, listed]))
"""


def load_coded(name: str) -> Catalogue:
    """Return "patients", "restaurants" or "bank", or SIB-200 in a language."""
    loaders = {
        "patients": coded.load_patients,
        "restaurants": coded.load_restaurants,
        "bank": coded.load_bank,
    }
    return loaders[name]() if name in loaders else coded.load_sib(name)


def scored_codes(codes: pd.DataFrame) -> pd.DataFrame:
    """Keep the codes that people gave to at least 25 rows, and to at most 60% of them."""
    return codes.loc[:, (codes.sum() >= FEWEST_ROWS) & (codes.mean() <= LARGEST_SHARE)]


def best_matches(members: np.ndarray, codes: pd.DataFrame) -> pd.DataFrame:
    """For each code, the feature whose own members match it best. Theme F1 is the mean of `F1`."""
    given, found = codes.to_numpy(np.float32), members.astype(np.float32)
    f1 = 2 * (given.T @ found) / (given.sum(axis=0)[:, None] + found.sum(axis=0))
    best = f1.argmax(axis=1)
    columns = {"code": codes.columns, "coded": codes.sum().to_numpy(), "feature": best}
    return pd.DataFrame(columns | {"found": members.sum(axis=0)[best], "F1": f1.max(axis=1)})


def run_ours(data: Catalogue, refits: int) -> dict[str, pd.DataFrame]:
    """Measure the default, and the same method on word counts. The time leaves out encoding."""
    model = FeatureHierarchy().fit(data.texts)
    seconds = timed(FeatureHierarchy().fit, data.texts)[1]
    by_words, words_seconds = timed(FeatureHierarchy(embedder="weighted-lsa").fit, data.texts)
    fits = [(found_by(model, OURS), seconds), (found_by(by_words, BY_WORDS), words_seconds)]
    answers = int(model.answered_.sum())
    checks: dict[str, float] = {"rows": len(data.names), "answers": answers}
    checks |= {"roots": len(model.tree_.roots)}
    checks |= {"in a root": 1 - (model.tree_.uncovered or 0) / answers}
    checks |= stability(model, data, range(refits))
    return _tables(data, fits) | {"checks": pd.DataFrame([{"domain": data.title} | checks])}


def run_peers(data: Catalogue, *, paper: bool) -> dict[str, pd.DataFrame]:
    """Measure the previous default, NMF, BERTopic and perhaps the paper's method."""
    texts = data.texts or []
    spaced, vectors = [segmented(text) for text in texts], row_vectors(texts)
    topics, seconds = timed(next, peers.bertopic(spaced, vectors, [10]))
    fits = [
        *_previous(texts),
        timed(peers.nmf, Catalogue(data.title, data.status, data.names, spaced)),
        (peers.flat("BERTopic", "topics of 10", *topics), seconds),
        *(_paper(texts, vectors) if paper else ()),
    ]
    return _tables(data, fits)


def row_vectors(texts: Sequence[str]) -> np.ndarray:
    """The default encoder's vectors, as our method has them, averaged over each row's passages."""
    prepared = [own_words(text) for text in texts]
    cut = Passages.of(prepared, split=True)
    encoder = default_encoder(prepared, cache=cache_folder() / "encoders")
    return unit_vectors(cut.by_row(encoder.encode(cut.texts)))


def _previous(texts: Sequence[str]) -> Iterator[Timed]:
    """Fit the code of that commit in a process of its own. It refuses some languages."""
    with tempfile.TemporaryDirectory() as folder:
        settings = environment(checked_out(PREVIOUS, Path(folder)))
        command = [sys.executable, "-W", "ignore", "-c", _FIT_PREVIOUS]
        answer = subprocess.check_output(command, input=json.dumps(texts).encode(), env=settings)
    if fitted := json.loads(answer):
        ids, names, rows = zip(*fitted[1], strict=True)
        members = np.column_stack([np.isin(np.arange(len(texts)), its) for its in rows])
        yield Found(EARLIER, "", members, members, ids, names, []), fitted[0]


def _paper(texts: Sequence[str], vectors: np.ndarray) -> Iterator[Timed]:
    """Its features with and without sub-features, and more primary ones from a lower preference."""
    model, seconds = timed(FeatureHierarchy("paper").fit, texts, embeddings=vectors)
    yield (whole := found_by(model, WITH_SUB)), seconds
    top = [place for place, id in enumerate(whole.ids) if "." not in id]
    ids, names = [whole.ids[n] for n in top], [whole.names[n] for n in top]
    yield Found(PRIMARY, "", whole.scores[:, top], whole.members[:, top], ids, names, []), np.nan
    finer = FeatureHierarchy("paper", depth=1, preference=0.5).fit(texts, embeddings=vectors)
    yield found_by(finer, AS_MANY), np.nan


def _tables(data: Catalogue, fits: Sequence[Timed]) -> dict[str, pd.DataFrame]:
    codes, summary, names, matches = scored_codes(data.labels["Codes"]), [], [], []
    for found, seconds in fits:
        key = {"domain": data.title, "method": found.method, "setting": found.setting}
        best = best_matches(found.members, codes)
        figures = {"features": len(found.ids), "theme F1": best["F1"].mean(), "seconds": seconds}
        if found.method in (PRIMARY, WITH_SUB, AS_MANY):
            figures["held-out F1"] = single_feature_f1(found.scores, codes, split(codes, 0).test)
        summary.append(key | figures)
        if found.method not in (PRIMARY, WITH_SUB, AS_MANY):
            listed = {"id": found.ids, "name": found.names, "size": found.members.sum(axis=0)}
            names.append(pd.DataFrame(key | listed))
        if found.method in (OURS, EARLIER):
            matches.append(best.assign(feature=[found.names[n] for n in best["feature"]], **key))
    tables = {"summary": pd.DataFrame(summary), "names": pd.concat(names)}
    return tables | ({"matches": pd.concat(matches)} if matches else {})


def run_all(
    names: Sequence[str], run: Callable[..., Any], **options: Any
) -> dict[str, pd.DataFrame]:
    """Join the tables of a run over several data sets."""
    parts = [run(load_coded(name), **options) for name in names]
    keys = dict.fromkeys(key for part in parts for key in part)
    return {key: pd.concat(part[key] for part in parts if key in part) for key in keys}
