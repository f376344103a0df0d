import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import reported
import tickets
from conceptree import FeatureHierarchy, FeatureTree, InputError, InputWarning, load
from conceptree.features.queries.keywords import other_forms

TEXTS = tickets.table().message


def using(*words):
    return np.all([TEXTS.str.contains(rf"\b{word}\b") for word in words], axis=0)


def rows_by_id(model):
    return dict(zip((f.id for f in model.tree_), model.members().T, strict=True))


def nested(standalone=False):
    """Three levels whose members are plain to see: each feature takes one side of an axis."""
    model, ids = tickets.model(), ["1", "1.1", "1.1.1", "1.2", "2", "2.1", "2.1.1", "2.2", "3"]
    first, axes = model.tree_[0], np.eye(model.embedding_.shape[1], dtype=np.float32)
    rule = {"threshold": 0.2 * standalone, "standalone": standalone}
    features = [
        replace(first, id=id, parent=id[:-2] or None, name=f"f{id}", direction=axis, **rule)
        for id, axis in zip(ids, axes, strict=False)
    ]
    model.tree_ = FeatureTree(features).recounted(model.rows_)
    return model


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("Voucher", using("voucher")),
        (["van", "pixel"], using("van") | using("pixel")),
        (["van depot", "cable"], using("van, depot") | using("cable")),
    ],
)
def test_a_feature_of_words_has_just_the_rows_that_use_them(words, wanted):
    model = tickets.model().add("Mine", words, source=TEXTS)
    new = model.tree_[-1]
    assert (new.name, new.parent, new.size, new.source) == ("Mine", None, wanted.sum(), "added")
    assert (model.domain(new.id) == wanted).all()
    themes = (theme for theme in tickets.THEMES.values() if set(theme) & set(new.phrases))
    related = TEXTS.str.contains("|".join(map("|".join, themes))).to_numpy()
    assert related[model.rank("mine", top=20)["row"] - 1].all()


def test_a_phrase_is_counted_whole_though_its_words_are_common_or_unknown(tmp_path):
    extra = ["It came on time.", "ON-TIME van", "Time is on the van", "Station time", "Crêpes van"]
    texts = [*TEXTS[:300], *extra]
    model = FeatureHierarchy(embedder="lsa", n_components=8).fit(texts)
    model.add("Punctual", ["on time", "crepe"], source=texts).save(tmp_path / "m")
    model = load(tmp_path / "m")
    assert np.flatnonzero(model.members()[:, -1]).tolist() == [300, 301, 304]
    assert model.members(["van on time", "time on van"])[:, -1].tolist() == [True, False]


def test_a_word_that_no_row_has_yet_counts_in_later_rows():
    with pytest.warns(InputWarning, match='No row uses "strike" yet'):
        model = tickets.model().add("Strikes", "strike", source=TEXTS)
    assert model.tree_[-1].size == 0
    assert model.members(["van strikes", "van"])[:, -1].tolist() == [True, False]


@pytest.mark.parametrize("how", [{"describe": "courier and depot"}, {"rows": "examples"}, {}])
def test_a_feature_is_added_by_its_meaning(how):
    wanted = TEXTS.str.contains("|".join(tickets.THEMES["parcel"])).to_numpy()
    if "rows" in how:
        how = {"rows": (np.flatnonzero(using("van", "depot", "courier"))[:5] + 1).tolist()}
    before = (model := tickets.model()).members()
    members = model.add("Mine" if how else "doorstep van postcode", **how).members()
    assert (members[:, :-1] == before).all()
    only = wanted & (TEXTS.str.count(",") == 4)
    assert wanted[members[:, -1]].mean() > 0.9 and members[only, -1].mean() > 0.75
    assert members[np.array(how.get("rows", ()), dtype=int) - 1, -1].all()


def test_other_forms_are_offered():
    model = tickets.model().add("Mine", "charger")
    terms = [{"pixel": "charged", "van": "charity"}.get(t, t) for t in model.vocabulary_]
    model._reader = replace(model._reader, lexicon=replace(model._reader.lexicon, terms=terms))
    assert other_forms(model, model.tree_[-1]) == ["charged"]


