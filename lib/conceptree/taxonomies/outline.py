"""An indented outline, with or without bullets. A concept's path is its id."""

import re
from collections import defaultdict
from itertools import pairwise

from conceptree.taxonomies.document import STEP, Concept, Concepts, Document
from conceptree.taxonomies.file import TaxonomyFile

_LINE = re.compile(r"([ \t]*)([-*+•] +)?(.*)")
_COMMENT = re.compile(r"\s*(#|```|$)")


def is_outline(text: str) -> bool:
    """Whether lines are indented, and are neither a table's rows, pairs, paths nor YAML."""
    lines = [line for line in text.split("\n", 2000)[:2000] if not _COMMENT.match(line)]
    margins = [len(line) - len(line.lstrip()) for line in lines]
    indented = sum(margin > margins[0] for margin in margins)
    others = sum(bool(re.search(r"[\t;|>→]|,\S|,$|:( |$)", line.strip())) for line in lines)
    with_commas = sum("," in line for line in lines)
    return indented > len(lines) / 4 >= others and with_commas < len(lines)


def read(file: TaxonomyFile) -> Document:
    """A line's parent is the last line above it with a smaller margin."""
    concepts: Concepts = {}
    entries: dict[str, tuple[int, str, str]] = {}  # A line's number, margin and the rest.
    open_ids: list[str] = []
    step = bullet = ""
    for number, line in enumerate(file.text.split("\n"), 1):
        if _COMMENT.match(line) or not (parts := _LINE.fullmatch(line)):
            continue
        margin, label = parts[1], parts[3].strip()
        while open_ids and len(entries[open_ids[-1]][1].expandtabs(4)) >= len(margin.expandtabs(4)):
            open_ids.pop()
        id = STEP.join([*open_ids[-1:], label])
        id += f" (line {number})" * (id in concepts)
        if open_ids and not step:
            step, bullet = margin[len(entries[open_ids[-1]][1]) :] or margin, parts[2] or ""
        concepts[id] = Concept(label, open_ids[-1:])
        entries[id] = number, margin, line[len(margin) :]
        open_ids.append(id)

    def rewrite(changed: Concepts) -> bytes:
        old, now = file.text.split("\n"), concepts | changed
        children = defaultdict(list)
        for id in sorted(now, key=changed.__contains__):
            children["".join(now[id].parents)].append(id)
        # Comments and blank lines stay with the line below them.
        numbers = [number for number, _, _ in entries.values()]
        above = {n: old[m : n - 1] for m, n in pairwise(numbers)}
        lines: list[str] = []
        stack = [(id, next(iter(entries.values()))[1], False) for id in reversed(children[""])]
        while stack:
            id, margin, has_moved = stack.pop()
            number, own, rest = entries.get(id, (0, "", bullet + now[id].label))
            has_moved |= id in changed
            margin = margin if has_moved else own
            lines += [*above.get(number, []), margin + rest]
            # A line that moves here takes the margin of its new siblings.
            stayed = [entries[c][1] for c in children[id] if not has_moved and c not in changed]
            inner = stayed[-1] if stayed else margin + step
            stack += [(child, inner, has_moved) for child in reversed(children[id])]
        cleared = dict.fromkeys(range(numbers[0], numbers[-1] + 1), ())
        return file.with_lines({**cleared, numbers[0]: lines})

    return Document(concepts, rewrite, ids="paths", is_tree=True)
