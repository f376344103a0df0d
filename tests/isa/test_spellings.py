import pytest

from conceptree.isa.tasks.spellings import spelling_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Non-linear_Systems", "nonlinear system"),
        ("Cafés & Bars", "cafe and bar"),
        ("behavioural science", "behavioral sciences"),
        ("palaeontology", "paleontology"),
        ("fertilisers", "fertilizer"),
        ("data centre", "Data Centers"),
        ("winter tyres", "winter tire"),
        ("U.S. history", "US history"),
    ],
)
def test_spellings_of_one_term_share_a_key(one, other):
    assert spelling_key(one) == spelling_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("C++", "C"), ("four", "for"), ("prise", "prize"), ("shoe", "she"), ("USB 1.1", "USB 11")],
)
def test_other_terms_do_not(one, other):
    assert spelling_key(one) != spelling_key(other)