def test_a_feature_added_under_another_stays_inside_it_and_no_id_returns():
    model = nested().drop("1.2", "3").add("Vans", "van", under="f1").add("Cables", "cable")
    assert [f.id for f in model.tree_] == [
        "1",
        "1.1",
        "1.1.1",
        "1.3",
        "2",
        "2.1",
        "2.1.1",
        "2.2",
        "4",
    ]
    inside, members = model.domain("1"), model.domain("1.3")
    assert members[inside & using("van")].all() and not members[~inside].any()
    with pytest.raises(InputError, match="Feature 3 was dropped"):
        model.find("3")


@pytest.mark.parametrize(
    ("parts", "grown", "moved"),
    [
        (["2", "1"], ["2"], {"1.1": ("2", 2), "1.1.1": ("1.1", 3)}),
        (["2.1", "1"], ["1"], {"2.1.1": ("1", 2)}),
        (["1.2", "2.1"], ["1.2", "1"], {"2.1.1": ("1.2", 3)}),
        (["1.1", "1.2"], ["1.1"], {}),
    ],
)
@pytest.mark.parametrize("standalone", [False, True])
def test_a_merge_is_a_union_and_changes_only_what_is_above_it(parts, grown, moved, standalone):
    before = rows_by_id(model := nested(standalone))
    after, union = rows_by_id(model.merge(*parts, name="Both")), before[parts[0]] | before[parts[1]]
    assert model.tree_[grown[0]].name == "Both"
    assert before.keys() - after.keys() == set(parts) - set(grown)
    for id, members in after.items():
        assert (members == (before[id] | union if id in grown else before[id])).all()
    assert {id: (model.tree_[id].parent, model.tree_[id].level) for id in moved} == moved


@pytest.mark.parametrize("standalone", [False, True])
def test_the_others_keep_their_members_when_a_feature_is_dropped(standalone):
    before = rows_by_id(model := nested(standalone))
    after = rows_by_id(model.drop("1.1", "2.1.1", "2.2"))
    assert [*after] == ["1", "1.2", "2", "2.1", "3"]
    assert all((after[id] == before[id]).all() for id in after)


@pytest.mark.parametrize("standalone", [False, True])
def test_a_moved_feature_keeps_its_id_and_rows_and_its_new_parent_gains_them(standalone):
    before = rows_by_id(model := nested(standalone))
    after = rows_by_id(model.move("1.1", under="2.1"))
    assert (model.tree_["1.1"].parent, model.tree_["1.1.1"].level) == ("2.1", 4)
    for id in before.keys() - {"1"}:
        assert (after[id] == (before[id] | before["1.1"] * (id in ("2", "2.1")))).all()


@pytest.mark.parametrize("standalone", [False, True])
def test_a_subtotal_counts_what_is_under_it_now(standalone):
    before = rows_by_id(model := nested(standalone))
    after = rows_by_id(model.group("Net", "2", "3", "1.2"))
    assert [f.id for f in model.tree_.children("4")] == ["1.2", "2", "3"]
    assert (after["4"] == before["2"] | before["3"] | before["1.2"]).all()
    assert all((after[id] == before[id]).all() for id in before.keys() - {"1"})
    assert (model.drop("2").move("1.2").domain("4") == before["3"]).all()


