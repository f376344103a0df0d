"""What is public: the manual shows exactly that, and what it showed at the last release works.

`released.json` holds the documented names with their arguments, and the commands with their flags.
Take one out only together with an upgrade step in the changelog.
"""

import inspect
import json
import re
from pkgutil import resolve_name

import pytest
import typer

import conceptree
from conceptree.cli.app import app
from runner.runs import ROOT

RELEASED = json.loads((ROOT / "tests/released.json").read_bytes())
REFERENCE = (ROOT / "book/manual/api.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *ROOT.glob("book/**/*.md"), *ROOT.glob("notebooks/tutorials/*.py")]


def flags_by_command(command, name="conceptree"):
    found = {name: {flag for one in command.params for flag in one.opts + one.secondary_opts}}
    for word, inner in getattr(command, "commands", {}).items():
        found |= flags_by_command(inner, f"{name} {word}")
    return found


FLAGS = flags_by_command(typer.main.get_command(app))


def test_the_reference_shows_exactly_what_is_public():
    shown = re.findall(r"^\.\. auto\w+:: conceptree\.([\w.]+)", REFERENCE, re.M)
    assert sorted(shown) == sorted(conceptree.__all__)
    assert all(getattr(conceptree, name) for name in shown)


def test_the_manual_and_the_tutorials_import_only_what_is_public():
    pages = [*PAGES, ROOT / "notebooks/analyst/own_file.py"]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    imports = re.findall(r"^from (conceptree\S*) import (\([^)]*\)|.*)", text, re.M)
    assert {module for module, _ in imports} == {"conceptree"}
    assert {n for _, names in imports for n in re.findall(r"\w+", names)} <= set(conceptree.__all__)


def test_every_flag_that_the_manual_names_exists():
    known = set().union(*FLAGS.values(), {"--help", "--scheduler", "--runs"})  # Two are run.py's.
    named = {
        (page.name, flag)
        for page in PAGES
        for flag in re.findall(r"`(--[a-z][a-z-]*)", page.read_text("utf-8"))
    }
    assert len(named) > 20
    assert {(page, flag) for page, flag in named if flag not in known} == set()


@pytest.mark.parametrize(("name", "arguments"), RELEASED["python"].items())
def test_a_released_name_still_takes_its_arguments(name, arguments):
    found = resolve_name(f"conceptree:{name}")
    if not arguments:
        return
    positional, _, keywords = (part.split() for part in arguments.partition("*"))
    instance = [None] if "." in name and inspect.isfunction(found) else []
    signature = inspect.signature(found)
    bound = signature.bind(*instance, *positional, **{key: key for key in keywords})
    assert all(bound.arguments[one] == one for one in positional)


@pytest.mark.parametrize(("name", "flags"), RELEASED["commands"].items())
def test_a_released_command_still_has_its_flags(name, flags):
    assert set(flags.split()) <= FLAGS[name]
