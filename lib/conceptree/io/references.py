"""Lists of publications, in RIS or BibTeX, as records with a title and an abstract."""

import logging
import re
from typing import Any

from conceptree.errors import InputError, name_lines

#: RIS has two tags for some fields. These are rispy's names for them, and ours.
_RIS_FIELDS = {
    **{"primary_title": "title", "notes_abstract": "abstract", "publication_year": "year"},
    **{"first_authors": "author", "authors": "author", "type_of_reference": "type"},
    **{"secondary_title": "journal", "journal_name": "journal", "alternate_title3": "journal"},
}
_LETTER = re.compile(
    r"""\\(?:['`^"~=.]|[cvuHrk](?=[{ ]) ?)(?:\{\\?\w\}|\\?\w)|\\(?:ss|ae|oe|aa|AA|[oOlLi])\b"""
)


def read_ris(text: str, source: str) -> list[dict[str, str]]:
    """A record for each reference. A field that is repeated becomes a list, joined by "; "."""
    import rispy

    text = re.sub(r"(?m)^([A-Z][A-Z\d])[ \xa0]{2}[-–][ \xa0]?", r"\1  - ", text)  # From a web page.
    lists = [*rispy.LIST_TYPE_TAGS, "AB", "N2"]  # An abstract may have a tag for each paragraph.
    references = rispy.loads(text, skip_unknown_tags=True, list_tags=lists)
    if len(references) != len(re.findall("(?m)^TY  - ", text)):
        raise InputError(f'{source}: a reference lacks its last line, "ER  -". Is it cut short?')
    return [
        _with_year(
            {_RIS_FIELDS.get(key, key): _joined(key, value) for key, value in fields.items()}
        )
        for fields in references
    ]


def read_bibtex(text: str, source: str) -> list[dict[str, str]]:
    """A record for each entry, with accents in place of their LaTeX and no protective braces."""
    import bibtexparser
    from bibtexparser.middlewares import RemoveEnclosingMiddleware

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # Its warnings become our refusal.
    library = bibtexparser.parse_string(text)
    # An entry that only repeats the key of another is sound.
    others = {block.start_line: block.ignore_error_block for block in library.failed_blocks}
    if broken := [(line or 0) + 1 for line, block in others.items() if block is None]:
        problem = f"{source}: the BibTeX entry on {name_lines(broken)} cannot be read"
        raise InputError(f"{problem}. Check its braces and commas.")
    repeats: list[Any] = [block for block in others.values() if hasattr(block, "fields")]
    unwrap = RemoveEnclosingMiddleware().transform_entry
    entries: list[Any] = [*library.entries, *(unwrap(entry, library) for entry in repeats)]
    records = []
    for entry in sorted(entries, key=lambda entry: entry.start_line):
        record = {field.key.lower(): _plain(str(field.value)) for field in entry.fields}
        records.append(_with_year(record | {"type": entry.entry_type, "citation key": entry.key}))
    return records


def _plain(value: str) -> str:
    """Spell out accents. Formulas and commands keep their braces, for the reading of words."""
    from pylatexenc.latex2text import LatexNodes2Text

    value = _LETTER.sub(lambda found: LatexNodes2Text().latex_to_text(found[0]), value)
    value = re.sub(r"\\([&%_#])", r"\1", " ".join(value.split()))
    return value if "\\" in value else re.sub("[{}]", "", value)


def _joined(key: str, value: Any) -> str:
    return (" " if "abstract" in key else "; ").join(value) if isinstance(value, list) else value


def _with_year(record: dict[str, str]) -> dict[str, str]:
    year = re.match(r"\d{4}", record.get("year") or record.get("date", ""))
    return record | {"year": year[0]} if year else record
