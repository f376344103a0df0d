"""Buildings: the word counts and labels that Alshaikh et al. published."""

import io
import tarfile
from pathlib import PurePosixPath

from conceptree.datasets.cache import fetch
from conceptree.datasets.catalogue import Catalogue, label_table
from experiments.datasets.bags import count_matrix

# Files are named by Wikidata ids: the property, then its value.
_TASKS = {
    "Country": {"P17_Q30.txt": "United States", "P17_Q145.txt": "United Kingdom"},
    "Adm. loc.": {"P131_Q15700834.txt": "Q15700834", "P131_Q19558910.txt": "Q19558910"},
}


def load_buildings() -> Catalogue:
    """Return the paper's 3,721 buildings."""
    files = _members(fetch("buildings/building.tar.gz").read_bytes())
    names = files["final_ent.txt"].decode().splitlines()
    ids = files["sorted_ent_wikiID"].decode().split()
    bags = _members(files["BoWFinalReclean.tar.gz"])
    counts, vocabulary = count_matrix([_bag(bags[f"{name}.txt"]) for name in names])
    labels = {}
    for task, classes in _TASKS.items():
        found: dict[str, set[str]] = {}
        for file, name in classes.items():
            for line in files[file].decode().splitlines():
                entity, value = line.split()
                found.setdefault(entity, set()).update([name] if value == "1" else [])
        labels[task] = label_table(map(found.get, ids))
    return Catalogue(
        "Buildings", "the paper's own", names, counts=counts, vocabulary=vocabulary, labels=labels
    )


def _members(packed: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        return {
            PurePosixPath(member.name).name: stream.read()
            for member in archive
            if member.isfile() and (stream := archive.extractfile(member))
        }


def _bag(lines: bytes) -> dict[str, float]:
    pairs = (line.rpartition(":") for line in lines.decode().splitlines())
    return {word: float(count) for word, _, count in pairs}
