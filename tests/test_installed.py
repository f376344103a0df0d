"""The package as a user gets it: built, and run far from the clone."""

import os
import subprocess
import sys
import zipfile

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
    assert "─ 1.1 " in python("-m", "conceptree", "features", "fit", "-o", "demo.ctree")


def test_help_loads_no_heavy_library():
    script = "import sys, conceptree.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "sklearn", "pandas", "numba"} & set(loaded)
