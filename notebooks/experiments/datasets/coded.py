"""Texts that people have coded: a patient survey, reviews, a bank's queries, and SIB-200."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.datasets.catalogue import Catalogue, label_table

LANGUAGES = {
    "English": "eng_Latn",
    "German": "deu_Latn",
    "Spanish": "spa_Latn",
    "Hebrew": "heb_Hebr",
    "Chinese": "zho_Hans",
    "Japanese": "jpn_Jpan",
    "Korean": "kor_Hang",
    "Thai": "tha_Thai",
}


def patient_table() -> pd.DataFrame:
    """Return the rows of the NHS Friends and Family Test that have a text, with all columns."""
    table = pd.read_csv(fetch("coded/nhs-fft.csv"), low_memory=False)
    return table[table["FFT answer"].fillna("").str.strip() != ""].reset_index(drop=True)


def load_patients() -> Catalogue:
    """Return the patients' answers, with the codes that staff gave them."""
    table = patient_table()
    codes = table.loc[:, "Comment sentiment":].iloc[:, 1:]
    codes = codes.drop(columns=["Not assigned", "Labelling not possible"]) == 1
    return _coded("Patient survey", table["FFT answer"].tolist(), codes)


def restaurant_aspects() -> tuple[list[str], list[dict[str, str]]]:
    """Return the sentences of SemEval-2014 task 4, and each one's aspects with their polarities."""
    sentences = ElementTree.parse(fetch("coded/restaurants.xml")).findall("sentence")
    aspects = [
        {
            aspect.attrib["category"]: aspect.attrib["polarity"]
            for aspect in sentence.iter("aspectCategory")
            if aspect.attrib["category"] != "anecdotes/miscellaneous"
        }
        for sentence in sentences
    ]
    return [sentence.findtext("text", "") for sentence in sentences], aspects


def load_restaurants() -> Catalogue:
    """Return sentences of restaurant reviews, coded for food, service, price and ambience."""
    texts, aspects = restaurant_aspects()
    return _coded("Restaurant reviews", texts, label_table(aspects))


def load_bank() -> Catalogue:
    """Return the 10,003 training queries of BANKING77, with all 77 intents."""
    queries = pd.read_csv(fetch("banking77/train.csv"))
    intents = label_table([intent] for intent in queries["category"])
    return _coded("Bank queries", queries["text"].tolist(), intents)


def load_sib(language: str) -> Catalogue:
    """Return SIB-200's 701 sentences in one of `LANGUAGES`, or each in the next one if "Mixed"."""
    if language == "Mixed":
        tables = [_sib(code) for code in LANGUAGES.values()]
        turn = np.arange(len(tables[0])) % len(tables)
        table = pd.concat(one[turn == n] for n, one in enumerate(tables)).sort_index()
    else:
        table = _sib(LANGUAGES[language])
    topics = label_table([topic] for topic in table["category"])
    return _coded(f"SIB-200, {language}", table["text"].tolist(), topics)


def _sib(code: str) -> pd.DataFrame:
    return pd.read_csv(fetch(f"sib-200/{code}.tsv"), sep="\t")


def _coded(title: str, texts: list[str], codes: pd.DataFrame) -> Catalogue:
    names = [str(row + 1) for row in range(len(texts))]
    return Catalogue(title, "published", names, texts, labels={"Codes": codes})
