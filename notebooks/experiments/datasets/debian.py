"""Descriptions of Debian's packages as its translators wrote them, labelled by section."""

import re
from pathlib import Path

import pandas as pd

from conceptree.datasets.catalogue import Catalogue, label_table
from conceptree.errors import InputError

SECTIONS = 15
"""The task has only the largest sections. Packages of any other count against all of them."""


def load_debian(folder: Path, language: str, size: int) -> Catalogue:
    """Draw packages, each of another source package, with their descriptions' first paragraphs."""
    translated = _records(folder / f"Translation-{language}")
    packages = _records(folder / "Packages").merge(translated, on=["Package", "Description-md5"])
    sources = packages["Source"].fillna(packages["Package"]).str.split().str[0]
    distinct = packages[~sources.duplicated()]
    drawn = distinct.sample(min(size, len(distinct)), random_state=0)
    texts = drawn[f"Description-{language}"].str.partition("\n .\n")[0].tolist()
    sections = label_table([section] for section in drawn["Section"])
    labels = {"Section": sections[sections.sum().nlargest(SECTIONS).index]}
    return Catalogue("Debian", "published", drawn["Package"].tolist(), texts, labels=labels)


def _records(path: Path) -> pd.DataFrame:
    if not path.is_file():
        raise InputError(f"{path}: no such file. The manual's page on data says how to get it.")
    field = re.compile(r"^(Package|Source|Section|Description-\w+): (.*(?:\n .*)*)", re.MULTILINE)
    records = path.read_text("utf-8").strip().split("\n\n")
    return pd.DataFrame(dict(field.findall(record)) for record in records)
