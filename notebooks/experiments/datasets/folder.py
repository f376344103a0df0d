"""A labelled data set from a folder of the reader's own files. The manual gives the layout."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from conceptree.datasets.catalogue import Catalogue, label_table
from conceptree.errors import InputError
from conceptree.io.decode import InputFile
from conceptree.io.formats import read_sheet
from experiments.datasets.bags import count_matrix


def load_folder(folder: Path) -> Catalogue:
    """Read names, texts or counts, labels and, if there is one, an embedding."""
    names = [line.strip() for line in _lines(folder / "names.txt")]
    ids = names
    if (folder / "ids.txt").exists():
        ids = [line.strip() for line in _lines(folder / "ids.txt", len(names))]
    texts = counts = vocabulary = None
    if (folder / "counts").is_dir():
        files = {key: f for f in sorted((folder / "counts").iterdir()) for key in (f.stem, f.name)}
        paths = [files.get(name) or files.get(id) for name, id in zip(names, ids, strict=True)]
        if not any(paths):
            raise InputError(f"{folder / 'counts'}: no file is named after an entity or its id.")
        counts, vocabulary = count_matrix([_bag(path) if path else {} for path in paths])
    else:
        texts = _lines(folder / "texts.txt", len(names))
    tasks = _visible(folder / "labels")
    if not tasks:
        raise InputError(f"{folder / 'labels'}: put a file or a folder here for each task.")
    labels = {task.name if task.is_dir() else task.stem: _task(task, names, ids) for task in tasks}
    embedding = _embedding(next(iter(sorted(folder.glob("embedding.*"))), None))
    title = folder.resolve().name
    return Catalogue(title, "your own", names, texts, counts, vocabulary, labels, embedding)


def _visible(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))


def _lines(path: Path, expected: int | None = None) -> list[str]:
    if not path.is_file():
        raise InputError(f"{path}: no such file. See the manual on reproducing with your own data.")
    lines = list(InputFile(str(path)))
    while lines and not lines[-1].strip() and len(lines) != expected:
        lines.pop()
    if expected is not None and len(lines) != expected:
        raise InputError(f"{path}: {len(lines):,} lines for {expected:,} names. Give one for each.")
    return lines


def _bag(path: Path) -> dict[str, float]:
    bag: dict[str, float] = {}
    for number, line in enumerate(_lines(path) if path.stat().st_size else [], 1):
        if match := re.fullmatch(r"(.*)[:\t]\s*(\d+(?:\.\d*)?)\s*", line):
            bag[match[1]] = bag.get(match[1], 0) + float(match[2])
        elif number > 1 and line.strip():
            raise InputError(
                f"{path}, line {number}: expected a word, a colon or tab, and a count."
            )
    return bag


def _task(path: Path, names: list[str], ids: list[str]) -> pd.DataFrame:
    found: dict[str, set[str]] = {}
    by_row: dict[int, set[str]] = {}
    if path.is_file():
        for row in read_sheet(path).rows:
            name, *classes = row.cells
            if any(classes):
                found.setdefault(name, set()).update(filter(None, classes))
    for file in _visible(path):
        keyed = " " in "".join(_lines(file)[:1]).strip().replace("\t", " ")
        for place, line in enumerate(_lines(file, None if keyed else len(names))):
            *key, value = line.rsplit(None, 1) or [""]
            if value not in ("0", "1"):
                raise InputError(f"{file}, line {place + 1}: expected 0 or 1 at its end.")
            known = found.setdefault(key[0], set()) if key else by_row.setdefault(place, set())
            known.update([file.stem] if value == "1" else [])
    table = label_table(
        by_row.get(place, found.get(name, found.get(id)))
        for place, (name, id) in enumerate(zip(names, ids, strict=True))
    )
    if table.empty:
        raise InputError(f"{path}: no label here belongs to an entity of names.txt.")
    return table


def _embedding(path: Path | None) -> np.ndarray | None:
    if path is None:
        return None
    try:
        if path.suffix == ".npy":
            return np.load(path, allow_pickle=False)
        return np.loadtxt(_lines(path), delimiter="," if path.suffix == ".csv" else None, ndmin=2)
    except (ValueError, EOFError) as error:
        raise InputError(f"{path}: not a matrix of numbers: {error}") from None
