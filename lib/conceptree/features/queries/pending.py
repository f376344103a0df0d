"""Tone, audits and frames, for a model that has none of them."""

from typing import Any

import pandas as pd

NAMES = {1: "praise", -1: "complaint", 0: ""}
tones: Any = None
passage_tones: Any = None


def has_tone(model: Any) -> bool:
    return False


def code_places(tree: Any) -> list[int]:
    return list(range(len(tree)))


def audited(model: Any) -> pd.DataFrame:
    return pd.DataFrame(columns=["id", "estimate", "low", "high"])


def audit_note(model: Any) -> str:
    return "The counts are not audited."
