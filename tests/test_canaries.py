import pytest

from experiments import canaries
from experiments.results import ResultChangedError, Results, compare
from runner import runs

CANARIES = [run for run in runs.read_runs() if run.is_canary]


@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
@pytest.mark.parametrize("run", CANARIES, ids=lambda run: run.name)
def test_a_method_moves_only_with_its_revision(run):
    [method] = run.methods
    if method.startswith("isa"):
        pytest.importorskip("torch", reason="install the train extra")
    if runs.is_revised(run):
        pytest.skip(f"the revision has been raised: make reproduce RUN={run.name}")
    committed = Results(runs.ROOT / "data" / "results").read(run.name)
    try:
        compare({"outputs": canaries.outputs(method)}, committed, {"outputs": canaries.TOLERANCE})
    except ResultChangedError as error:
        pytest.fail(
            f"{method} has moved. If it should, raise it in notebooks/revisions.yml. {error}"
        )


def test_every_method_has_a_canary():
    used = {method for run in runs.read_runs() for method in run.methods}
    assert used == {method for run in CANARIES for method in run.methods}
