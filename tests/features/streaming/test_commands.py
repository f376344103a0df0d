"""Tags and scores do not depend on how a file is cut, or on where the work is done."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tickets
from conceptree import load, write_tags
from conceptree.features.streaming.answering import Job
from conceptree.features.streaming.workers import spread
from conceptree.io import limits

NEW = ("m.ctree", "t.csv", "--text", "message")


@pytest.mark.parametrize("command", ["tag", "scores"])
def test_the_size_of_a_chunk_changes_no_byte(run, command):
    tickets.table().assign(name=["a", ""] * 100 + ["b"] * 1000).to_csv("t.csv", index=False)
    assert run(command, *NEW, "-o", "a.csv")[0] == 0
    for size in (37, 309):
        assert run(command, *NEW, "-o", "b.csv", "--chunk-size", size)[0] == 0
        assert Path("b.csv").read_bytes() == Path("a.csv").read_bytes()
    for _ in range(2):  # It knows its own file again.
        assert run(command, *NEW, "-o", "a.parquet")[0] == 0
    written, out = pd.read_parquet("a.parquet"), run(command, *NEW, "--format", "json")[1]
    pd.testing.assert_frame_equal(pd.DataFrame(json.loads(out)), written, check_dtype=False)
    assert len(run(command, *NEW)[1].splitlines()) == 1201


def test_chunks_hold_the_members_and_scores_of_the_fitted_rows(run):
    model, options = load("m.ctree"), {"text": "message", "chunk_size": 100}
    scores = pd.concat(model.score_chunks("t.csv", **options))
    assert (scores.drop(columns="name").to_numpy() == model.scores_).all()
    tags, ids = pd.concat(model.tag_chunks("t.csv", **options)), model.get_feature_names_out()
    assert tags["row"].tolist() == list(range(1, 1201))
    assert tags["features"].tolist() == ["; ".join(ids[row]) for row in model.members()]


def test_empty_rows_draw_one_warning(run):
    tickets.table().assign(message=[""] * 700 + ["refund"] * 500).to_csv("t.csv", index=False)
    with pytest.warns(UserWarning, match="700 of 1,200 rows") as caught:
        list(load("m.ctree").tag_chunks("t.csv", text="message"))
    assert len(caught) == 1


def test_a_late_fault_leaves_the_old_file(run):
    run("tag", *NEW, "-o", "out.csv")
    old = Path("out.csv").read_bytes()
    Path("t.csv").write_text(tickets.table().to_json(lines=True, orient="records")[:-5])
    code, _, err = run("tag", *NEW, "-o", "out.csv")
    assert code == 1 and "line 1200" in err
    assert Path("out.csv").read_bytes() == old and len(list(Path().iterdir())) == 3


def test_scores_replace_no_table_of_the_user(run):
    Path("sales.csv").write_text("name,1,2\nAnn,3,4\n")
    assert "this file exists" in run("scores", *NEW, "-o", "sales.csv")[2]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_leaves_no_half_file(ending, tmp_path):
    script = f"""
import os, pandas, conceptree
def parts():
    yield pandas.DataFrame({{"main_name": ["a"] * 9999}})
    os.kill(os.getpid(), {int(ending)})
conceptree.write_tags(parts(), "out.csv")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode
    left = [path.suffix for path in tmp_path.iterdir()]
    assert left == ([".part"] if ending == signal.SIGKILL else [])


def test_fit_shows_the_way_to_a_sample_and_tag_does_the_rest(run, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "rows", 1000)
    code, _, err = run("fit", "t.csv", "-o", "s.ctree")
    assert code == 1 and "1,000 rows" in err and "--sample" in err
    code, _, err = run("fit", "t.csv", "-o", "s.ctree", "--sample", 600, "--name", "ticket")
    assert code == 0 and "600 of 1,200 rows" in err and "features tag s.ctree t.csv" in err
    assert "of 1,200 rows have a feature" in run("tag", "s.ctree", "t.csv", "-o", "all.csv")[2]
    texts = tickets.table().set_index("ticket").message
    found = load("s.ctree").find("1")
    assert len(found) and (found.text.str[:20] == texts[found.name].str[:20].to_numpy()).all()


