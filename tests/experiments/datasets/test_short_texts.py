import pytest

from experiments.datasets import coded
from experiments.datasets.banking import load_banking


@pytest.mark.data
def test_the_banks_queries():
    bank = load_banking()
    intents = bank.labels["Intent"]
    assert intents.shape == (10_003, 30) == (len(bank.texts), 30)
    assert intents.sum(axis=1).max() == 1
    assert intents.sum().idxmax() == "card_payment_fee_charged"


@pytest.mark.data
def test_the_coded_texts_have_their_published_sizes():
    assert len(coded.load_patients().texts) == 7394
    restaurants = coded.load_restaurants().labels["Codes"]
    assert (len(restaurants), restaurants["food"].sum()) == (3041, 1232)
    mixed, thai = coded.load_sib("Mixed"), coded.load_sib("Thai")
    assert mixed.labels["Codes"].equals(thai.labels["Codes"])
    assert len(set(mixed.texts) & set(thai.texts)) == 701 // 8
