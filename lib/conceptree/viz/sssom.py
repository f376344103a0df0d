"""Write a mapping as SSSOM, the standard table for mappings between vocabularies."""

import hashlib
import json
import re
from os import PathLike
from typing import Any
from urllib.parse import quote

from conceptree.errors import InputError
from conceptree.io.writing import printable, replacing
from conceptree.viz.spreadsheet import guard_formula

_SLOTS = ["subject_id", "subject_label", "predicate_id", "object_id", "object_label"]
_SLOTS += ["mapping_justification", "confidence"]
_BUILT_IN = {
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "sssom": "https://w3id.org/sssom/",
}
_ADDRESS = re.compile(r"(https?://\S+[/#])([\w.-]+)", re.ASCII)
_OBO = re.compile(r"([A-Z][A-Za-z]*):(\d+)")


def check_mapping_name(path: str | PathLike[str]) -> None:
    """Refuse a name that does not fit the format."""
    if not str(path).lower().endswith(".tsv"):
        raise InputError(f"{path}: a mapping's name must end in .sssom.tsv. For CSV, use --format.")


def write_mapping(mapping: Any, path: str | PathLike[str]) -> None:
    """Write what `IsA.map` returned as an SSSOM file, such as `shop.sssom.tsv`.

    SSSOM gives every id a prefix that stands for a web address. An id that has no address gets
    `source:` or `target:`, with a placeholder at example.org that you may change in the file.
    """
    check_mapping_name(path)
    prefixes = {address: prefix for prefix, address in _BUILT_IN.items()}

    def prefixed(id: str, side: str) -> str:
        if id.startswith("sssom:"):
            return id
        if obo := _OBO.fullmatch(id):
            prefixes.setdefault(f"http://purl.obolibrary.org/obo/{obo[1]}_", obo[1])
            return id
        parts = _ADDRESS.fullmatch(id)
        address, local = parts.groups() if parts else (f"https://example.org/{side}/", id)
        free = f"{side}{len(prefixes)}" if side in prefixes.values() else side
        return f"{prefixes.setdefault(address, free)}:{quote(local, safe='')}"

    table = mapping[_SLOTS].round(3)
    for end, side in {"subject": "source", "object": "target"}.items():
        table[f"{end}_id"] = [prefixed(id, side) for id in table[f"{end}_id"]]
        table[f"{end}_label"] = table[f"{end}_label"].map(printable).map(guard_formula)
    rows = table.to_csv(sep="\t", index=False, lineterminator="\n")
    name = hashlib.sha256(rows.encode()).hexdigest()[:16]
    head = [
        "curie_map:",
        *(f"  {prefix}: {json.dumps(address)}" for address, prefix in prefixes.items()),
        f"mapping_set_id: https://example.org/mappings/{name}",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: conceptree",
    ]
    with replacing(path, "mapping") as temporary:
        temporary.write_bytes(("".join(f"#{line}\n" for line in head) + rows).encode())
