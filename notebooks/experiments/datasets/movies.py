"""Movies: the paper's labels, with the IMDb reviews of Maas et al. (2011) as stand-in text."""

import csv
import re
import tarfile
import unicodedata
from collections import defaultdict

import numpy as np
import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.datasets.catalogue import Catalogue
from experiments.datasets.selection import check_selection

ARCHIVE = "imdb-reviews/aclImdb-subset.tar.xz"
_DIGEST = "d739bed8230f6f32477fe674d128354d8b393f797e5f090ba9e253f0e20bc790"
# The published ratings/names.txt is in another order than the columns, as known films show.
_RATINGS = ["UK-PG", "UK-12-12A", "UK-15", "UK-18", "USA-PG-PG13", "USA-G", "USA-R"]
_ARTICLE = re.compile(r"(.+), (The|A|An|La|Le|Les|El|Il|Das|Der|Die|L')")


def load_movies() -> Catalogue:
    """Return the paper's films that have reviews, each described by all of its reviews."""
    imdb = {row["movieId"]: int(row["imdbId"]) for row in _rows("movielens/links.csv")}
    reviews = _reviews(set(imdb.values()))
    rows: dict[str, int] = {}
    for row, name in enumerate(_lines("movie-labels/entity_names.txt")):
        rows.setdefault(_squash(name), row)
    films: dict[int, tuple[str, str]] = {}
    for film in _rows("movielens/movies.csv"):
        if texts := reviews.get(imdb[film["movieId"]]):
            for title in _titles(film["title"]):
                if _squash(title) in rows:
                    films.setdefault(rows[_squash(title)], (title, "\n\n".join(texts)))
                    break
    kept = sorted(films)
    labels = {}
    for task, table in _labels().items():
        labelled = [place for place, row in enumerate(kept) if row in table.index]
        labels[task] = table.loc[[kept[place] for place in labelled]].set_axis(labelled)
    names, texts = (list(column) for column in zip(*map(films.__getitem__, kept), strict=True))
    return Catalogue("Movies", "stand-in text", names, texts, labels=labels)


def _labels() -> dict[str, pd.DataFrame]:
    keywords = [name.removeprefix("class-") for name in _lines("movie-labels/keywords/names.txt")]
    rated = [int(line) for line in _lines("movie-labels/ratings/matched_ids.txt")]
    tables = {
        "Keywords": pd.DataFrame(
            np.loadtxt(fetch("movie-labels/keywords/class-all")), columns=keywords
        ),
        "Genres": pd.DataFrame(
            np.load(fetch("movie-labels/genres/class-all.npy"), allow_pickle=False),
            columns=_lines("movie-labels/genres/names.txt"),
        ),
        "Ratings": pd.DataFrame(
            np.load(fetch("movie-labels/ratings/class-all.npy"), allow_pickle=False),
            index=rated,
            columns=_RATINGS,
        ),
    }
    return {task: table[~table.index.duplicated()].astype(bool) for task, table in tables.items()}


def _reviews(wanted: set[int]) -> dict[int, list[str]]:
    """Return each film's distinct reviews. Line i of urls_pos.txt names the film of pos/i_*.txt."""
    films, texts = {}, {}
    with tarfile.open(fetch(ARCHIVE)) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                if match := re.fullmatch(r"aclImdb/(\w+)/urls_(\w+)\.txt", member.name):
                    films[match[1], match[2]] = re.findall(r"/tt(\d+)", stream.read().decode())
                elif match := re.fullmatch(r"aclImdb/(\w+)/(\w+)/(\d+)_\d+\.txt", member.name):
                    texts[match[1], match[2], int(match[3])] = stream.read().decode()
    reviews: dict[int, list[str]] = defaultdict(list)
    for (split, kind, line), text in sorted(texts.items()):
        film = int(films[split, kind][line])
        if film in wanted and text not in reviews[film]:
            reviews[film].append(text)
    check_selection(ARCHIVE, (f"{f} {t}" for f in sorted(reviews) for t in reviews[f]), _DIGEST)
    return reviews


def _titles(listed: str) -> list[str]:
    """Turn "Matrix, The (Other Title) (1999)" into "The Matrix (1999)", "Other Title (1999)"."""
    match = re.fullmatch(r"(.+) \((\d{4})\)", listed.strip())
    if match is None:
        return []
    parts = [part.strip(" )").removeprefix("a.k.a. ") for part in match[1].split(" (")]
    fronted = [f"{m[2]} {m[1]}" if (m := _ARTICLE.fullmatch(p)) else p for p in parts]
    return [f"{title} ({match[2]})" for title in fronted]


def _squash(title: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", title).lower())


def _lines(name: str) -> list[str]:
    return [line.decode("latin-1").strip() for line in fetch(name).read_bytes().splitlines()]


def _rows(name: str) -> list[dict[str, str]]:
    with fetch(name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))
