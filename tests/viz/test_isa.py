import pandas as pd

from conceptree.viz import isa


def texts(figure):
    return [text.get_text().strip() for text in figure.axes[0].texts]


def test_a_new_term_is_drawn_under_its_parent_unless_it_has_a_note():
    links = [("bird", "animal"), ("swan", "bird"), ("hen", "bird")]
    rows = [("heron", 1, "bird", 0.9, ""), ("sofa", 1, "animal", 0.5, "no parent fits")]
    placed = pd.DataFrame(rows, columns=["term", "rank", "parent", "score", "note"])
    drawn = texts(isa.placements(links, placed))
    assert drawn == ["animal", "", "bird", "swan, hen", "heron", "new, score 0.90"]


def test_the_grid_keeps_the_order_of_its_pairs():
    rows = [("swan", "tree", 0.1), ("swan", "bird", 0.9), ("oak", "tree", 0.8), ("oak", "bird", 0)]
    figure = isa.kinds(pd.DataFrame(rows, columns=["hyponym", "hypernym", "probability"]))
    assert texts(figure) == ["0.10", "0.90", "0.80", "0.00"]
