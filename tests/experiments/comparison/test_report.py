import numpy as np
import pandas as pd
import pytest

from experiments.comparison import report
from experiments.comparison.measure import REFERENCE


def test_a_ratio_is_capped_task_by_task_after_the_mean_over_seeds():
    rows = [
        ("ours", "a", 0.2, 0.1),
        ("ours", "a", 0.4, 0.2),
        ("ours", "b", 0.9, 0.9),
        (REFERENCE, "a", 0.6, np.nan),
        (REFERENCE, "b", 0.6, np.nan),
    ]
    f1 = pd.DataFrame(rows, columns=["method", "task", "f1", "members' f1"])
    found = report.f1_figures(f1.assign(domain="Dishes", setting="")).loc["Dishes", "ours", ""]
    assert found.to_dict() == pytest.approx({"F1": 0.6, "ratio": 0.75, "F1 kept": 0.75})


def test_equal_bests_are_bold_but_no_count_and_not_the_reference():
    table = pd.DataFrame(
        {"features": [1200, 30, 5, np.nan], "F1": [0.501, 0.499, 0.3, 0.9]},
        index=["a", "b", "c", REFERENCE],
    )
    assert report.as_text(table).to_dict("list") == {
        "features": ["1,200", "30", "5", "–"],
        "F1": ["**0.50**", "**0.50**", "0.30", "0.90"],
    }
