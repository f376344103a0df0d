import pytest

from conceptree import InputError
from experiments.datasets.banking import load_banking
from experiments.datasets.debian import load_debian

PACKAGES = """Package: chess
Description-md5: 1
Tag: a,
 b
Section: games

Package: chess-data
Source: chess (1.0)
Description-md5: 2
Section: games

Package: sums
Description-md5: 3
Section: math
"""
GERMAN = """Package: chess
Description-md5: 1
Description-de: Schach
 Ein Spiel für zwei.
 .
 Mehr.

Package: chess-data
Description-md5: 2
Description-de: Daten

Package: sums
Description-md5: an older description
Description-de: Summen
"""


def test_a_source_package_gives_the_first_paragraph_of_one_current_translation(tmp_path):
    (tmp_path / "Packages").write_text(PACKAGES, "utf-8")
    (tmp_path / "Translation-de").write_text(GERMAN, "utf-8")
    data = load_debian(tmp_path, "de", 10)
    assert (data.names, data.texts) == (["chess"], ["Schach\n Ein Spiel für zwei."])
    assert data.labels["Section"].to_dict("list") == {"games": [True]}
    with pytest.raises(InputError, match="Translation-fr: no such file"):
        load_debian(tmp_path, "fr", 10)


@pytest.mark.data
def test_the_banks_queries():
    bank = load_banking()
    intents = bank.labels["Intent"]
    assert intents.shape == (10_003, 30) == (len(bank.texts), 30)
    assert intents.sum(axis=1).max() == 1
    assert intents.sum().idxmax() == "card_payment_fee_charged"
