"""Reviewed rows of `parents` and `check`, as changes to a file's concepts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from conceptree.errors import InputError, warn
from conceptree.io.formats import read_sheet
from conceptree.io.header import find_start, fold
from conceptree.io.limits import check_terms
from conceptree.taxonomies.columns import split_synonyms
from conceptree.taxonomies.document import STEP, Concept, Concepts, Document, lacking, path_to
from conceptree.taxonomies.new_ids import NewIds
from conceptree.taxonomies.tabular.rows import cell
from conceptree.text.terms import normalise

_FIELDS = (
    *("term", "id", "parent", "parent_id", "note", "reason", "synonyms", "definition"),
    *("hyponym", "hyponym_id", "hypernym", "hypernym_id", "better_parent", "better_parent_id"),
)
_REMOVED = ("loop", "implied", "missing")
_LEFT = {
    "duplicate": "duplicates are not merged: other records may use either id",
    "skos": "a breach of SKOS can be mended in several ways. Mend it in the file",
}


class Decision(NamedTuple):
    """One row's place for messages, and every field; `decision` only if the table has it."""

    where: str
    fields: dict[str, str]


class Change(NamedTuple):
    """What a decision did: `added`, `linked`, `moved`, `reversed`, `unlinked`, `rewritten`
    or `described`.
    """

    change: str
    id: str
    label: str
    old_parent: str
    new_parent: str


def read_decisions(path: Any, encoding: str | None = None) -> list[Decision]:
    """Read a table with the columns of `parents` or of `check`, or a data frame of them."""

    def familiar(cells: list[str]) -> int:
        return len({"term", "hyponym", "hyponymid"} & set(map(fold, cells)))

    source, rows, has_keys = read_sheet(path, familiar, encoding)
    if not rows:
        return []
    start = 0 if has_keys else find_start(rows, familiar)
    if not familiar(rows[start].cells):
        raise InputError(
            f'{source}: no column "term" or "hyponym". Give the CSV of isa parents or isa check, '
            "with its header and the rows that you keep."
        )
    columns = {fold(name): i for i, name in enumerate(rows[start].cells)}
    decisions = []
    for row in rows[start + 1 :]:
        where = f"{source}, line {row.line}"
        verdict = cell(row, columns["decision"]).lower() if "decision" in columns else None
        if row.width and row.cells != rows[start].cells:
            if verdict not in (None, "", "change", "keep"):
                raise InputError(f'{where}: the decision is "{verdict}". Write change or keep.')
            fields = {field: cell(row, columns.get(fold(field))) for field in _FIELDS}
            decisions.append(
                Decision(where, fields if verdict is None else fields | {"decision": verdict})
            )
    return decisions


def read_kept(path: Any) -> set[tuple[str, str, str]]:
    """The links that are to be kept: two ids, or else two normalised labels, and any reason."""
    kept = set()
    for _, row in [] if path is None else read_decisions(path):
        ids, labels = ([row[side + end] for side in ("hyponym", "hypernym")] for end in ("_id", ""))
        child, parent = ids if ids[0] else map(normalise, labels)
        if row.get("decision", "keep") == "keep":
            kept.add((child, parent, row["reason"]))
    return kept


def is_kept(row: Mapping[str, Any], kept: set[tuple[str, str, str]]) -> bool:
    """Whether a row of `check` is about a link that was kept, for the same reason or for any."""
    ids, labels = (
        [row.get(side + end) or "" for side in ("hyponym", "hypernym")] for end in ("_id", "")
    )
    links = (ids, list(map(normalise, labels)))
    return any((*link, reason) in kept for link in links for reason in (row["reason"], ""))


