"""The figures here are those that the data's own documentation gives."""

import pytest

from conceptree.datasets.builtin import load_builtin
from experiments.datasets import wikipedia
from experiments.datasets.bands import load_bands
from experiments.datasets.buildings import load_buildings
from experiments.datasets.companies import load_companies
from experiments.datasets.movies import load_movies


def test_a_page_is_cut_at_its_first_category():
    page = "A singer.\nCategory:Welsh singersCategory:Living people\nMore"
    assert wikipedia.body(page) == "A singer.\n"
    assert wikipedia.categories(page) == ["Welsh singers", "Living people"]


@pytest.mark.data
def test_no_category_is_left_in_a_text():
    bands, pages = load_bands(), wikipedia.music_pages()
    assert len(bands.names) == 1500
    assert all("Category:" in pages[name] for name in bands.names)
    assert not any(
        "Category:" in text for text in [*bands.texts, *wikipedia.pages_a_to_c().values()]
    )
    assert "stand-in" in bands.status


@pytest.mark.data
def test_buildings():
    buildings = load_buildings()
    assert buildings.counts.shape == (3721, len(buildings.vocabulary))
    assert [table.shape for table in buildings.labels.values()] == [(3420, 2), (1969, 2)]
    assert "stand-in" not in buildings.status


@pytest.mark.data
def test_movies_carry_their_own_labels():
    movies = load_movies()
    row = next(row for row, name in enumerate(movies.names) if name.startswith("The Matrix"))
    assert movies.labels["Genres"].loc[row, ["Action", "Musical"]].tolist() == [True, False]
    assert "keanu" in movies.texts[row].lower()
    assert "stand-in" in movies.status


@pytest.mark.data
def test_companies():
    companies = load_companies()
    assert len(set(companies.texts)) == 5706
    assert not any("Ã©" in text for text in companies.texts)


def test_the_built_in_data_is_prose():
    builtin = load_builtin()
    assert len(builtin.names) == len(set(builtin.names)) > 2000
    assert "Fourier" in builtin.texts[builtin.names.index("numpy.fft.fft")]
    assert not any(">>>" in text for text in builtin.texts)
