import numpy as np
import pytest
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

import dishes
from conceptree import InputError, InputWarning
from conceptree.features.queries.likeness import like, steer


def test_going_beyond_the_amount_earns_nothing():
    similarity = np.array([0.9, 0.8, 0.7, 0.1])
    change = np.array([-1.0, 1.0, 9.0, 50.0])
    assert steer(similarity, [(1, change)]).tolist() == [1, 2, 3, 0]
    assert steer(similarity, [(5, change)]).tolist() == [2, 3, 1, 0]
    assert steer(similarity, [(-1, change)]).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("options", [{}, {"more": "1", "amount": 0}])
def test_asking_nothing_gives_scikit_learns_neighbours(options):
    model = dishes.model()
    search = NearestNeighbors(n_neighbors=11, metric="cosine").fit(model.embedding_.astype(float))
    distances, rows = search.kneighbors(model.embedding_[[19]])
    table = model.like("dish 20", **options)
    assert (table["row"] - 1).tolist() == rows[0, 1:].tolist()
    assert table["similarity"].tolist() == pytest.approx(1 - distances[0, 1:], abs=1e-5)


def test_results_differ_as_asked_in_what_was_planted():
    shares = dishes.make_up()
    mixed = shares.index[(shares.marine > 0.3) & (shares.green > 0.3) & (shares.sweet < 0.1)]
    assert len(mixed) >= 3
    for anchor in mixed:
        table = dishes.model().like(f"#{anchor + 1}", more="honey toffee", less=["kale leek"])
        found = shares.loc[table["row"] - 1].mean()
        assert found.sweet > shares.sweet[anchor] + 0.15
        assert found.green < shares.green[anchor] - 0.15
        assert found.marine > 1.5 * shares.marine.mean()


def test_each_result_shows_how_it_differs():
    points = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
    model = dishes.by_hand(points, "abcd", {"1": "hot", "2": "wet"}, size=list("SMMS"))
    assert like(model, "a", more="wet", top=2).drop(columns="row").round(6).to_dict("list") == {
        "rank": [1, 2],
        "name": ["b", "c"],
        "similarity": [0, -1],
        "change in 2 wet": [2, 2],
        "more": ["wet", "wet"],
        "less": ["", "hot"],
    }
    assert like(model, "a", where={"size": "S"})["name"].tolist() == ["d"]


def test_more_than_the_most_draws_a_warning():
    model = dishes.model()
    highest = model.rank("1")["row"][0]
    with pytest.warns(InputWarning, match="10 of the first 10 do not have more"):
        model.like(f"#{highest}", more="1")


@pytest.mark.filterwarnings("error")
def test_a_full_listing_is_judged_by_its_top():
    model = dishes.by_hand(np.random.default_rng(0).normal(size=(200, 3)))
    anchor = np.argsort(model.scores_[:, 0])[150]
    assert len(like(model, str(anchor), more="1", top=None)) == 199


def test_a_row_without_text_is_neither_a_start_nor_a_result():
    model = dishes.by_hand([[1, 0], [1, 0.1], [0, 1]], "abc")
    model.rows_ = model._reader.whole(model.embedding_, sparse.csr_array([[1], [0], [1]]))
    assert like(model, "a")["name"].tolist() == ["c"]
    with pytest.raises(InputError, match='"b" has no text'):
        like(model, "b")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"amount": -1}, "0 or more"),
        ({"amount": float("nan")}, "0 or more"),
        ({"more": "1", "less": "1"}, "Both more and less"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        dishes.model().like("007", **options)
