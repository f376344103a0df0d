"""An id for a new concept, in the style of the file's own."""

import hashlib
import os
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, count
from statistics import mode
from typing import TypeVar

from conceptree.errors import InputError, warn
from conceptree.taxonomies.document import STEP, Document

_Style = TypeVar("_Style")
_NUMBER = r"\d+"
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
#: The ways in which a label's words make an id. The first is for files that have no style.
_SPELLINGS: tuple[Callable[[list[str]], str], ...] = (
    lambda words: "-".join(words).lower(),
    lambda words: "_".join(words).lower(),
    lambda words: "_".join(words).upper(),
    lambda words: "".join(word[0].upper() + word[1:] for word in words),
    lambda words: "".join([words[0].lower(), *(w[0].upper() + w[1:] for w in words[1:])]),
    lambda words: "_".join(words),
)


class NewIds:
    """Gives out ids that a file does not use yet."""

    def __init__(self, document: Document) -> None:
        self.document, self.concepts = document, document.concepts
        self.used = {*self.concepts, *document.reserved, *document.aliases}
        self.children = defaultdict(list)
        for id, concept in self.concepts.items():
            for parent in concept.parents:
                self.children[parent].append(id)

    def take(self, label: str, parent: str, given: str) -> str:
        """The given id, or else the first free one in the style that most ids follow."""
        if self.document.ids != "own":
            return label if self.document.ids == "labels" else STEP.join([parent, label])
        styles = (self._random, self._by_level, self._numbered, self._spelt)
        free = (id for style in styles for id in style(label, parent) if id not in self.used)
        self.used.add(id := self._checked(given, parent) if given else next(free))
        return id

    def _checked(self, id: str, parent: str) -> str:
        if self.document.patch:  # In RDF an id is an address.
            if re.search(r'[\s<>"{}|\\^`]', id):
                raise InputError(f'the id "{id}" cannot be in an address. Use letters and digits.')
            id = id if ":" in id else _namespace(parent) + id
        if id in self.used:
            raise InputError(f'the id "{id}" is taken.')
        return id

    def _random(self, label: str, parent: str) -> Iterator[str]:
        """A UUID, which is the same each time that the command is run."""
        if (start := self._starts[_UUID]) is not None:
            for seed in _with_numbers(f"{parent} {label}"):
                digest = hashlib.sha256(seed.encode()).digest()
                yield f"{start}{uuid.UUID(bytes=digest[:16], version=4)}"

    def _by_level(self, label: str, parent: str) -> Iterator[str]:
        """The parent's id and a number that no sibling has: 2434 under 243, fu-1-3 under fu-1."""
        siblings, endings = sorted(self.children.get(parent, [])), self._endings
        is_usual = 2 * len(endings) > sum(map(len, self.children.values()))
        if not (
            is_usual or (siblings and all(endings.get((s, parent), [""])[0] for s in siblings))
        ):
            return
        # Below a range such as 31-33, the children's own ids show how a new one starts.
        is_odd = siblings and not any(id.startswith(parent) for id in siblings)
        stem = siblings[-1][:-1] if is_odd else parent
        own = [ending for id in self.used if (ending := _ending(id, stem))]
        alike = [ending for (_, above), ending in endings.items() if len(above) == len(stem)]
        joint, digits = min(own or alike or endings.values(), key=lambda e: (len(e[1]), e))
        width, last = len(digits), max((int(n) for _, n in own if len(n) == len(digits)), default=0)
        numbers = count(last + 1) if joint else chain(range(last + 1, 10**width), range(1, last))
        yield from (f"{stem}{joint}{number:0{width}}" for number in numbers)
        raise InputError(
            f'every code under {parent} is taken. Give "{label}" one in a column "id".'
        )

    def _numbered(self, label: str, parent: str) -> Iterator[str]:
        """The number after the highest, deprecated ones included."""
        if (start := self._starts[_NUMBER]) is not None:
            numbers = [rest for id in self.used if (rest := id.removeprefix(start)).isdecimal()]
            widths = [len(number) for number in numbers if number.startswith("0")]
            width = mode(widths or [1])
            yield f"{start}{max(map(int, numbers)) + 1:0{width}}"

    def _spelt(self, label: str, parent: str) -> Iterator[str]:
        """The label's words, joined as the file joins them. This is also the last resort."""
        if self._spelling:
            start, spelling = self._spelling
        else:
            start = _namespace(os.path.commonprefix(list(self.concepts)))  # noqa: RUF071
            spelling = _SPELLINGS[0]
            warn(f'The id of "{label}" is not in the file\'s style. Give one in a column "id".')
        yield from _with_numbers(start + spelling(_words(label)))

    @cached_property
    def _starts(self) -> dict[str, str | None]:
        """What stands before a UUID, and before a number, in most ids."""
        starts = {}
        for ending in (_UUID, _NUMBER):
            matches = (re.fullmatch(f"(.*?){ending}", id) for id in self.concepts)
            starts[ending] = self._usual(match[1] for match in matches if match)
        return starts

    @cached_property
    def _endings(self) -> dict[tuple[str, str], tuple[str, str]]:
        """What each id adds to its parent's, where it extends it."""
        links = ((id, parent) for parent, ids in self.children.items() for id in ids)
        return {link: ending for link in links if (ending := _ending(*link))}

    @cached_property
    def _spelling(self) -> tuple[str, Callable[[list[str]], str]] | None:
        return self._usual(
            (id.removesuffix(name), spelling)
            for id, concept in self.concepts.items()
            for spelling in _SPELLINGS
            if id.endswith(name := spelling(_words(concept.label)))
        )

    def _usual(self, styles: Iterable[_Style]) -> _Style | None:
        """The style that most concepts have, if any."""
        commonest = Counter(styles).most_common(1)
        return next((style for style, times in commonest if 2 * times > len(self.concepts)), None)


def _ending(id: str, parent: str) -> tuple[str, str] | None:
    found = re.fullmatch(r"([\W_]?)(\d+)", id[len(parent) :]) if id.startswith(parent) else None
    return (found[1], found[2]) if found else None


def _with_numbers(id: str) -> Iterator[str]:
    yield id
    yield from (f"{id}-{number}" for number in count(2))


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", label) or ["concept"]


def _namespace(id: str) -> str:
    return re.sub(r"[^/#:]*$", "", id)
