import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

TAXONOMY = {
    "animal": ["bird", "fish", "mammal"],
    "bird": ["swan", "goose", "sparrow", "eagle", "Sea Gull"],
    "fish": ["salmon", "trout", "cod", "herring"],
    "mammal": ["dog", "horse", "lion", "rabbit"],
}


@pytest.fixture
def taxonomy(tmp_path):
    lines = [f"{child};{parent}" for parent, children in TAXONOMY.items() for child in children]
    (tmp_path / "animals.csv").write_text("\n".join(["child;parent", *lines]))
    return tmp_path / "animals.csv"


@pytest.fixture
def vectors(tmp_path):
    """A GloVe file of the packaged model's vectors for the taxonomy, cut to 20 dimensions."""
    from conceptree.isa import IsA

    words = ["animal", *" ".join(map(" ".join, TAXONOMY.values())).lower().split()]
    rows = IsA.pretrained().vectors_.embed(words).vectors[:, :20]
    lines = [" ".join([word, *map(str, row)]) for word, row in zip(words, rows, strict=True)]
    (tmp_path / "glove.txt").write_text("\n".join(lines))
    return tmp_path / "glove.txt"


def listing(cli, *arguments):
    code, out, err = cli("isa", *arguments, "--format", "json")
    assert code == 0, err
    return json.loads(out), err


def test_score_prints_the_documented_fields(cli):
    (row,), err = listing(cli, "score", "Swans", "bird")
    assert list(row) == ["hyponym", "hypernym", "probability", "grade", "known", "basis", "why"]
    assert (row["hyponym"], row["probability"] > 0.5, row["known"], err) == (
        "Swans",
        True,
        True,
        "",
    )


@pytest.mark.parametrize("arguments", [["score", "swan", "bird"], ["parents", "dinghy"]])
def test_a_first_answer_needs_no_heavy_import_and_no_cache(tmp_path, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "conceptree", "isa", *arguments]
    environment = os.environ | {"CONCEPTREE_CACHE": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "sklearn", "pandas", "onnxruntime", "pooch"}
    # Among a term's many neighbours, one may be an unknown plural.
    assert "simplemma" not in imported or "parents" in arguments
    assert not list(tmp_path.iterdir())


def test_pairs_keep_their_order_and_text_stays_text(cli, tmp_path):
    (tmp_path / "pairs").write_text("swan,bird\n=zzqx(A1),bird\nqzxv,bird\nswan,bird")
    _, out, err = cli("isa", "score", "--pairs", tmp_path / "pairs", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [row["hyponym"] for row in rows] == ["swan", "'=zzqx(A1)", "qzxv", "swan"]
    assert (rows[2]["probability"], rows[2]["known"]) == ("", "false")
    assert err.count("\n") == 1
    assert "--vectors en_core_web_lg" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "swan"], "either two terms"),
        (["score", "", "bird"], "empty"),
        (["score", "--pairs", "absent.csv"], "absent.csv: no such file"),
        (["score", "a", "b", "--model", __file__], "not a conceptree model"),
        (["score", "a", "b", "--vectors", "absent.bin"], "absent.bin: no such file"),
        (["parents"], "either terms"),
        (["parents", " "], "empty"),
        (["check", "absent.csv"], "absent.csv: no such file"),
        (["train", "-o", "absent/model"], "absent/model"),
    ],
)
def test_a_refusal_is_one_line(cli, arguments, message):
    code, out, err = cli("isa", *arguments)
    assert (code, out, err.count("\n")) == (1, "", 1), err
    assert message in err


@pytest.mark.parametrize("method", ["paper", "refined"])
def test_a_model_trains_on_a_users_vectors_and_takes_no_others(cli, taxonomy, vectors, method):
    pytest.importorskip("torch", reason="install the train extra")
    model = taxonomy.with_name("model")
    options = ["--method", method, "--vectors", vectors, "--steps", 30]
    code, out, _ = cli("isa", "train", taxonomy, "-o", model, *options)
    assert (code, "average precision" in out) == (0, True)
    (forward,), (backward,) = (
        listing(cli, "score", *pair, "--model", model)[0]
        for pair in (("swan", "animal"), ("animal", "swan"))
    )
    assert forward["grade"] > backward["grade"]
    vectors.write_text("swan 1 2\nbird 3 4")
    code, _, err = cli("isa", "score", "swan", "bird", "--model", model)
    assert (code, "other vectors" in err) == (1, True)


def test_a_failed_training_leaves_the_old_model(cli, tmp_path):
    pytest.importorskip("torch", reason="install the train extra")
    (tmp_path / "loop").write_text("cat,dog\ndog,cat")
    old = (Path(__file__).parents[1] / "isa" / "files" / "refined-1.ctree").read_bytes()
    (tmp_path / "model").write_bytes(old)
    code, _, err = cli("isa", "train", tmp_path / "loop", "-o", tmp_path / "model")
    assert (code, (tmp_path / "model").read_bytes()) == (1, old)
    assert "cat -> dog -> cat" in err


def test_parents_come_from_the_users_taxonomy(cli, taxonomy):
    rows, _ = listing(cli, "parents", "heron", "tuna", "--taxonomy", taxonomy, "--top", 2)
    assert [(row["term"], row["rank"]) for row in rows[:3]] == [
        ("heron", 1),
        ("heron", 2),
        ("tuna", 1),
    ]
    assert (rows[0]["parent"], rows[2]["parent"]) == ("bird", "fish")


def test_score_answers_from_the_users_taxonomy(cli, taxonomy):
    (row,), _ = listing(cli, "score", "sea gulls", "animal", "--taxonomy", taxonomy)
    assert (row["basis"], row["why"]) == ("listed", "sea gulls > bird > animal")


def test_a_model_with_no_taxonomy_ranks_alone(cli):
    model = Path(__file__).parents[1] / "isa" / "files" / "refined-1.ctree"
    rows, err = listing(cli, "parents", "u31", "--model", model)
    assert ("the model ranks alone" in err, rows[0]["parent"]) == (True, "kindu")


@pytest.mark.encoder
def test_an_encoder_finds_neighbours_for_a_word_that_the_model_lacks(cli, taxonomy):
    encoder = "sentence-transformers/all-MiniLM-L6-v2"
    rows, _ = listing(cli, "parents", "salmonoids", "--taxonomy", taxonomy, "--vectors", encoder)
    assert (rows[0]["parent"], rows[0]["neighbours"][0]) == ("fish", "salmon")
    assert rows[0]["score"] > 0.3


def test_check_lists_only_doubtful_links_unless_asked(cli, taxonomy):
    taxonomy.write_text(taxonomy.read_text() + "\npigeon;fish")
    (row,), err = listing(cli, "check", taxonomy)
    assert (row["hyponym"], row["reason"], row["better_parent"]) == ("pigeon", "unrelated", "bird")
    assert "In 17 links: 0 certain fault(s) and 1 likely mistake(s)." in err
    assert len(listing(cli, "check", taxonomy, "--all")[0]) == 17
