"""Which of a table's columns, or of a record's keys, say what."""

import re
from collections.abc import Iterable, Mapping, Sequence

from conceptree.io.header import fold
from conceptree.taxonomies.languages import choose_language, is_language

_THING = "(category|concept|term|node|class|topic)?"
#: For each role, patterns of folded headers, the surest first.
_HEADERS = {
    "parent": (
        rf"(parent|broader){_THING}(ids?|codes?|uri|key)",
        rf"(parents?|broader|hypernyms?|superclass|supercategory){_THING}(name|label)?",
    ),
    "id": (rf"(unique|child|g)?{_THING}id", rf"{_THING}(code|uri|identifier|key)"),
    "path": (rf"(full)?{_THING}(path|breadcrumbs?)", "fullname"),
    "label": (
        rf"(child|hyponym|narrower|subclass){_THING}(name|label)?",
        rf"(pref|preferred|display)?{_THING}(name|label|title)",
        "term|concept|subcategory",
        "category|topic|text",
    ),
    "synonyms": ("synonyms?|altlabels?|alias(es)?",),
    "definition": ("definition|def", "description|scopenote"),
    "children": ("child(ren)?ids?|children|narrower|subcategories", "categories|items|nodes"),
    "level": ("(hierarchy|hierarchical)?(level|lvl|depth|tier|ebene|niveau|nivel)",),
    "status": ("(is)?(deprecated|obsolete|retired)", "status"),
}
#: Where the codes hold the hierarchy, headers often start with the scheme's name: "NAICS Code".
_CODED_HEADERS = {
    "id": (".*(code|codigo|notation|schlussel|number)",),
    "label": (".*(title|titel|name|label|bezeichnung|libelle|intitule|titulo)", ".*description"),
}
_TIER = re.compile(rf"{_THING}(tier|level|lvl|l|cat)\d+(name)?|category\d+")
_NAMED_TIER = re.compile("department|(sub)*category|product|item")
_TAGGED = re.compile(r"(.*?\w)[ _@(\[:.-]+([a-zA-Z]{2}(?:-[a-zA-Z]{2,4})?)[)\]]?")
#: A rule for a column must hold in this share of its cells, since a few may be out of date.
MOST = 0.75


def find_roles(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The column of each role that is there. `chosen` has the headers that the user named."""
    names = list(map(fold, header))
    roles = {role: names.index(fold(name)) for role, name in chosen.items() if fold(name) in names}
    return _with_roles(roles, names, _HEADERS)


def find_coded_roles(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The same for a list of codes and their titles, which may be headed "Description"."""
    roles = find_roles(header, chosen)
    roles = _with_roles(roles, list(map(fold, header)), _CODED_HEADERS)
    if "label" not in roles and "definition" in roles:
        roles["label"] = roles.pop("definition")
    return roles


def _with_roles(
    roles: dict[str, int], names: list[str], headers: Mapping[str, Sequence[str]]
) -> dict[str, int]:
    for role, patterns in headers.items():
        found = (i for p in patterns for i, name in enumerate(names) if re.fullmatch(p, name))
        if (free := next((i for i in found if i not in roles.values()), None)) is not None:
            roles.setdefault(role, free)
    return roles


def find_tiers(header: Sequence[str]) -> list[int]:
    """The columns that spell out a path. Two such as "category, product" are read as pairs."""
    names = list(map(fold, header))
    numbered = [i for i, name in enumerate(names) if _TIER.fullmatch(name)]
    named = [i for i, name in enumerate(names) if _NAMED_TIER.fullmatch(name)]
    if len(numbered) > 1:
        return sorted(numbered, key=lambda i: int(re.sub(r"\D", "", names[i])))
    is_upwards = len(named) > 2 and names[named[0]].startswith(("sub", "product", "item"))
    return named[:: -1 if is_upwards else 1] if len(named) > 2 else []


def find_copies(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    links: Sequence[tuple[Sequence[str], Sequence[str]]],
    free: Iterable[int],
) -> dict[int, int]:
    """For each `free` column that repeats a cell of the parent's row, the column of that cell.

    `links` are pairs of a child's and a parent's row. Flags and stray cells may agree by chance.
    So unless the header says "parent", gaps count against it, and the source must tell rows apart.
    """
    names, copies = list(map(fold, header)), {}
    variety = [len(set(cells)) for cells in zip(*rows, strict=True)]
    for column in (column for column in free if variety[column] > 1):
        is_named = "parent" in names[column]
        tried = [(own[column], parent) for own, parent in links if own[column] or not is_named]
        del tried[1000:]
        merits = [
            (sum(text == parent[i] != "" for text, parent in tried), names[i] in names[column], -i)
            for i, values in enumerate(variety)
            if i != column and (is_named or 2 * values > len(rows))
        ]
        if tried and merits and (best := max(merits))[0] >= MOST * len(tried):
            copies[column] = -best[2]
    return copies


def in_language(header: Sequence[str], asked: str | None, name: str) -> tuple[list[str], str]:
    """Of headers such as "Title EN" and "title_fr", keep those of one language, without its tag.

    Returns the header, with the other languages' columns left unnamed, and that language.
    """
    are_bare = "code" in map(fold, header)  # As in "Code, EN, DE".
    titled = (f"Title {cell}" if are_bare and len(cell) == 2 else cell for cell in header)
    roles = find_roles(header, {})
    # Where no column holds the labels alone, the paths give them.
    by_paths = "label" not in roles and (asked or "path" not in roles)
    worded = {"label", "synonyms", "path"} if by_paths else {"label", "synonyms"}
    tagged = {
        i: (match[1], match[2].lower())
        for i, match in enumerate(map(_TAGGED.fullmatch, titled))
        if match and match[2].lower() not in ("id", "no", "nr") and is_language(match[2])
        if find_coded_roles([match[1]], {}).keys() & worded
    }
    labelled = {tag: {0} for _, tag in tagged.values()}
    if not labelled or ("label" in roles and not asked):
        return list(header), ""
    first = next(iter(labelled))
    language = choose_language(labelled, asked or ("en" if "en" in labelled else first), name)
    bases = {fold(base) for base, tag in tagged.values() if tag == language}
    plain = ["" if i in tagged or fold(cell) in bases else cell for i, cell in enumerate(header)]
    for i, (base, tag) in tagged.items():
        plain[i] = base if tag == language else ""
    return plain, language


def is_deprecated(header: str, cell: str) -> bool:
    """Whether a cell in the column of that header says that its concept is no longer in use."""
    marks = "deprecated|obsolete|retired|inactive" + "|true|yes|y|x|1" * (fold(header) != "status")
    return re.fullmatch(marks, cell.lower()) is not None


def split_synonyms(cell: str) -> list[str]:
    """Split at bars, semicolons or line ends, or else at commas."""
    parts = re.split("[|;\n]" if re.search("[|;\n]", cell) else ",", cell)
    return [part.strip() for part in parts if part.strip()]


def join_synonyms(synonyms: Sequence[str], like: str) -> str:
    """One cell that `split_synonyms` reads back, with the separator that `like` has, if any."""
    joint = found[0] if (found := re.search(" ?[|;] ?", like)) else "; "
    is_ambiguous = len(synonyms) == 1 and "," in synonyms[0]
    return joint.join(synonyms) + joint.strip() * is_ambiguous
