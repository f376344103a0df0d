"""An id for a new concept, in the style of the file's own."""

import hashlib
import os
import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from conceptree.errors import InputError, warn
from conceptree.taxonomies.document import STEP, Concepts, Document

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


def new_id(document: Document, concepts: Concepts, label: str, parent: str, given: str) -> str:
    """The given id, or else the first free one in the style that most ids follow."""
    if document.ids != "own":
        return label if document.ids == "labels" else STEP.join([parent, label])
    used = {*concepts, *document.reserved, *document.aliases}
    if given:
        return _checked(given, used, parent, is_address=document.patch is not None)
    for style in (_random, _by_level, _numbered, _spelt):
        if id := next((id for id in style(concepts, used, label, parent) if id not in used), None):
            return id
    start = _namespace(os.path.commonprefix(list(concepts))) + _SPELLINGS[0](_words(label))  # noqa: RUF071
    id = next(id for id in _with_numbers(start) if id not in used)
    warn(
        f'"{label}" gets the id {id}, which is not in the file\'s style. Give one in a column "id".'
    )
    return id


def _checked(id: str, used: set[str], parent: str, is_address: bool) -> str:
    if is_address and re.search(r'[\s<>"{}|\\^`]', id):
        raise InputError(f'the id "{id}" cannot be part of an address. Use letters and digits.')
    id = _namespace(parent) + id if is_address and ":" not in id else id
    if id in used:
        raise InputError(f'the id "{id}" is taken.')
    return id


def _random(concepts: Concepts, used: set[str], label: str, parent: str) -> Iterator[str]:
    """A UUID, which is the same each time that the command is run."""
    if start := _commonest_start(concepts, _UUID):
        for seed in _with_numbers(f"{parent} {label}"):
            digest = hashlib.sha256(seed.encode()).digest()
            yield f"{start[0]}{uuid.UUID(bytes=digest[:16], version=4)}"


def _by_level(concepts: Concepts, used: set[str], label: str, parent: str) -> Iterator[str]:
    """The parent's id and a number that no sibling has: 2434 under 243, or fu-1-3 under fu-1."""
    links = [(id, above) for id, concept in concepts.items() for above in concept.parents]
    endings = {(id, above): ending for id, above in links if (ending := _ending(id, above))}
    siblings = sorted(id for id, above in links if above == parent)
    is_local_style = siblings and all(endings.get((id, parent), [""])[0] for id in siblings)
    if 2 * len(endings) <= len(links) and not is_local_style:
        return
    # Below a range such as 31-33, the children's own ids show how a new one starts.
    is_odd = siblings and not any(id.startswith(parent) for id in siblings)
    stem = siblings[-1][:-1] if is_odd else parent
    own = [ending for id in used if id.startswith(stem) and (ending := _ending(id, stem))]
    alike = [ending for (_, above), ending in endings.items() if len(above) == len(stem)]
    joint, digits = min(own or alike or endings.values(), key=lambda e: (len(e[1]), e))
    width, last = len(digits), max((int(n) for _, n in own if len(n) == len(digits)), default=0)
    numbers = count(last + 1) if joint else [*range(last + 1, 10**width), *range(1, last)]
    yield from (f"{stem}{joint}{number:0{width}}" for number in numbers)
    raise InputError(f'every code under {parent} is taken. Give "{label}" one in a column "id".')


def _numbered(concepts: Concepts, used: set[str], label: str, parent: str) -> Iterator[str]:
    """The number after the highest, deprecated ones included."""
    if start := _commonest_start(concepts, r"\d+"):
        numbers = [rest for id in used if (rest := id.removeprefix(start[0])).isdecimal()]
        width = max((len(number) for number in numbers if number.startswith("0")), default=1)
        yield f"{start[0]}{max(map(int, numbers)) + 1:0{width}}"


def _spelt(concepts: Concepts, used: set[str], label: str, parent: str) -> Iterator[str]:
    """The label's words, joined as the file joins them."""
    styles = Counter(
        (spelling, id.removesuffix(name))
        for id, concept in concepts.items()
        for spelling in _SPELLINGS
        if id.endswith(name := spelling(_words(concept.label)))
    )
    for (spelling, start), times in styles.most_common(1):
        if 2 * times > len(concepts):
            yield from _with_numbers(start + spelling(_words(label)))


def _commonest_start(concepts: Concepts, ending: str) -> list[str]:
    """What stands before this ending in most ids, as a list of one; or an empty list."""
    starts = Counter(found[1] for id in concepts if (found := re.fullmatch(f"(.*?){ending}", id)))
    return [start for start, times in starts.most_common(1) if 2 * times > len(concepts)]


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
