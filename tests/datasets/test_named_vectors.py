import hashlib
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from conceptree.datasets import cache, named_vectors
from conceptree.errors import InputError


def test_the_environment_comes_before_a_download(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_VECTORS", str(tmp_path))
    assert named_vectors.locate("en_core_web_lg") == str(tmp_path)
    assert named_vectors.locate("other.bin") == "other.bin"
    monkeypatch.setenv("CONCEPTREE_VECTORS", str(tmp_path / "absent"))
    with pytest.raises(InputError, match="no such folder"):
        named_vectors.locate("en_core_web_lg")


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """A small wheel in a mirror, and an empty cache."""
    (name,) = (name for name in cache.sources() if name.startswith("spacy/"))
    (wheel := tmp_path / "mirror" / name).parent.mkdir(parents=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        for member in ("__init__.py", "en_core_web_lg-3.8.0/vocab/key2row"):
            archive.writestr(f"en_core_web_lg/{member}", "whole")
    pinned = replace(cache.sources()[name], sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    monkeypatch.setitem(cache.sources(), name, pinned)
    monkeypatch.setattr(named_vectors, "find_spec", lambda _: None)
    monkeypatch.delenv("CONCEPTREE_VECTORS", raising=False)
    monkeypatch.setenv("CONCEPTREE_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path / "cache"))
    return wheel


def test_another_process_may_unpack_first(wheel, monkeypatch):
    fetch, others = named_vectors.fetch, []

    def overtaken(name):
        path = fetch(name)
        monkeypatch.setattr(named_vectors, "fetch", fetch)
        others.append(named_vectors.locate("en_core_web_lg"))
        return path

    monkeypatch.setattr(named_vectors, "fetch", overtaken)
    assert [named_vectors.locate("en_core_web_lg")] == others


def test_only_the_vectors_of_a_mirrored_wheel_are_kept(wheel, tmp_path):
    folder = named_vectors.locate("en_core_web_lg")
    kept = {p.name for p in (tmp_path / "cache").rglob("*") if p.is_file()}
    assert kept == {"key2row", "en_core_web_lg.sizes"}
    wheel.unlink()
    assert named_vectors.locate("en_core_web_lg") == folder


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("who")])
def test_damaged_vectors_in_the_cache_are_unpacked_again(wheel, damage):
    (table,) = Path(named_vectors.locate("en_core_web_lg")).rglob("key2row")
    damage(table)
    assert named_vectors.spacy_at_hand() is None
    named_vectors.locate("en_core_web_lg")
    assert table.read_text() == "whole"
