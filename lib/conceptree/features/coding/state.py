"""What a tree knows beside its features, and how that is saved. None of it is text of the rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self

import msgspec
import numpy as np

from conceptree.features.coding.decisions import Decisions
from conceptree.io.schema import Arrays, expect, floats, integers


class Audit(NamedTuple):
    """A feature's corrected count and its 95% interval, from so many `checked` rows.

    `with_code` is how many of those the person gave the feature.
    """

    estimate: int
    low: int
    high: int
    precision: float | None
    recall: float | None
    checked: int
    with_code: int = 0


class SavedCoding(msgspec.Struct):
    decided: list[str] = []
    hinted: list[str] = []
    audits: dict[str, Audit] = {}
    edits: Annotated[int, msgspec.Meta(ge=0)] = 0
    last_edit: str = ""
    since: dict[str, int] = {}


@dataclass(frozen=True, eq=False)
class Coding:
    """People's `decisions`, and by a feature's id its `hints` and its result in `audits`.

    A hint is the vector of a code's name, description and examples. `tone` is as `tone.fit_tone`
    gives it. `edits` counts the changes since the fit, and `last_edit` says what the last one was.
    `since` says at which of them a feature became a code, which an earlier sheet cannot know.
    """

    decisions: Decisions = field(default_factory=Decisions)
    hints: Mapping[str, np.ndarray] = field(default_factory=dict)
    tone: np.ndarray | None = None
    audits: Mapping[str, Audit] = field(default_factory=dict)
    edits: int = 0
    last_edit: str = ""
    since: Mapping[str, int] = field(default_factory=dict)

    def packed(self) -> tuple[dict[str, Any], dict[str, np.ndarray | None]]:
        """Return it as JSON and arrays."""
        history = self.edits, self.last_edit, dict(self.since)
        meta = SavedCoding([*self.decisions.ids], [*self.hints], dict(self.audits), *history)
        arrays: dict[str, np.ndarray | None] = {
            "hints": np.array([*self.hints.values()]) if self.hints else None,
            "tone": self.tone,
        }
        if len(self.decisions):
            arrays |= {name: getattr(self.decisions, name) for name in ("places", "keys", "values")}
        return msgspec.structs.asdict(meta), arrays

    @classmethod
    def unpacked(cls, meta: Any, arrays: Arrays, rows: int, dimensions: int) -> Self:
        """The inverse of `packed`. It raises `ValueError` or `KeyError` if a part is damaged."""
        saved, decisions = msgspec.convert(meta, SavedCoding), Decisions()
        if "keys" in arrays:
            keys, values = arrays["keys"], arrays["values"]
            expect(keys.dtype == np.uint64 and keys.ndim == 1, "keys")
            integers(arrays, "places", len(keys), within=range(-1, rows))
            integers(arrays, "values", len(keys), len(saved.decided), within=range(-1, 2))
            decisions = Decisions(arrays["places"], keys, tuple(saved.decided), values)
        if saved.hinted:
            floats(arrays, "hints", len(saved.hinted), dimensions)
        if "tone" in arrays:
            floats(arrays, "tone", 3, dimensions + 1)
        hints = dict(zip(saved.hinted, arrays.get("hints", ()), strict=True))
        history = saved.edits, saved.last_edit, saved.since
        return cls(decisions, hints, arrays.get("tone"), saved.audits, *history)
