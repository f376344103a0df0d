"""The package's modules: their imports and their doctests."""

import doctest
import re
from graphlib import TopologicalSorter
from importlib import import_module

import grimp
import pytest

from runner.runs import ROOT

SOURCES = {path: path.read_text("utf-8") for path in sorted((ROOT / "lib").rglob("*.py"))}
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT / "lib").with_suffix("").parts).removesuffix(".__init__")
    for path, source in SOURCES.items()
    if any(line.lstrip().startswith(">>> ") for line in source.splitlines())
]


def test_no_modules_import_each_other_in_a_circle():
    # grimp also sees the imports inside functions and under TYPE_CHECKING.
    graph = grimp.build_graph("conceptree", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("conceptree.errors") < order.index("conceptree.cli.app")


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted
    assert not failed


def test_the_architecture_page_names_only_files_that_exist():
    page = (ROOT / "book/manual/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w./]+(?:/|\.py|\.tsv|\.yml|\.json))`", page)
    places = (ROOT, ROOT / "lib/conceptree")
    assert len(named) > 30
    assert [name for name in named if not any((top / name).exists() for top in places)] == []
