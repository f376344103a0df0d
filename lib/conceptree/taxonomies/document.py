"""What every format gives: concepts by id, and a way to write changed ones back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

STEP = " > "


@dataclass
class Concept:
    """One concept of a file. Its parents are ids, which the file may lack."""

    label: str
    parents: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    definition: str = ""
    is_deprecated: bool = False


Concepts = dict[str, Concept]


class Fault(NamedTuple):
    """What is wrong with a link, and any parent to take instead. Concepts are given by ids."""

    concept: str
    parent: str
    reason: str
    detail: str
    better_parent: str = ""


@dataclass
class Document:
    """A file's concepts, with the deprecated ones.

    Attributes:
        rewrite: Gives the file's bytes with the given concepts changed or added.
        ids: Whether the file has ids of its own, or paths or labels stand for them.
        is_tree: Whether the format has room for only one parent of each concept.
        reserved: The file's other ids, which a new concept must not take.
        aliases: Further ids of concepts, each with the concept's own.
        language: The tag of the labels' language, if it is known.
        patch: Gives the changes alone, for the formats that have a language for patches.
    """

    concepts: Concepts
    rewrite: Callable[[Concepts], bytes]
    ids: Literal["own", "paths", "labels"] = "own"
    is_tree: bool = False
    faults: list[Fault] = field(default_factory=list)
    reserved: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    language: str = ""
    patch: Callable[[Concepts], bytes] | None = None


def without_deprecated(document: Document) -> tuple[Concepts, list[Fault]]:
    """The concepts in use and their faults. One whose parents are all deprecated moves up."""
    gone = {id for id, concept in document.concepts.items() if concept.is_deprecated}
    concepts = {id: concept for id, concept in document.concepts.items() if id not in gone}
    faults = [fault for fault in document.faults if fault.concept not in gone]
    for id, concept in concepts.items():
        if lost := [parent for parent in concept.parents if parent in gone]:
            kept, above = lacking(concept.parents, lost), ancestors(id, document.concepts)
            lifted = [] if kept else [other for other in above if other in concepts][:1]
            concepts[id] = replace(concept, parents=kept + lifted)
            for parent in lost:
                detail = f'its parent "{document.concepts[parent].label}" is deprecated'
                faults.append(Fault(id, parent, "missing", detail, "".join(lifted)))
    return concepts, faults


def path_to(concept: str, concepts: Concepts) -> list[str]:
    """The ids from a root down to a concept, by way of first parents."""
    path: dict[str, None] = {}
    while concept in concepts and concept not in path:
        path[concept] = None
        concept = next(iter(concepts[concept].parents), "")
    return list(reversed(path))


def ancestors(concept: str, concepts: Concepts) -> list[str]:
    """The ids of all that is above a concept, nearest first."""
    found = [concept]
    for id in found:
        found += [p for p in concepts[id].parents if p not in found] if id in concepts else []
    return found[1:]


def lacking(items: list[str], others: list[str]) -> list[str]:
    """The items that are not among the others, in their order."""
    return [item for item in items if item not in others]
