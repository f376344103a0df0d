"""Write a changed value into JSON text, and keep the spelling of all that has not changed."""

import json
import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)
_GAP = re.compile(r"[\s,:]*")


class _Part(NamedTuple):
    """A member of an object or an item of a list, and where it and its value stand."""

    key: str | None
    value: Any
    start: int
    value_start: int
    end: int


def load_json(text: str) -> Any:
    """The value of valid JSON, or a list of those of JSON Lines. Numbers keep their digits."""
    values = [part.value for part in _parts(f"[{text}]", 0)]
    return values[0] if len(values) == 1 else values


def with_value(text: str, value: Any) -> str:
    """The text, changed no more than it takes for `load_json` to give this value.

    >>> with_value('{"a":1.50,  "b": [1, 2]}', {"a": 1.5, "b": [2, 3]})
    '{"a":1.50,  "b": [2, 3]}'
    """
    listed = f"[{text}]"
    old = [part.value for part in _parts(listed, 0)]
    whole = _Part(None, old, 0, 0, len(listed))
    return _Writer(listed).changed(whole, value if len(old) > 1 else [value])[1:-1]


def _parts(text: str, start: int) -> list[_Part]:
    """Those of the object or list that opens at `start`."""

    def skip(position: int) -> int:
        return _GAP.match(text, position).end()  # type: ignore[union-attr]

    parts, position = [], skip(start + 1)
    while text[position] not in "]}":
        key, end = _DECODER.raw_decode(text, position) if text[start] == "{" else (None, position)
        value_start = skip(end)
        value, end = _DECODER.raw_decode(text, value_start)
        parts.append(_Part(key, value, position, value_start, end))
        position = skip(end)
    return parts


class _Writer:
    """Spells new values as the text spells its own."""

    def __init__(self, text: str) -> None:
        self.text = text
        indent = re.search(r"[\[{](\r?\n)([ \t]+)\S", text)
        self.line_end: str = indent[1] if indent else "\n"
        self.indent: str | None = indent[2] if indent else None
        self.space = " " * ('": ' in text or '" : ' in text)
        self.is_ascii = text.isascii() and "\\u" in text

    def changed(self, old: _Part, new: Any) -> str:
        """The text of a part's new value."""
        text, start, end = self.text, old.value_start, old.end
        if old.value == new:
            return text[start:end]
        if not (
            type(old.value) is type(new) and isinstance(new, list | dict) and old.value and new
        ):
            return self.spelt(new, old.start, self.starts_line(old))
        parts = _parts(text, start)
        lead, tail = text[start + 1 : parts[0].start], text[parts[-1].end : end - 1]
        gaps = {b.start: text[a.end : b.start] for a, b in pairwise(parts)}
        usual = gaps.get(parts[-1].start, "," + (lead or self.space))
        last = parts[-1]
        is_flat = isinstance(last.value, dict) and "\n" not in text[last.start : last.end]
        pieces: list[str] = []
        for part, key, value in _paired(parts, new):
            pieces.append((gaps.get(part.start, usual) if part else usual) if pieces else lead)
            if part:
                pieces.append(text[part.start : part.value_start] + self.changed(part, value))
                continue
            name = "" if key is None else f"{self.spelt(key, 0, False)}:{self.space}"
            pieces.append(name + self.spelt(value, last.start, "\n" in usual and not is_flat))
        return text[start] + "".join(pieces) + tail + text[end - 1]

    def starts_line(self, part: _Part) -> bool:
        return not self.text[self.text.rfind("\n", 0, part.start) + 1 : part.start].strip()

    def spelt(self, value: Any, position: int, is_indented: bool) -> str:
        """A new value, with the margin of the line at `position` if it `is_indented`."""
        indent = self.indent if is_indented else None
        text = json.dumps(
            value,
            indent=indent,
            separators=("," if indent else "," + self.space, ":" + self.space),
            ensure_ascii=self.is_ascii,
            default=lambda number: f"\0{number}",
        )
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        margin = line[: len(line) - len(line.lstrip())]
        return re.sub(r'"\\u0000([^"]*)"', r"\1", text).replace("\n", self.line_end + margin)


def _paired(parts: list[_Part], new: Any) -> list[tuple[_Part | None, str | None, Any]]:
    """Each new key and value, after the old part that it stems from, if there is one."""
    if isinstance(new, dict):
        by_key = {part.key: part for part in parts}
        return [(by_key.get(key), key, value) for key, value in new.items()]
    equal = defaultdict(list)
    for part in reversed(parts):
        equal[repr(part.value)].append(part)
    found = [same.pop() if (same := equal[repr(value)]) else None for value in new]
    left = sorted((part for same in equal.values() for part in same), key=lambda part: part.start)
    for place, value in enumerate(new):
        if found[place] is None and left:
            nearest = max(left, key=lambda part: _shared(part.value, value))
            if _shared(nearest.value, value) or len(parts) == len(new):
                found[place] = left.pop(left.index(nearest))
    return [(part, None, value) for part, value in zip(found, new, strict=True)]


def _shared(old: Any, new: Any) -> int:
    """How many members two objects have in common."""
    are_objects = isinstance(old, dict) and isinstance(new, dict)
    return sum(old.get(key) == value for key, value in new.items()) if are_objects else 0
