import numpy as np
import pytest

from conceptree.errors import InputError
from experiments.datasets.folder import load_folder


def write(folder, files):
    for name, text in {"names.txt": "Alien\r\nAmélie\r\nUp\r\n", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode("latin-1"))
    return folder


TEXTS = {"texts.txt": "space\nparis\n\n", "labels/Genre.txt": "Alien\thorror\nUp\tfamily\n"}


def test_texts_and_a_table_of_labels(tmp_path):
    found = load_folder(write(tmp_path, TEXTS | {"embedding.mds": "1\t2\n3\t4\n5\t6\n"}))
    assert (found.names, found.texts) == (["Alien", "Amélie", "Up"], ["space", "paris", ""])
    expected = {"family": {0: False, 2: True}, "horror": {0: True, 2: False}}
    assert found.labels["Genre"].to_dict() == expected
    assert np.array_equal(found.embeddings, [[1, 2], [3, 4], [5, 6]])


def test_counts_and_class_files_as_the_papers_data_has_them(tmp_path):
    files = {
        "ids.txt": "7\n-1\nQ9\n",
        "counts/7.film": "#header\nspace\t3\nship\t1\n",
        "counts/Up.txt": "ship:2\n",
        "labels/Genre/class-Horror": "1\n0\n0\n",
        "labels/Country/US.txt": "7 0\nQ9 1\n",
    }
    found = load_folder(write(tmp_path, files))
    assert found.vocabulary == ["ship", "space"]
    assert found.counts.toarray().tolist() == [[1, 3], [0, 0], [2, 0]]
    assert found.labels["Genre"].to_dict() == {"class-Horror": {0: True, 1: False, 2: False}}
    assert found.labels["Country"].to_dict() == {"US": {0: False, 2: True}}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"texts.txt": "one\n" * 4}, "4 lines for 3 names"),
        ({"labels/Genre.txt": "Jaws\thorror\nHeat\tcrime\n"}, "no label here belongs"),
        ({"labels/Age/old": "1\nyes\n0\n"}, "line 2: expected 0 or 1"),
        ({"labels/Age/old": ""}, "old"),
        ({"counts/Up.txt": "a:1\nb\n"}, "line 2: expected a word"),
        ({"embedding.txt": "1 2\nx y\n"}, "not a matrix of numbers"),
    ],
)
def test_refusals(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load_folder(write(tmp_path, TEXTS | files))
