import gzip
import json
import os

import msgpack
import numpy as np
import pytest

from conceptree.errors import InputError
from conceptree.io.writing import overwriting
from conceptree.isa.vectors import FastText, WordTable, open_vectors, train_fasttext
from conceptree.isa.vectors.compact import Compact
from conceptree.isa.vectors.spacy import string_key
from conceptree.isa.vectors.subwords import MAGIC

WORDS = ["swan", "café", "new\u00a0york", "007", "bird"]
MATRIX = np.random.default_rng(0).normal(size=(5, 6)).astype(np.float32)


@pytest.fixture(params=["vec", "glove", "word2vec", "vec.gz", "word2vec.gz"])
def written(request, tmp_path):
    """A file from gensim's writer, with a name that tells nothing."""
    keyed = pytest.importorskip("gensim.models", reason="install gensim").KeyedVectors(6)
    keyed.add_vectors(WORDS, MATRIX)
    kind, path = request.param, tmp_path / "vectors"
    keyed.save_word2vec_format(path, binary="word2vec" in kind, write_header=kind != "glove")
    if kind.endswith("gz"):
        path.write_bytes(gzip.compress(path.read_bytes()))
    return path


def test_formats_are_told_apart_by_content(written):
    table = open_vectors(written)
    assert table.words == WORDS
    assert np.array_equal(table.matrix, MATRIX)
    assert table.fingerprint == WordTable(WORDS, MATRIX).fingerprint


