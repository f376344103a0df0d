"""Charts show every script that is read, in every format."""

import warnings

import pandas as pd
import pytest

from conceptree import InputWarning
from conceptree.viz.saving import save_picture
from conceptree.viz.style import panels
from conceptree.viz.tree import plot_tree

WORDS = (
    "配送很慢 とても遅い 배송이 हिन्दी বাংলা ગુજરાતી தமிழ் తెలుగు ภาษาไทย توصيل ٹھیک דו״ח Доставка አማርኛ"
)


def tree_of(names):
    rows = [(str(i), None, name, 10) for i, name in enumerate(names)]
    return plot_tree(pd.DataFrame(rows, columns=["id", "parent", "name", "size"]), roots=20)


@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_no_letter_is_missing(form, tmp_path, caplog):
    figure, (ax,) = panels()
    ax.barh(WORDS.split(), 1, label="北京")
    ax.set_title("किताब", weight="bold")
    ax.legend()
    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each missing glyph.
        save_picture(figure, path := tmp_path / f"tree.{form}")
    assert not caplog.records
    assert form == "png" or b"NotoSansDevanagari" in path.read_bytes()


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_letter_that_no_font_has_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("conceptree.viz.typefaces._font_files", list)
    with pytest.warns(InputWarning, match="No font on this machine has 配"):
        save_picture(tree_of(["配"]), tmp_path / "tree.png")
