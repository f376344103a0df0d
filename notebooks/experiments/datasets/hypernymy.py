"""The benchmarks of Sato et al., Hearst pattern counts, and a taxonomy of the sciences."""

import csv
import gzip
import io
import zipfile
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from conceptree.datasets.cache import fetch

TASKS = ("BLESS", "WBLESS", "DBLESS", "BIBLESS", "HyperLex")


@dataclass(frozen=True, eq=False)
class Benchmark:
    """Pairs of words, and the right answer for each."""

    pairs: list[tuple[str, str]]
    gold: NDArray[np.float64]
    """1 for (hyponym, hypernym), else 0; BIBLESS has -1 for the reverse, and HyperLex ratings."""


@cache
def benchmark(task: str) -> Benchmark:
    """One of `TASKS`, or `HyperLex lexical`, the test part of HyperLex's lexical split."""
    if task == "DBLESS":
        bless = benchmark("BLESS")
        true = [pair for pair, label in zip(bless.pairs, bless.gold, strict=True) if label]
        return Benchmark(true, np.ones(len(true)))
    if task.startswith("HyperLex"):
        member = {
            "HyperLex": "hyperlex-all.txt",
            "HyperLex lexical": "splits/lexical/hyperlex_test_all_lexical.txt",
        }[task]
        with zipfile.ZipFile(fetch("hypernymy/hyperlex-data.zip")) as archive:
            lines = [line.split() for line in archive.read(member).decode().splitlines()[1:]]
        ratings = [float(line[5]) for line in lines]
        return Benchmark([(line[0], line[1]) for line in lines], np.array(ratings))
    text = fetch(f"hypernymy/{task.lower()}.tsv").read_text("utf-8")
    rows = list(csv.DictReader(io.StringIO(text), delimiter="\t"))
    labels = [float({"True": "1", "False": "0"}.get(row["label"], row["label"])) for row in rows]
    return Benchmark([(row["word1"], row["word2"]) for row in rows], np.array(labels))


def words() -> set[str]:
    """Every word of the five benchmarks, in lower case."""
    return {word.lower() for task in TASKS for pair in benchmark(task).pairs for word in pair}


def hearst_counts() -> list[tuple[str, str, int]]:
    """How often patterns such as "Y such as X" matched each (X, Y), from Roller et al. (2018)."""
    with gzip.open(fetch("hypernymy/hearst_counts.txt.gz"), "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    return [(hyponym, hypernym, int(count)) for hyponym, hypernym, count in rows]


def science() -> list[tuple[str, str]]:
    """The links of the science taxonomy of SemEval-2016 task 13 (Bordea et al. 2016)."""
    lines = fetch("taxonomies/science_en.taxo").read_text("utf-8").splitlines()
    return [(child, parent) for _, child, parent in (line.split("\t") for line in lines)]
