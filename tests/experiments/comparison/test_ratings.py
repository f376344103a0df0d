import pandas as pd
import pytest

from experiments.comparison import ratings
from experiments.comparison.ours import OURS

NAMES = pd.DataFrame(
    [(OURS, "", str(i), f"Root {i}") for i in range(1, 21)]
    + [(OURS, "", f"1.{i}", f"child {i}") for i in range(180)]
    + [("NMF", "100", str(i), name) for i, name in enumerate(["root 1", "a", "b", "c"])]
    + [("S3", "50", "1", "not sampled")],
    columns=["method", "setting", "id", "name"],
).assign(domain="Dishes")


def test_the_sheet_is_shuffled_by_its_seed_and_hides_the_source():
    sheet = ratings.sheet(ratings.draw(NAMES))
    assert list(sheet) == ["domain", "name"]
    assert len(sheet) == sheet["name"].nunique() == 20 + 60 + 3
    assert sheet["name"].str.islower().all()
    roots = sheet.index[sheet["name"].str.startswith("root")]
    assert roots.max() - roots.min() > 60
    assert sheet.equals(ratings.sheet(ratings.draw(NAMES[::-1])))
    assert not sheet.equals(ratings.sheet(ratings.draw(NAMES, seed=1)))


def test_a_sampled_name_stands_for_the_others_and_an_unrated_one_is_not_clear():
    sample = ratings.draw(NAMES)
    sheet = ratings.sheet(sample).query("name != 'c'")
    rated = sheet.assign(clear=(~sheet["name"].str.startswith("child")).astype(int))
    found = ratings.clear_names(sample, rated).loc["Dishes"]
    assert found.loc[OURS, ""].tolist() == pytest.approx([20 / 200, 1, 80, 0])
    assert found.loc["NMF", "100"].dropna().tolist() == [3 / 4, 3, 1]