def test_own_embeddings_follow_their_rows(run):
    np.save("e.npy", vectors := tickets.model().embedding_)
    assert run("fit", "t.csv", "-o", "e.ctree", "--sample", 600, "--embeddings", "e.npy")[0] == 0
    assert run("scores", "e.ctree", "t.csv", "--embeddings", "e.npy", "-o", "s.parquet")[0] == 0
    model, scores = load("e.ctree"), pd.read_parquet("s.parquet").set_index("name")
    assert (scores.loc[model.names_].to_numpy() == model.scores_).all()
    for n in (400, 1201):
        np.save("e.npy", np.resize(vectors, (n, vectors.shape[1])))
        err = run("scores", "e.ctree", "t.csv", "--embeddings", "e.npy", "-o", "s.parquet")[2]
        assert f"{n:,} rows of embeddings for 1,200" in err


def test_local_processes_give_the_same_file(run):
    run("tag", *NEW, "-o", "a.csv")
    assert run("tag", *NEW, "-o", "b.csv", "--jobs", 2, "--chunk-size", 99)[0] == 0
    assert Path("b.csv").read_bytes() == Path("a.csv").read_bytes()
    assert "cannot be 0" in run("tag", *NEW, "--jobs", 0)[2]
    assert "not both" in run("tag", *NEW, "--jobs", 2, "--scheduler", "unused")[2]


def test_workers_are_only_a_few_chunks_ahead():
    tasks = ((number, (-number,)) for number in range(1000))
    results = spread(abs, tasks, 2, None)
    assert [next(results) for _ in range(3)] == [(0, 0), (1, 1), (2, 2)]
    assert next(tasks)[0] < 10
    results.close()


def test_a_cluster_gives_the_same_file_though_a_worker_is_killed(run, monkeypatch):
    distributed = pytest.importorskip("distributed")
    run("tag", *NEW, "-o", "a.csv")
    sent = []
    monkeypatch.setattr(Job, "__getstate__", lambda job: sent.append(1) or vars(job), raising=False)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        address = cluster.scheduler_address
        assert run("tag", *NEW, "-o", "b.csv", "--scheduler", address, "--chunk-size", 99)[0] == 0
        assert len(sent) == 1
        with distributed.Client(cluster) as client:
            done = client.run(lambda dask_worker: dask_worker.state.executed_count)
            victim = min(client.run(os.getpid).values())
        assert len(done) == 2 and min(done.values()) > 0

        def parts():
            options = {"text": "message", "chunk_size": 50, "scheduler": address}
            for place, part in enumerate(load("m.ctree").tag_chunks("t.csv", **options)):
                if place == 5:
                    os.kill(victim, signal.SIGKILL)
                yield part

        write_tags(parts(), "c.csv")
        cluster.scale(0)
        cluster.sync(cluster._correct_state)
        assert "no workers" in run("tag", *NEW, "--scheduler", address)[2]
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes() == Path("c.csv").read_bytes()
    monkeypatch.setattr("conceptree.features.streaming.workers._CONNECT_SECONDS", 0.2)
    assert "No Dask scheduler answers" in run("tag", *NEW, "--scheduler", address)[2]


def test_queries_load_only_what_they_need(run):
    assert run("fit", "t.csv", "-o", "m.ctree", "--name", "ticket")[0] == 0
    script = """
import sys
from conceptree.cli.app import main
for command in ("tree", "rank 1", "rank fillerba", "like T0007", "profile T0007", "find 1"):
    name, *rest = command.split()
    try:
        main(["features", name, "m.ctree", *rest])
    except SystemExit as stop:
        assert not stop.code, command
print(*sys.modules)
"""
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(out.stdout.splitlines()[-1].split())
    slow = {"sklearn", "matplotlib", "scipy.stats", "simplemma", "dask"}
    assert "pandas" in loaded and not loaded & slow
