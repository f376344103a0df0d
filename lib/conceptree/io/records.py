"""JSON and typed values as records of text."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.io.limits import LIMITS, check_limit


def as_text(value: Any) -> str:
    """A typed value as a spreadsheet would show it. A list becomes "a, b, c"."""
    if type(value) is str and value.isprintable():
        return value.strip()
    if str(getattr(value, "dtype", "")) == "float32":  # Its 0.1 is not 0.10000000149.
        value = value.astype(str).astype(float)
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return ", ".join(filter(None, map(as_text, parts)))
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        value = value.decode("utf-8", "replace")
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and str(value).endswith(" 00:00:00"):
        value = str(value).split()[0]
    # JSON can spell half of a surrogate pair, which no file can hold.
    text = re.sub("[\ud800-\udfff]", "\ufffd", str(value))
    return text.replace("\0", "").replace("\r\n", "\n").strip()


def flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The cells of a record, with nested keys joined as in `about.text`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{as_text(key)}.")
        else:
            yield prefix + as_text(key), as_text(value)


def record_rows(records: Callable[[], Iterable[Any]], source: str) -> Iterator[Row]:
    """Lay records out as rows. They are asked for twice, as the header needs all their keys."""

    def cells(record: Any) -> dict[str, str]:
        return dict(flatten(record if isinstance(record, dict) else {"text": record}))

    keys: dict[str, str] = {}
    for record in records():
        is_known = isinstance(record, dict) and record.keys() <= keys.keys()
        if not is_known or dict in map(type, record.values()):
            keys |= cells(record)
            check_limit(source, "different keys", len(keys))
    if not keys:
        raise InputError(f"{source}: the file holds no records.")
    yield Row(0, list(keys))
    for line, found in enumerate(map(cells, records()), 1):
        yield Row(line, [found.get(key, "") for key in keys])


def json_lines(lines: Iterator[str], source: str) -> Iterator[Any]:
    """The records of JSON Lines, parsed a few hundred at a time."""
    done = 0
    while batch := list(islice(lines, 200)):
        yield from parse_json("\n".join(batch), source, done)
        done += len(batch)


def parse_json(text: str, source: str, lines_before: int = 0) -> list[Any]:
    """The one value of JSON, or those of JSON Lines. Numbers stay as typed, as strings."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
    )
    values, position, content, depth = [], 0, re.compile(r"\S"), 0
    try:
        while found := content.search(text, position):
            value, position = decoder.raw_decode(text, found.start())
            values.append(value)
    except json.JSONDecodeError as error:
        line = lines_before + error.lineno
        raise InputError(f"{source}: not valid JSON on line {line}: {error.msg}.") from None
    except RecursionError:
        values, depth = [[]], LIMITS["levels of nesting"]
    level = values
    while level := [part for part in level if isinstance(part, list | dict)]:
        check_limit(source, "levels of nesting", depth := depth + 1)
        level = [x for part in level for x in (part.values() if isinstance(part, dict) else part)]
    return values


def find_records(value: Any, familiar: Callable[[list[str]], int]) -> list[Any]:
    """The records of one JSON value, in the layouts that pandas and web services write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list)]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = (dict(zip(map(as_text, value["columns"]), r, strict=False)) for r in value["data"])
        return _keyed(value.get("index") or range(len(value["data"])), rows)
    if wrapped := [part for part in lists if part and isinstance(part[0], dict)]:
        return max(wrapped, key=len)
    if parts and all(isinstance(part, dict) for part in parts):
        # The columns are on the side with the known headers, or else the other has 20 keys or more.
        outer, inner = list(value), list(parts[0])
        is_grid = all(part.keys() == parts[0].keys() for part in parts)
        merits = [
            (familiar(keys) / max(len(keys), 1), -max(len(keys), 19)) for keys in (outer, inner)
        ]
        if all(map(str.isdigit, inner)) or (is_grid and merits[0] > merits[1]):
            return _keyed(inner, ({k: value[k].get(key) for k in outer} for key in inner))
        return [{"key": key} | record for key, record in value.items()]
    if len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*lists, strict=True)]
    if familiar(list(value)) > len(value) / 20:
        return [value]
    return [{"name": key, "text": text} for key, text in value.items()]


def _keyed(index: Any, records: Iterator[dict[str, Any]]) -> list[Any]:
    """Records with pandas' index as a column, unless it only numbers them."""
    if all(str(key) == str(place) for place, key in enumerate(index)):
        return list(records)
    return [{"key": key} | record for key, record in zip(index, records, strict=False)]