class Editor:
    """Carries out decisions, in order, on a copy of a document's concepts."""

    def __init__(self, document: Document) -> None:
        self.document, self.concepts = document, dict(document.concepts)
        self.changed: Concepts = {}
        self._named = defaultdict(list)
        for id, concept in self.concepts.items():
            self._named[normalise(concept.label)].append(id)
        self._is_tree = document.is_tree or all(len(c.parents) < 2 for c in self.concepts.values())
        self._ids = NewIds(document)
        self._placed: dict[str, str] = {}

    def carry_out(self, decision: Decision) -> Iterator[Change]:
        """Change the concepts as one row says."""
        try:
            fields = decision.fields
            changes = list(self._place(fields) if fields["term"] else self._mend(fields))
        except InputError as error:
            raise InputError(f"{decision.where}: {error}") from None
        except LookupError as why:
            warn(f"{decision.where}: left as it is, since {why}.")
        else:
            yield from changes

    def _place(self, fields: dict[str, str]) -> Iterator[Change]:
        term, key = " ".join(fields["term"].split()), normalise(fields["term"])
        check_terms([term])
        if (parent := self._find_parent(fields, "parent")) is None:
            raise LookupError(f'"{term}" has no parent')
        for id in (id for id in self._in_use(key) if parent in self.concepts[id].parents):
            if not self._describe(id, fields):
                raise LookupError(f'"{term}" is under that parent already')
            yield self._change("described", id, parent, parent)
            return
        if key in self._placed and self._is_tree:
            raise InputError(
                f'a second parent for "{term}", in a tree. Keep one row for each term.'
            )
        if fields["note"].startswith("already there"):
            raise LookupError(f'"{term}" is {fields["note"]}. Clear the note to add it here too')
        same = self._in_use(key)[:1] if self.document.ids == "labels" else []
        if id := self._placed.get(key) or "".join(same):
            self._edit(id).parents.append(parent)
            yield self._change("linked", id, None, parent)
            if self._describe(id, fields):
                yield self._change("described", id, parent, parent)
            return
        id = self._placed[key] = self._ids.take(term, parent, fields["id"])
        self.concepts[id] = self.changed[id] = Concept(term, [parent])
        self._named[key].append(id)
        self._describe(id, fields)
        yield self._change("added", id, None, parent)

    def _describe(self, id: str, fields: dict[str, str]) -> bool:
        """Add a row's synonyms and set its definition. Say whether that changed anything."""
        concept, definition = self.concepts[id], " ".join(fields["definition"].split())
        given = dict.fromkeys(" ".join(name.split()) for name in split_synonyms(fields["synonyms"]))
        synonyms = lacking(list(given), [concept.label, *concept.synonyms])
        if not synonyms and definition in ("", " ".join(concept.definition.split())):
            return False
        self._edit(id).synonyms += synonyms
        self._edit(id).definition = definition or concept.definition
        return True

    def _mend(self, fields: dict[str, str]) -> Iterator[Change]:
        if (id := self._find(fields, "hyponym")) is None:
            raise InputError("the row names no term and no hyponym.")
        label, parents, reason = (
            self.concepts[id].label,
            self.concepts[id].parents,
            fields["reason"],
        )
        stated = fields["hypernym_id"]
        old = stated if stated in parents else self._find(fields, "hypernym", parents)
        new = self._find_parent(fields, "better_parent")
        if old is None and len(parents) > 1 and reason not in _LEFT:
            raise InputError(f'"{label}" has several parents. Name one in a column "hypernym_id".')
        old = old or next(iter(parents), None)
        if old is not None and old not in parents:
            raise LookupError(f'"{label}" is not under "{self.concepts[old].label}" any more')
        is_described = self._describe(id, fields)
        others = [parent for parent in parents if parent != old]
        if new is not None and new != old:
            self._edit(id).parents = list(dict.fromkeys([new, *others]))
            yield self._change("moved", id, old, new)
        elif reason == "reversed" and old is not None:
            above = [parent for parent in self.concepts[old].parents if parent != id]
            self._edit(id).parents, self._edit(old).parents = others or above, [id]
            yield self._change("reversed", old, next(iter(above), None), id)
        elif old is not None and (reason in _REMOVED or (reason == "unrelated" and others)):
            self._edit(id).parents = others
            yield self._change("unlinked", id, old, None)
        elif reason == "tiers":
            self._edit(id)
            yield self._change("rewritten", id, old, old)
        elif not is_described:
            raise LookupError(_LEFT.get(reason, f'"{label}" has no better_parent'))
        if is_described:
            parents = self.concepts[id].parents
            parent = old if old in parents else next(iter(parents), None)
            yield self._change("described", id, parent, parent)

    def _in_use(self, key: str) -> list[str]:
        return [id for id in self._named[key] if not self.concepts[id].is_deprecated]

    def _find_parent(self, fields: dict[str, str], field: str) -> str | None:
        if (id := self._find(fields, field)) is not None and self.concepts[id].is_deprecated:
            raise InputError(f'"{self.concepts[id].label}" is deprecated. Choose another parent.')
        return id

    def _find(self, fields: dict[str, str], field: str, among: Any = ()) -> str | None:
        """The concept that a row names by its id, or else by its label or path."""
        id, name = fields[f"{field}_id"], fields[field]
        id = self.document.aliases.get(id, id)
        steps = list(map(normalise, name.split(STEP)))
        named = self._named.get(normalise(name)) or [
            other
            for other in self._named.get(steps[-1], [])
            if [normalise(self.concepts[step].label) for step in path_to(other, self.concepts)][
                -len(steps) :
            ]
            == steps
        ]
        if id and id not in self.concepts:
            raise InputError(f'the taxonomy has no concept with the id "{id}".')
        if id and name and id not in named and name != id:
            raise InputError(
                f'{field} is "{name}", but {field}_id is that of "{self.concepts[id].label}". '
                "Clear the one that is wrong."
            )
        if id or not name:
            return id or None
        in_use = [other for other in named if not self.concepts[other].is_deprecated]
        named = [other for other in named if other in among] or in_use or named
        name = self.document.aliases.get(name, name)
        if len(named) > 1:
            paths = "; ".join(f"{other} ({self._path(other)})" for other in named[:5])
            raise InputError(f'several concepts are called "{name}". Give one id: {paths}.')
        if not named and name not in self.concepts:
            raise InputError(f'the taxonomy has no concept called "{name}".')
        return named[0] if named else name

    def _edit(self, id: str) -> Concept:
        if id not in self.changed:
            self.concepts[id] = self.changed[id] = deepcopy(self.concepts[id])
        return self.changed[id]

    def _path(self, id: str | None) -> str:
        labels = (self.concepts[step].label for step in path_to(id or "", self.concepts))
        return STEP.join(labels) or id or ""

    def _change(self, change: str, id: str, old: str | None, new: str | None) -> Change:
        return Change(change, id, self.concepts[id].label, self._path(old), self._path(new))
