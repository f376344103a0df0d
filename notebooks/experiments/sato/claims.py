"""The claims of the paper's sections 3 and 4, each as differences between its models."""

from collections.abc import Iterator

import pandas as pd

from experiments.sato.findings import TASKS, Findings
from experiments.verdicts import FAILS, HOLDS, at_least, gap

# BLESS accuracy is left out: the paper's are all below that of always answering no.
DETECTION = ["BLESS", "WBLESS", "WBLESS accuracy"]
RIVALS = ("n-pair", "triplet")


def _claims(found: Findings) -> Iterator[tuple[str, int, pd.DataFrame, pd.DataFrame]]:
    """Yield a claim, how many of its gaps it needs, the paper's gaps, and ours by seed."""
    ours, paper = found.ours, found.paper

    def less(a: pd.DataFrame, b: pd.DataFrame, measures: list[str]) -> pd.DataFrame:
        return (a - b)[measures].dropna()

    for vectors, label in (("spacy", "spaCy's vectors"), ("fasttext", "our fastText")):
        lear = ours("inclusive", "LEAR", vectors)
        for setting, extent, needed in (("inclusive", "almost all", 4), ("exclusive", "some", 1)):
            yield (
                f"{setting.title()} beats LEAR on {extent} tasks (§3.2), on {label}",
                needed,
                less(paper(setting), paper("LEAR"), TASKS),
                less(ours(setting, "paper", vectors), lear, TASKS),
            )
    yield (
        "Exclusive is within 5% of inclusive on many tasks (§3.2)",
        2,
        less(paper("exclusive"), 0.95 * paper("inclusive"), TASKS),
        less(ours("exclusive"), 0.95 * ours("inclusive"), TASKS),
    )
    for claim, setting, factor, measures in (
        ("The ranked list loss is the best on all tasks (§4.1)", "exclusive", 1, DETECTION),
        ("… by more than 25% in BLESS AP (§4.1)", "exclusive", 1.25, ["BLESS"]),
        ("Ours: it is the best when inclusive", "inclusive", 1, DETECTION),
    ):
        theirs = {r: less(paper("ranked list", 2), factor * paper(r, 2), measures) for r in RIVALS}
        here = {r: less(ours(setting), factor * ours(setting, r), measures) for r in RIVALS}
        gaps = (pd.concat(side, axis=1) for side in (theirs, here))
        first, second = (g.set_axis([f"{m}, {r}" for r, m in g], axis=1) for g in gaps)
        yield claim, len(measures) * len(RIVALS), first, second
    for claim, measures in (
        ("5 dimensions are within 5% of 50 in accuracy (§4.2)", ["WBLESS accuracy"]),
        ("Ours: … and in AP", ["BLESS", "WBLESS"]),
    ):
        yield (
            claim,
            len(measures),
            less(paper("5-d", 3, 4), 0.95 * paper("50-d", 3, 4), measures),
            less(ours("exclusive", "5-d"), 0.95 * ours("exclusive"), measures),
        )


def scorecard(found: Findings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a row for each claim with its verdict, and a row for each gap behind the verdicts."""
    claims, evidence = [], []
    for number, (claim, needed, theirs, here) in enumerate(_claims(found), 1):
        gaps = {measure: gap(here[measure]) for measure in here}
        verdicts = [one.verdict for one in gaps.values()]
        counts = int((theirs > 0).sum(axis=None)), verdicts.count(HOLDS), verdicts.count(FAILS)
        verdict = at_least(needed, list(gaps.values()))
        claims.append((number, claim, verdict, f"{needed} of {len(gaps)}", *counts))
        evidence += [(number, m, theirs[m].mean(), *one, one.verdict) for m, one in gaps.items()]
    columns = ["no.", "claim", "verdict", "needs", "in the paper", "hold here", "fail here"]
    details = ["no.", "measure", "the paper's gap", "our gap", "low", "high", "verdict"]
    return pd.DataFrame(claims, columns=columns), pd.DataFrame(evidence, columns=details)
