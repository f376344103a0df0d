"""Every `bash` and `python` block of the README and the manual, on a made-up table of films."""

import re
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from runner.runs import ROOT

BLOCK = re.compile(r"^```(bash|python)\n(.*?)^```$", re.M | re.S)
PAGES = [
    page
    for page in [ROOT / "README.md", ROOT / "book/index.md", *sorted(ROOT.glob("book/manual/*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]
THEMES = {
    "comedy": "comedy,jokes,laugh,gags,spoof,farce",
    "horror": "gore,zombie,scream,blood,ghost,slasher",
    "sci-fi": "time travel,robot,planet,alien,spaceship,laser",
    "war": "soldiers,battle,army,trench,tank,sergeant",
}
SHOP = {
    "product": "seating tool fruit clothing",
    "seating": "chair sofa bench armchair couch",
    "tool": "hammer saw drill wrench chisel pliers",
    "fruit": "apple pear plum cherry mango peach",
    "clothing": "shirt coat sock skirt jacket scarf",
}


def films():
    rng = np.random.default_rng(0)
    shares = rng.dirichlet([0.4] * len(THEMES), 200)
    reviews = [
        ", ".join(rng.choice(THEMES[t].split(",")) for t in rng.choice(list(THEMES), 25, p=row))
        for row in shares
    ]
    titles = ["Alien", *(f"Film {i}" for i in range(199))]
    genres = np.array(list(THEMES))[shares.argmax(axis=1)]
    return pd.DataFrame({"title": titles, "review": reviews, "genre": genres})


def other_files(folder):
    """Write a shop's taxonomy, a text and some vectors. Return the taxonomy's links."""
    links = [(child, parent) for parent, children in SHOP.items() for child in children.split()]
    pd.DataFrame(links, columns=["child", "parent"]).to_csv(folder / "shop.csv", index=False)
    rng, words = np.random.default_rng(0), sorted({word for link in links for word in link})
    (folder / "manuals.txt").write_text(
        "\n".join(" ".join(rng.choice(words, 20)) for _ in range(300))
    )
    lines = [f"{word} {' '.join(map(str, rng.normal(size=8).round(3)))}" for word in words]
    (folder / "glove.txt").write_text("\n".join(lines))
    return links


@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
@pytest.mark.parametrize(
    "page",
    [*PAGES, pytest.param(ROOT / "book/beyond/method.md", marks=pytest.mark.encoder)],
    ids=lambda page: page.name,
)
def test_examples_run_as_written(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    films().to_csv("films.csv", index=False)
    assert cli("features", "fit", "films.csv", "-o", "films.ctree")[0] == 0
    names = {"links": other_files(tmp_path)}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        for word, module in {"train": "torch", "train_fasttext": "fasttext"}.items():
            if word in block:
                pytest.importorskip(module)
        if "__main__" in block:
            pytest.importorskip("distributed")
            (tmp_path / "example.py").write_text(block)
            subprocess.run([sys.executable, "example.py"], check=True)
        elif language == "python":
            exec(block, names)
        else:
            for program, *arguments in map(shlex.split, block.splitlines()):
                code, _, errors = cli(*arguments)
                assert (program, code) == ("conceptree", 0), errors
