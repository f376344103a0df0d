"""Model files: whatever is done to one, it is refused in one line or gives the same answers."""

import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from conceptree import InputError, load
from conceptree.io.archive import FORMAT_VERSION

TESTS = Path(__file__).parents[1]
FIXTURES = sorted(TESTS.glob("*/files/*.ctree"))
TREE = TESTS / "features/files/refined-1.ctree"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def answers(model):
    if hasattr(model, "tree_"):
        scores = model.transform(["honey and sugar on a crust of dough"])
        return model.tree_.format(), model.members().tolist(), scores.tolist(), model.names_
    words = model.vectors_.words
    return model.predict_proba(list(zip(words[6:12], words[:6], strict=True))).tolist()


def damaged_arrays(content, rng):
    array = np.load(io.BytesIO(content))
    yield from (None, content[:-3], npy(array[:-1]), npy(array[..., :-1]), npy(array[None]))
    yield npy(array.astype(str))
    yield content.replace(b"'shape': (", b"'shape': (99999999999,", 1)
    for value in [np.nan, np.inf] if array.dtype.kind == "f" else [10**6, -7]:
        changed = array.astype(array.dtype if array.dtype.kind == "f" else np.int64)
        changed.flat[rng.randrange(array.size)] = value
        yield npy(changed)


def damaged_values(value, rng):
    """Copies of a JSON value with one fault each. Of a long list or table, one item is chosen."""
    yield from ([[]], float("nan"))
    if isinstance(value, list) and value:
        i = rng.randrange(len(value))
        yield value[:-1]
        yield from ([*value[:i], new, *value[i + 1 :]] for new in damaged_values(value[i], rng))
    elif isinstance(value, dict):
        yield value | {"unknown": [1]}
        for key in value if len(value) < 30 else [rng.choice(list(value))]:
            if len(value) < 30:
                yield {other: part for other, part in value.items() if other != key}
            yield from (value | {key: new} for new in damaged_values(value[key], rng))


def damaged_files(parts, rng):
    yield "extra", parts | {"extra.npy": npy(np.array([{}], dtype=object))}
    for name, content in parts.items():
        if name == "model.json":
            faults = [
                None,
                content[:-9],
                *map(json.dumps, damaged_values(json.loads(content), rng)),
            ]
        else:
            faults = damaged_arrays(content, rng)
        yield from ((f"{name} {i}", parts | {name: fault}) for i, fault in enumerate(faults))


@pytest.mark.parametrize(
    ("fixture", "checksum"),
    [(path, True) for path in FIXTURES] + [(p, False) for p in FIXTURES if p.stem[-1] != "1"],
    ids=lambda one: f"{one.parts[-3]}-{one.stem}" if isinstance(one, Path) else None,
)
def test_damage_to_any_member_is_refused_or_harmless(fixture, checksum, tmp_path):
    """Without its checksum a file may lose a word or a key unseen, but must still work."""
    expected, refused = answers(load(fixture)), 0
    parts = members(fixture)
    header = json.loads(parts["model.json"])
    if not checksum:
        del header["checksum"]
    parts["model.json"] = json.dumps(header)
    for what, damaged in damaged_files(parts, random.Random(0)):
        try:
            model = load(write(tmp_path / "m.ctree", damaged))
        except InputError as error:
            assert "m.ctree: " in str(error) and "damaged" in str(error), what
            assert "\n" not in str(error)
            refused += 1
        else:
            assert answers(model) == expected or not checksum, what
    assert refused > 100


def test_the_checksum_finds_a_changed_number_or_word_but_leaves_the_device_free(tmp_path):
    load(TREE).save(tmp_path / "m.ctree")
    parts = members(tmp_path / "m.ctree")
    vectors, header = np.load(io.BytesIO(parts["vectors.npy"])), parts["model.json"]
    for change in (
        {"vectors.npy": npy(-vectors)},
        {"model.json": header.replace(b"Twin", b"Twig")},
    ):
        with pytest.raises(InputError, match="damaged"):
            load(write(tmp_path / "m.ctree", parts | change))
    moved = parts | {"model.json": header.replace(b'"cpu"', b'"cuda"')}
    assert answers(load(write(tmp_path / "m.ctree", moved))) == answers(load(TREE))


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [("forms", "bacon", 71), ("features", "parent", "9"), ("features", "parent", "1.1")],
)
def test_a_reference_to_nothing_is_refused(tmp_path, part, key, value):
    parts = members(TREE)
    header = json.loads(parts["model.json"])
    (header["meta"][part][0] if part == "features" else header["meta"][part])[key] = value
    with pytest.raises(InputError, match=f"damaged: its part '{part}'"):
        load(write(tmp_path / "m.ctree", parts | {"model.json": json.dumps(header)}))


def test_flipped_bytes_are_refused_or_harmless(tmp_path):
    whole, rng, expected = TREE.read_bytes(), random.Random(0), answers(load(TREE))
    for place in [*rng.sample(range(len(whole)), 20), *rng.sample(range(-700, 0), 40)]:
        changed = bytearray(whole)
        changed[place] ^= 1 << rng.randrange(8)
        (tmp_path / "m.ctree").write_bytes(changed)
        try:
            assert answers(load(tmp_path / "m.ctree")) == expected
        except InputError as error:
            assert "damaged" in str(error) or "limit" in str(error)


def test_half_a_file_a_newer_one_and_the_other_kind_are_refused(tmp_path):
    (tmp_path / "half.ctree").write_bytes(TREE.read_bytes()[:9000])
    with pytest.raises(InputError, match=r"half\.ctree.*cut short"):
        load(tmp_path / "half.ctree")
    newer = {"model.json": json.dumps({"format": FORMAT_VERSION + 1})}
    with pytest.raises(InputError, match="Upgrade conceptree"):
        load(write(tmp_path / "newer.ctree", newer))
    with pytest.raises(InputError, match="this is a feature tree, and an is-a model is needed"):
        load(TREE, kind="isa")
