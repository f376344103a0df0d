from types import SimpleNamespace

import numpy as np
import pytest

from experiments.sato.pictures import query_points


def test_a_word_in_both_lists_is_one_positive_point():
    vectors = {"oak": [1.0, 0.0], "tree": [3.0, 4.0], "lake": [0.0, 2.0]}
    model = SimpleNamespace(
        embed=lambda words: np.array([vectors[word] for word in np.atleast_1d(words)])
    )
    points = query_points({"flat": model}, "oak", ["tree"], ["lake", "tree"])
    assert points["word"].tolist() == ["tree", "lake"]
    assert points["is_positive"].tolist() == [True, False]
    assert points["distance"].tolist() == pytest.approx([0.4, 1.0])
