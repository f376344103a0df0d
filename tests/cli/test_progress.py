"""Long work says how long it will take."""

import pytest

from conceptree.cli import output
from conceptree.progress import report


@pytest.mark.parametrize(("total", "said"), [(61, ["about 10 minutes more."]), (4, [])])
def test_the_estimate_comes_once_and_only_for_long_work(total, said, monkeypatch, capsys):
    with output.progress_bars():
        for done in range(4):
            monkeypatch.setattr(output.time, "monotonic", lambda now=10.0 * done: now)
            report("Encoding texts", done, total)
    lines = capsys.readouterr().err.strip().splitlines()
    assert lines == ["Encoding texts...", *(f"Encoding texts will take {end}" for end in said)]