def test_each_edit_is_undone_in_turn_after_a_save_and_no_id_returns(tmp_path):
    model, seen = nested(), []
    for edit in [
        lambda m: m.add("Vans", "van"),
        lambda m: m.merge("1", "2"),
        lambda m: m.group("Net", "3", "4"),
        lambda m: m.rename("3", "Three"),
        lambda m: m.drop("Net"),
    ]:
        seen.append((repr(model.tree_), model.members()))
        edit(model).save(tmp_path / "m")
        model = load(tmp_path / "m")
    for tree, members in reversed(seen):
        assert repr(model.undo().tree_) == tree and (model.members() == members).all()
    with pytest.raises(InputError, match="no change left"):
        model.undo()
    assert model.add("Vans", "van").tree_[-1].id == "6"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda m: m.add("f1", "van"), "already called"),
        (lambda m: m.add("x", ["van", "vouchr"]), 'needs its texts.*Nearest: "voucher"'),
        (lambda m: m.add("xyzzy"), "cannot tell what"),
        (lambda m: m.add("x", rows=[0]), "no row 0"),
        (lambda m: m.add("x", "?!"), "no word in it"),
        (lambda m: m.move("1", under="1.1"), "under itself"),
        (lambda m: m.group("f3", "1", "2"), "already called"),
        (lambda m: m.merge("1", "f1"), "two or more different"),
        (lambda m: m.merge("1.1.1", "1"), "1.1.1 is under 1"),
        (lambda m: m.merge("1", "2", name="f3"), "already called"),
        (lambda m: m.drop("1", "9"), 'the name "9"'),
        (lambda m: m.drop("1", "2", "3"), "every feature"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, message):
    tree = (model := nested()).tree_
    with pytest.raises(InputError, match=message):
        edit(model)
    assert model.tree_ is tree


@pytest.mark.parametrize("seed", range(4))
def test_a_size_is_the_same_everywhere_after_any_edits_and_a_save(seed, tmp_path):
    model = [tickets.model, lambda: tickets.model("paper"), nested, nested][seed]()
    rng, done = np.random.default_rng(seed), 0
    for step in range(9):
        a, b = rng.choice([f.id for f in model.tree_], 2).tolist()
        words = rng.choice(model.vocabulary_, 2).tolist()
        with warnings.catch_warnings(action="ignore"):
            try:
                if step % 3 == 0:
                    model.add(f"Mine {step}", words, under=a if step % 2 else None)
                elif step in (2, 7):
                    model.move(a, under=b) if step == 2 else model.group("Net", a, b)
                else:
                    model.drop(a) if step == 5 else model.merge(a, b)
            except InputError:
                continue
        done += 1
        model.save(tmp_path / "m")
        sizes, model = {f.id: f.size for f in model.tree_}, load(tmp_path / "m")
        assert sizes == dict(model.tree_.to_frame()[["id", "size"]].to_numpy())
        members = rows_by_id(model)
        assert sizes == {id: rows.sum() for id, rows in members.items()}
        for f in model.tree_:
            assert f.level == (model.tree_[f.parent].level + 1 if f.parent else 1)
            assert f.parent is None or members[f.parent][members[f.id]].all()
    assert done >= 5
    assert sizes == {id: len(model.find(id, source=TEXTS)) for id in sizes}
    assert sizes == model.compare("region", depth=None).groupby("id")["count"].sum().to_dict()
    for tags in (model.tag(source=TEXTS), model.tag(TEXTS[::-1])):
        listed = [id for cell in tags["features"] for id in cell.split("; ")]
        assert sizes == {id: listed.count(id) for id in sizes}
    assert model.tree_.uncovered == (tags["main"] == "").sum()
    assert reported.sizes(model, tmp_path / "report.html") == (sizes, sizes)


@pytest.mark.parametrize("name", ["paper-1.ctree", "refined-1.ctree"])
def test_a_file_of_format_1_is_edited_tagged_and_compared(name, tmp_path):
    files = Path(__file__).parents[1] / "files"
    text = json.loads((files / "expected.json").read_text("utf-8"))[name]["text"]
    model = load(files / name)
    union = model.domain("1") | model.domain("2")
    word = model.vocabulary_[next(filter(lambda c: c is not None, model.columns(text)))]
    model.merge("1", "2").add("Mine", word).save(tmp_path / "m")
    model = load(tmp_path / "m")
    assert "Mine" in model.tag([text])["feature_names"][0]
    assert model.compare("main").query("id == '1'")["count"].sum() == union.sum()
    with pytest.warns(InputWarning, match="does not know where its table is"):
        assert sorted(model.find("1")["row"] - 1) == np.flatnonzero(union).tolist()
    with pytest.raises(InputError, match="its texts, or their order, differ"):
        model.find("1", source=[text] * len(union))
