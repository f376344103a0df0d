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


def test_a_step_that_is_done_for_each_chunk_is_timed_for_each(monkeypatch, capsys):
    with output.progress_bars():
        for chunk in range(4):  # A file of 20 chunks, each of which takes a minute.
            monkeypatch.setattr(output.time, "monotonic", lambda now=60.0 * chunk: now)
            report("Going through the file", chunk + 1, 20)
            for done in range(21):
                report("Reading texts", done, 20)
    estimates = [line for line in capsys.readouterr().err.splitlines() if "will take" in line]
    assert estimates == ["Going through the file will take about 18 minutes more."]
