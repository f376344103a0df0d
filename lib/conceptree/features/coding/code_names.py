"""Which features are codes, and how a cell of a spreadsheet names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from conceptree.errors import InputError
from conceptree.features.queries.conditions import suggest
from conceptree.features.tree import FeatureTree
from conceptree.io.folding import fold
from conceptree.io.writing import printable

NONE = "none"
ID = re.compile(r"\d{1,9}(\.\d{1,9})*", re.ASCII)


def code_places(tree: FeatureTree) -> list[int]:
    """Return the places of the codes. Beside a frame, found themes are only offers."""
    has_frame = any(feature.source == "frame" for feature in tree)
    return [place for place, f in enumerate(tree) if not has_frame or f.source != "found"]


def tidy(name: str) -> str:
    """Return a name on one line."""
    return " ".join(printable(name).split())


def code_name(typed: str) -> str:
    """Return the name for a code as a person wrote it. A bare number would be read as an id."""
    name = tidy(typed)
    return f"Code {name}" if ID.fullmatch(name) else name


class Labels:
    """Reads and writes cells such as "Parking; Staff", for features or for a frame's codes.

    A name that several bear is written after its parent's, as in "Staff > Other".
    """

    def __init__(self, codes: Iterable[Any]) -> None:
        self._codes = {code.id: code for code in codes}
        self._meanings: dict[str, list[str]] = defaultdict(list)
        for id, code in self._codes.items():
            for spelling in dict.fromkeys(map(_key, (code.name, self._path(id)))):
                self._meanings[spelling].append(id)
        names = Counter(_key(code.name) for code in self._codes.values())
        self.of = {}
        for id, code in self._codes.items():
            label = code.name if names[_key(code.name)] == 1 else self._path(id)
            is_clear = self._meanings[_key(label)] == [id] and _key(label) != NONE
            self.of[id] = label if is_clear else f"{id} {code.name}"
            self._meanings[_key(f"{id} {code.name}")] = [id]

    def write(self, ids: Iterable[str]) -> str:
        """Return the cell for a row's codes. A parent goes without saying beside its child."""
        ids = list(ids)
        parents = {self._codes[id].parent for id in ids}
        return "; ".join(self.of[id] for id in ids if id not in parents) or NONE

    def read(self, cell: str, where: str) -> list[str]:
        """Return the ids in a cell, which may also give them as they are."""
        parts, ids = split(cell), []
        while parts:
            # A name may itself hold a semicolon, so the longest known one is taken.
            runs = ("; ".join(parts[:n]) for n in range(len(parts), 1, -1))
            name = next((run for run in runs if _key(run) in self._meanings), parts[0])
            del parts[: name.count(";") + 1]
            if _key(name) != NONE:
                ids.append(self._find(name, where))
        return list(dict.fromkeys(ids))

    def _find(self, name: str, where: str) -> str:
        meant = self._meanings.get(_key(code_name(name))) or [name] * (name in self._codes)
        if len(meant) == 1:
            return meant[0]
        if meant:
            choices = " or ".join(f'"{self.of[id]}"' for id in meant)
            raise InputError(f'{where}: several codes are called "{name}". Write {choices}.')
        raise InputError(
            f'{where}: there is no code "{name}".{suggest(name, self.of.values())} Correct it, or '
            'add that code first. Put ";" between codes.'
        )

    def _path(self, id: str) -> str:
        code = self._codes[id]
        return f"{self._path(code.parent)} > {code.name}" if code.parent else str(code.name)


def split(cell: str) -> list[str]:
    """Return the parts of a cell, without the apostrophe that keeps one from being a formula."""
    parts = (re.sub(r"^'(?=[-+=@])", "", tidy(part)) for part in re.split("[;\n]", cell))
    return [part for part in parts if part]


def _key(name: str) -> str:
    return re.sub(r" ?([;>]) ?", r"\1", fold(name)).rstrip(".")
