"""The package as a user gets it: built, and run far from the clone."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from itertools import chain

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from runner.runs import ROOT


def test_the_wheel_holds_the_package_and_fits_the_built_in_data(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        files = [
            p for p in (ROOT / "lib").rglob("*") if p.is_file() and "__pycache__" not in p.parts
        ]
        assert {p.relative_to(ROOT / "lib").as_posix() for p in files} <= set(wheel.namelist())

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert str(tmp_path) in python("-c", "import conceptree; print(conceptree.__file__)")
    tree = python("-m", "conceptree", "features", "fit", "-o", "demo.ctree")
    assert "breakfast" in tree and re.search(r"─ \d+\.1 ", tree)


def test_the_cache_opens_where_nothing_can_be_written(tmp_path):
    # Permissions do not bind root, so a file stands where the folder would be made.
    (tmp_path / "home").touch()
    script = "from conceptree.io.folders import cache_folder; print(cache_folder().is_dir())"
    kept = {k: v for k, v in os.environ.items() if not k.endswith(("CACHE", "CACHE_DIR"))}
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, env=kept | home, text=True) == "True\n"


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "requirements.txt").read_text("utf-8").split()
    pins = {canonicalize_name(name): pin for name, pin in (line.split("==") for line in lines)}
    for needed in chain(project["dependencies"], *project["optional-dependencies"].values()):
        assert pins[canonicalize_name(Requirement(needed).name)] in Requirement(needed).specifier
    bounds = {r.name: r.specifier for r in map(Requirement, project["dependencies"])}
    assert all(bounds.values())
    for name, failing in {"simplemma": "1.1.0", "typer": "0.15.0", "numpy": "2.0.0"}.items():
        assert failing not in bounds[name]


def test_help_loads_no_heavy_library():
    script = "import sys, conceptree.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "sklearn", "pandas"} & set(loaded)
