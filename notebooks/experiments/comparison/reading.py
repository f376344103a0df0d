"""How often a table's separator and encoding are found, by conceptree and by libraries alone."""

import csv
import io
from collections.abc import Callable, Iterator
from functools import partial

import chardet
import numpy as np
import pandas as pd

from conceptree import InputError
from conceptree.datasets.cache import fetch
from conceptree.io.decode import detect_encoding
from conceptree.io.delimited import split_rows
from experiments.datasets.coded import LANGUAGES, load_sib, patient_table
from experiments.datasets.wikipedia import pages_a_to_c

Cells = list[list[str]]
OUTCOMES = ("right", "refused", "wrong")
SEPARATORS = ",;\t|"
#: The code page in which Windows saves each language.
CODE_PAGES = dict(
    zip(
        LANGUAGES,
        ("cp1252", "cp1252", "cp1252", "cp1255", "gb18030", "cp932", "cp949", "cp874"),
        strict=True,
    )
)


def real_tables() -> dict[str, pd.DataFrame]:
    """Return five tables, whose last column holds their texts."""
    read = partial(pd.read_csv, dtype=str)
    purchases = ["COMMODITY", "co2e_per_dollar_final", "COMMODITY_DESCRIPTION"]
    tables = {
        "bank": read(fetch("banking77/train.csv"))[["category", "text"]],
        "patients": patient_table()[["Trust", "Date", "FFT answer"]],
        "purchases": read(fetch("taxonomies/austin-purchases.csv"))[purchases],
        "films": read(fetch("movielens/movies.csv"))[["movieId", "genres", "title"]],
        "Wikipedia": pd.DataFrame(pages_a_to_c().items(), columns=["name", "text"]),
    }
    return {name: table.dropna().astype(str) for name, table in tables.items()}


def separator_trials(tables: dict[str, pd.DataFrame], draws: int, seed: int) -> pd.DataFrame:
    """Save samples of each table in several forms, and say how each reader fares on each."""
    readers = {"conceptree": _ours, "csv.Sniffer": _sniffer, "CleverCSV": _clever}
    rng, trials = np.random.default_rng(seed), []
    for table in [*tables.values()] * draws:
        for form, text, cells in _forms(table.sample(rng.choice([10, 50]), random_state=rng)):
            for reader, read in readers.items():
                trials.append((form, reader, _outcome(partial(read, text), _tidy(cells))))
    return pd.DataFrame(trials, columns=["form", "reader", "outcome"])


def encoding_trials(tables: dict[str, pd.DataFrame], draws: int, seed: int) -> pd.DataFrame:
    """Save samples of texts as Windows would, and say how each reader fares on each."""
    readers: dict[str, Callable[[bytes], str | None]] = {
        "conceptree": lambda data: detect_encoding(data, "sample"),
        "chardet alone": lambda data: chardet.detect(data, prefer_superset=True)["encoding"],
    }
    rng, trials = np.random.default_rng(seed), []
    english = "\n".join(filter(str.isascii, tables["bank"]["text"][:3000]))
    texts = [(page, load_sib(language).texts or []) for language, page in CODE_PAGES.items()]
    texts += [("cp1252", table.iloc[:, -1].str[:500].tolist()) for table in tables.values()]
    for page, lines in texts * draws:
        own = "\n".join(lines[i] for i in rng.choice(len(lines), int(rng.choice([3, 30, 300]))))
        for form, text in {"one language": own, "after English rows": f"{english}\n{own}"}.items():
            if not (data := text.encode(page, "ignore")).isascii():
                for reader, detect in readers.items():
                    decoded = partial(_decode, data, detect)
                    trials.append((form, reader, _outcome(decoded, data.decode(page))))
    return pd.DataFrame(trials, columns=["form", "reader", "outcome"])


def counted(trials: pd.DataFrame) -> pd.DataFrame:
    """Return how many files of each form had each outcome, for each reader."""
    outcomes = pd.DataFrame({outcome: trials["outcome"] == outcome for outcome in OUTCOMES})
    return outcomes.groupby([trials["form"], trials["reader"]], sort=False).sum().reset_index()


def _forms(table: pd.DataFrame) -> Iterator[tuple[str, str, Cells]]:
    """The name of each way of saving a table, the file's text, and the cells that it holds."""
    table = table.replace(r"\r\n?", "\n", regex=True)
    cells = [list(table.columns), *table.to_numpy().tolist()]
    for separator in SEPARATORS:
        text = table.to_csv(sep=separator, index=False, lineterminator="\n")
        yield "as pandas writes it", text, cells
        yield "under a title", f"Our export\n\n{text}", [["Our export"], *cells]
    flat = [[" ".join(cell.split()) for cell in row] for row in cells]
    yield "tabs, with no quoting", "\n".join(map("\t".join, flat)), flat
    yield "one text on each line", "\n".join(row[-1] for row in flat), [row[-1:] for row in flat]


def _outcome(read: Callable[[], object], expected: object) -> str:
    try:
        return "right" if read() == expected else "wrong"
    except (InputError, csv.Error, UnicodeError):
        return "refused"


def _decode(data: bytes, detect: Callable[[bytes], str | None]) -> str:
    return data.decode(detect(data) or "ascii")


def _tidy(rows: Cells) -> Cells:
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]


def _ours(text: str) -> Cells:
    return [row.cells for row in split_rows(text.split("\n"), "sample")]


def _sniffer(text: str) -> Cells:
    dialect = csv.Sniffer().sniff(text, SEPARATORS)
    dialect.doublequote = True  # It says no if its sample happens to have none.
    return _tidy(list(csv.reader(io.StringIO(text), dialect)))


def _clever(text: str) -> Cells:
    import clevercsv

    dialect = clevercsv.Detector().detect(text, delimiters=[*SEPARATORS, ""])
    try:
        return _tidy(list(clevercsv.reader(io.StringIO(text), dialect or "none")))
    except (clevercsv.Error, ValueError) as error:
        raise csv.Error from error
