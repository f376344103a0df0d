import numpy as np
import pandas as pd
import pytest

from conceptree import InputError
from conceptree.features.queries.conditions import meeting

TABLE = pd.DataFrame(
    {
        "Region": ["North", "south", "", "north, west", "West"],
        "age": ["9", "18", "34.0", "", "1,200"],
        "band": ["<18", "18..34", ">65", "<18", ">65"],
        "date": ["31/03/2024 23:30", "01/04/2024", "15/01/2023", "", "02/03/2024"],
        "created": ["45382", "45383", "44941", "", "45353"],
        "Waited >1h": ["yes", "no", "no", "yes", "no"],
    }
)


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("region=north", [1, 4]),
        ("region != north", [2, 3, 5]),
        (["region!=north", "region!="], [2, 5]),
        (["region=south", "Region=west", "age>9"], [2, 5]),
        ("age>=18", [2, 3, 5]),
        ("age=10..34", [2, 3]),
        ("age=..9", [1]),
        (["age=0..9", "age=1000.."], [1, 5]),
        ("age!=10..34", [1, 4, 5]),
        ("band=<18", [1, 4]),
        ("band=18..34", [2]),
        ("date<=2024-03", [1, 3, 5]),
        ("date>2024-03-31", [2]),
        ("date=2024-03", [1, 5]),
        ("date=2023..2024-03-02", [3, 5]),
        ("created>=2024", [1, 2, 5]),
        ("date=01/04/2024", [2]),
        ("Waited >1h=yes", [1, 4]),
        ({"band": [">65", "<18"], "age": 34}, [3]),
    ],
)
def test_conditions(where, rows):
    assert (np.flatnonzero(meeting(TABLE, where)) + 1).tolist() == rows


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("region", "no such sign"),
        ("town>3", 'no column "town"'),
        ("region!=nort", 'Nearest: "[Nn]orth"'),
        ("region>m", "neither numbers nor dates"),
        ("age>old", "Write a number"),
        ("date>03/04/2024", "Write 2024-03-31"),
        ("date>2024-13", "Write 2024-03-31"),
        ("age=40..20", "No row meets"),
    ],
)
def test_refusals(where, message):
    with pytest.raises(InputError, match=message):
        meeting(TABLE, where)
