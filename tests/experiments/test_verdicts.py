import numpy as np
import pytest
from scipy import stats

from experiments.verdicts import at_least, gap


def test_one_task_has_students_interval():
    found, known = gap([0.02, 0.05, 0.03]), stats.ttest_1samp([0.02, 0.05, 0.03], 0)
    assert found[1:] == pytest.approx(known.confidence_interval())


def test_tasks_and_seeds_add_their_errors_as_in_welchs_test():
    tasks, seeds = np.array([0.1, 0.0, 0.04, 0.3]), np.array([-0.03, 0.01, 0.02])
    known = stats.ttest_ind(tasks, seeds, equal_var=False).confidence_interval()
    assert gap(tasks[:, None] + seeds)[1:] == pytest.approx(known)


@pytest.mark.parametrize(
    ("differences", "verdict"),
    [
        ([0.10, 0.11, 0.12], "holds"),
        ([-0.10, -0.11, -0.12], "does not hold"),
        ([0.01, 0.11, 0.21], "not shown"),
        ([0.9], "not shown"),
    ],
)
def test_a_verdict_needs_the_whole_interval(differences, verdict):
    assert gap(differences).verdict == verdict


def test_a_claim_about_several_gaps():
    gaps = [gap([1, 1, 1]), gap([-1, 0, 1]), gap([-1, -1, -1])]
    assert [at_least(n, gaps) for n in (1, 2, 3)] == ["holds", "not shown", "does not hold"]