def test_half_a_file_is_refused_by_name(written):
    written.write_bytes(written.read_bytes()[: written.stat().st_size // 2])
    with pytest.raises(InputError, match=r"vectors: .*cut short"):
        open_vectors(written)


@pytest.mark.parametrize(
    "content",
    [
        b"2 2\nswan 1 2 \nnew york 3 4 \n",
        b"\xef\xbb\xbf2 2\r\nswan 1 2\r\nnew york 3 4\r\n\r\n",
        b"swan\t1\t2\nnew york\t3.0\t4e0",
    ],
)
def test_untidy_text_loads(tmp_path, content):
    (tmp_path / "v").write_bytes(content)
    table = open_vectors(tmp_path / "v")
    assert (table.words, table.matrix.tolist()) == (["swan", "new york"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not word vectors"),
        (b"swan,bird\ngoose,bird\n", "not word vectors"),
        (b"a 1 2\nb 1\nc 1 2\n", "line 2 is not a word and 2 numbers"),
        (b"a 1 2\rb 3 4\r", "carriage return"),
        (b"a 1 2\nb nan 2\n", '"b" is not finite'),
        (b"3 2\nswan 1.000 2.000\nbird 1.000 2.000\n", "promises 3 words and there are 2"),
    ],
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(InputError, match=message):
        open_vectors(tmp_path / "v")


def test_a_mistyped_path_is_not_taken_for_a_download():
    with pytest.raises(InputError, match="no such file"):
        open_vectors("models/vectors.bin")


def test_a_phrase_is_the_mean_of_its_words_moved_towards_its_head():
    table = WordTable(["sea", "Bird", "nothing"], [[4, 0], [0, 4], [0, 0]])
    embedded = table.embed(["sea bird", "sea-bird", "odd bird", "odd", "nothing"])
    assert embedded.vectors.tolist() == [[2, 2], [2, 2], [0, 4], [0, 0], [0, 0]]
    assert embedded.known.tolist() == [True, True, False, False, False]
    assert table.embed(["sea bird"], head_weight=0.5).vectors.tolist() == [[1, 3]]


def test_a_name_does_not_hide_the_common_word():
    assert WordTable(["Turkey", "turkey"], np.eye(2)).embed(["turkey"]).vectors.tolist() == [[0, 1]]


def test_keys_are_those_in_spacys_documentation():
    assert string_key("coffee") == 3197928453018144401
    assert string_key("apple") == 8566208034543834098


def test_a_spacy_folder_loads_and_half_of_one_does_not(tmp_path):
    (vocab := tmp_path / "pipeline-1.0" / "vocab").mkdir(parents=True)
    with (vocab / "vectors").open("wb") as file:
        np.save(file, MATRIX)
    (vocab / "key2row").write_bytes(msgpack.packb({string_key("swan"): 3}))
    (vocab / "strings.json").write_text(json.dumps(["swan", "other"]))
    assert np.array_equal(open_vectors(tmp_path).embed(["swan"]).vectors, MATRIX[[3]])
    (vocab / "vectors").write_bytes((vocab / "vectors").read_bytes()[:-40])
    with pytest.raises(InputError, match="cut short"):
        open_vectors(tmp_path)


@pytest.mark.vectors
def test_spacys_real_vectors_have_words_of_every_length():
    vectors = open_vectors(os.environ["CONCEPTREE_VECTORS"])
    swan, goose, tractor = vectors.embed(["swan", "goose", "tractor"]).vectors
    assert swan @ goose > 2 * swan @ tractor
    assert vectors.embed(["a", "elephant", "internationalization", "café"]).known.all()


def test_compression_keeps_vectors_close_and_reads_compounds():
    words = ["quad", "copter", *map(str, range(998))]
    table = WordTable(words, np.random.default_rng(0).normal(size=(1000, 6)))
    compact = Compact.of(table, words)
    assert np.mean((compact.embed(words).vectors - table.matrix) ** 2) < 0.05
    embedded = compact.embed(["quadcopter", "quadzzzz"])
    assert (embedded.found.tolist(), embedded.known.tolist()) == ([True, False], [False, False])


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    rng = np.random.default_rng(0)
    topics = [["swan", "goose", "heron", "bird"], ["truck", "wagon", "lorry", "vehicle"]]
    path = tmp_path_factory.mktemp("fasttext") / "text"
    path.write_text("\n".join(" ".join(rng.choice(topics[i % 2], 12)) for i in range(400)))
    return path


@pytest.fixture(scope="module")
def model_files(text):
    """A trained model as .bin, and a classifier as .ftz: only those can be quantised."""
    import fasttext

    train_fasttext(text, text.with_name("bin"), dim=8, bucket=500, t=1, epoch=3)
    labelled = text.with_name("labelled")
    labelled.write_text("\n".join(f"__label__a {line}" for line in text.read_text().split("\n")))
    options = {"dim": 8, "bucket": 500, "minn": 3, "maxn": 5, "thread": 12, "verbose": 0}
    classifier = fasttext.train_supervised(str(labelled), **options)
    classifier.quantize(qnorm=True, cutoff=400)
    classifier.save_model(str(text.with_name("ftz")))
    return {kind: text.with_name(kind) for kind in ("bin", "ftz")}


@pytest.mark.fasttext
@pytest.mark.parametrize("kind", ["bin", "ftz"])
def test_subwords_give_an_unknown_word_fasttexts_own_vector(model_files, kind):
    import fasttext

    embedded = open_vectors(model_files[kind]).embed(["swan", "swanling"])
    reference = fasttext.load_model(str(model_files[kind]))
    assert np.array_equal(embedded.vectors, [reference["swan"], reference["swanling"]])
    assert (embedded.found.tolist(), embedded.known.tolist()) == ([True, True], [True, False])


@pytest.mark.fasttext
@pytest.mark.parametrize("kind", ["bin", "ftz"])
def test_a_fasttext_model_that_is_cut_anywhere_is_refused(model_files, kind, tmp_path):
    whole = model_files[kind].read_bytes()
    for size in [*range(4, 300, 7), len(whole) // 2, len(whole) - 1]:
        (tmp_path / "cut").write_bytes(whole[:size])
        with pytest.raises(InputError, match=r"cut: .*cut short"):
            open_vectors(tmp_path / "cut")


@pytest.mark.fasttext
def test_training_learns_the_texts_topics(model_files):
    swan, goose, truck = FastText(model_files["bin"]).embed(["swan", "goose", "truck"]).vectors
    assert np.linalg.norm(swan - goose) < np.linalg.norm(swan - truck) / 2


@pytest.mark.fasttext
def test_training_starts_from_the_given_vectors(text, tmp_path):
    start = WordTable(["swan", "absent"], np.arange(20).reshape(2, 10))
    model = train_fasttext(text, tmp_path / "m", start=start, lr=1e-9, maxn=0, epoch=1)
    assert model.embed(["swan"]).vectors[0] == pytest.approx(np.arange(10), abs=1e-3)
    assert model.embed(["truck"]).known.all()


@pytest.mark.fasttext
def test_a_failed_training_leaves_the_old_file(tmp_path):
    (tmp_path / "text").write_text("too short")
    (tmp_path / "m").write_bytes(old := MAGIC + b"old")
    with overwriting(), pytest.raises(InputError, match="could not train"):
        train_fasttext(tmp_path / "text", tmp_path / "m")
    assert (tmp_path / "m").read_bytes() == old
