"""The planted themes of the tickets stand in for the codes that people gave."""

import copy
import zipfile
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import tickets
from conceptree import (
    FeatureHierarchy,
    InputError,
    InputWarning,
    demo_entities,
    load,
    read_entities,
)
from conceptree.features.coding.auditing import audit_note, audited
from conceptree.features.coding.learner import TrainingSet, guess
from conceptree.features.coding.tone import has_tone, passage_tones
from conceptree.features.embedders.ppmi import unit_vectors

TEXTS, NAMES = tickets.table().message[:600], list(tickets.THEMES)
TRUTH = np.column_stack([TEXTS.str.contains("|".join(words)) for words in tickets.THEMES.values()])
CELLS = np.array(["; ".join(np.array(NAMES)[has]) or "none" for has in TRUTH])


def fitted(texts=TEXTS, **options):
    table = read_entities(pd.DataFrame({"message": texts}), text="message")
    return FeatureHierarchy(embedder="lsa", n_components=12).fit(table, **options)


@cache
def _framed():
    return fitted(frame=NAMES)


def framed():
    return copy.copy(_framed())


def f1(model, rows=slice(None)):
    columns = [model.tree_.place(f.id) for name in NAMES for f in model.tree_ if f.name == name]
    return f1_score(TRUTH[rows], model.members()[rows][:, columns], average="micro")


def corrected(sheet):
    return sheet.assign(codes=CELLS[sheet["row"] - 1])


def test_names_alone_tag_rows_and_a_theme_that_the_frame_lacks_is_offered():
    with pytest.warns(InputWarning, match='what "volcanoes" means'):
        model = fitted(frame=[*NAMES[:4], "volcanoes"])
    assert [(f.name, f.source) for f in model.tree_][:4] == [(name, "frame") for name in NAMES[:4]]
    assert model.tree_["5"].size == 0
    members, alone = model.members(), TRUTH.sum(axis=1) == 1
    assert f1_score(TRUTH[alone, :4], members[alone, :4], average="micro") > 0.85
    offers = [place for place, f in enumerate(model.tree_) if f.source == "found"]
    assert max(f1_score(TRUTH[:, 4], members[:, place]) for place in offers) > 0.6
    assert repr(model.tree_).count("  new") == len(offers) and not has_tone(model)
    assert model.frame()["name"].tolist() == [*NAMES[:4], "volcanoes"]
    assert len(model.move(model.tree_[offers[0]].id).frame()) == 6


def test_a_parent_in_the_frame_is_the_union_of_its_children_and_a_saved_frame_keeps_the_ids():
    model = framed().group("Device", "battery", "screen").drop("login")
    again = fitted(frame=model.frame())
    assert again.frame().equals(model.frame())
    device = next(f for f in again.tree_ if f.name == "Device")
    assert (again.domain(device.id) == again.domain("4") | again.domain("5")).all()


def test_coded_rows_are_learned_from_and_never_overruled_even_where_they_disagree(tmp_path):
    texts = [*TEXTS, "van, depot", "van, depot", "van, depot", "van, depot", "n/a"]
    cells = [*CELLS[:200], *[None] * 400, "login", "none", "login", "", "screen"]
    fitted(texts, codes=cells).save(tmp_path / "m")
    model = load(tmp_path / "m")
    columns = [[f.name for f in model.tree_].index(name) for name in NAMES]
    members = model.members()[:, columns]
    assert (members[:200] == TRUTH[:200]).all()
    assert f1_score(TRUTH[200:], members[200:600], average="micro") > 0.95
    assert [np.flatnonzero(has).tolist() for has in members[600:]] == [[2], [], [2], [2], [4]]
    assert (model.members(texts[:600][::-1])[::-1] == model.members()[:600]).all()
    with zipfile.ZipFile(tmp_path / "m") as archive:
        assert not any(b"van, depot" in archive.read(name) for name in archive.namelist())


def test_codes_may_stand_in_a_range_of_columns_of_ones_and_zeros():
    ticks = pd.DataFrame(TRUTH[:200] * 1, columns=NAMES)
    table = read_entities(pd.concat([TEXTS, ticks], axis=1), text="message")
    model = FeatureHierarchy(embedder="lsa", n_components=12).fit(table, codes="refund..screen")
    assert len(model.tree_.coding.decisions) == 200 and f1(model, slice(200)) == 1
    with pytest.raises(InputError, match="must be 1, 0 or empty"):
        model.fit(table, codes="message..screen")


def test_learning_from_a_sheet_keeps_its_codes_improves_the_rest_and_can_be_undone():
    before = (model := framed()).members()
    sheet = model.review(rows=80)
    rows = sheet["row"].to_numpy() - 1
    assert len(set(rows)) == 80 and sheet["text"].tolist() == TEXTS[rows].tolist()
    assert (before[rows, :5] != TRUTH[rows]).any(axis=1).sum() > 10  # There is something to learn.
    others, worse = np.setdiff1d(np.arange(600), rows), framed()
    changes = model.learn(corrected(sheet)).set_index("id")
    assert f1(model, rows) == 1 and f1(model, others) > max(f1(worse, others), 0.9)
    assert changes.loc["1", "gained"] == (model.domain("1") & ~before[:, 0]).sum()
    assert not set(model.review(rows=600, random=True)["row"] - 1) & set(rows)
    assert (model.merge("1", "2").domain("1")[rows] == TRUTH[rows, :2].any(axis=1)).all()
    assert (model.undo().undo().members() == before).all()


def test_a_review_of_one_code_asks_about_its_members_and_about_other_rows():
    model = framed()
    has = model.domain("1")
    asked = has[model.review("1", rows=30)["row"] - 1]
    assert 1.5 * has.mean() < asked.mean() < 0.9


def test_a_found_tree_is_corrected_too_and_what_nobody_corrected_keeps_its_rule():
    model = tickets.model()
    before, root = model.members(), model.tree_[tickets.root_of(model, "login")]
    sheet = model.review(root.id, rows=20, source=tickets.table().message)
    assert model.learn(sheet).empty
    row = int(np.flatnonzero(model.domain(root.id) & (before.sum(axis=1) <= 3))[0])
    model.learn(pd.DataFrame({"row": [row + 1], "codes": [""]}))
    assert not model.members()[row].any()
    assert f1_score(before[:, model.tree_.place(root.id)], model.domain(root.id)) > 0.9


def test_an_audit_corrects_the_counts_and_holds_while_the_members_do(tmp_path):
    before = (model := framed().group("Device", "battery", "screen")).members()
    assert "not audited" in audit_note(model)
    table = model.audit(corrected(model.review(random=True, rows=300))).set_index("name")
    true = pd.Series([*TRUTH.sum(axis=0), TRUTH[:, 3:].any(axis=1).sum()], [*NAMES, "Device"])
    table = table.loc[true.index]
    assert (table["low"] <= true).all() and (true <= table["high"]).all()
    assert abs(table["estimate"] - true).sum() < abs(table["count"] - true).sum()
    assert (model.members() == before).all() and set(table["checked"]) == {300}
    sample = model.review(random=True, rows=300)["row"] - 1
    assert table["with_code"][:5].tolist() == TRUTH[sample].sum(axis=0).tolist()
    model.rename("refund", "Money").merge("parcel", "login").save(tmp_path / "m")
    assert audited(load(tmp_path / "m"))["name"].tolist() == ["Money", "Device", *NAMES[3:]]


def test_a_sheet_says_nothing_about_a_code_that_was_added_after_it():
    model = framed()
    sheet = corrected(model.review(random=True, rows=200))
    before = model.add("Vans", "van").domain(model.tree_[-1].id)
    assert model.group("Delivery", "Vans", "parcel").audit(sheet)["name"].isin(NAMES).all()
    assert model.learn(sheet)["name"].ne("Vans").all() and len(model.find("Vans")) == before.sum()


def test_rows_that_were_learned_from_or_chosen_as_doubtful_never_count_as_an_audit():
    model = framed()
    with pytest.raises(InputError, match="chosen as doubtful"):
        model.audit(corrected(model.review()))
    sheet = corrected(model.review(random=True, rows=600))
    model.learn(sheet[:100])
    with pytest.raises(InputError, match="learned from all these rows"):
        model.audit(sheet[:100])
    with pytest.warns(InputWarning, match="100 rows were learned from"):
        table = model.audit(sheet)
    assert table["low"].tolist() == table["high"].tolist() == TRUTH.sum(axis=0).tolist()
    assert set(table["checked"]) == {500}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s.assign(codes="refnud"), 'row \\d+: there is no code "refnud". Nearest'),
        (lambda s: s.assign(row=s["row"] + 600), "not one of the model's rows"),
        (lambda s: s.assign(row=s["row"].to_numpy()[::-1]), "sorted alone"),
        (lambda s: s.drop(columns="codes"), 'no column "codes"'),
        (lambda s: pd.concat([s.assign(codes="login"), s.assign(codes="")]), "in it twice"),
    ],
)
def test_a_spoilt_sheet_is_refused_and_changes_nothing(spoil, message):
    tree = (model := framed()).tree_
    with pytest.raises(InputError, match=message):
        model.learn(spoil(model.review(random=True, rows=10)))
    assert model.tree_ is tree


def test_the_next_wave_has_the_same_ids_and_tags_and_offers_what_fits_no_code(tmp_path):

    cells = [cell.replace("screen", "none") for cell in CELLS[:300]]
    model = fitted(frame=NAMES[:4], codes=[*cells, *[""] * 300]).add("Vans", "van depot")
    model.drop(*(f.id for f in model.tree_ if f.source == "found"))
    later = tickets.table().message[600:].tolist()
    model.wave(later).save(tmp_path / "m")
    wave, n = load(tmp_path / "m"), len(model.tree_)
    assert [f.id for f in wave.tree_][:n] == [f.id for f in model.tree_]
    assert (wave.members()[:, :n] == model.members(later)).all()
    offers = [*wave.tree_][n:]
    assert not {f.id for f in offers} & set(model._retired)
    assert any(f.words[0] in tickets.THEMES["screen"] for f in offers)

    # One new row is learned together with the earlier wave's 300.
    wave.learn(wave.review(rows=1, source=later))
    assert f1_score(TRUTH[300:, :4], wave.members(TEXTS[300:])[:, :4], average="micro") > 0.95
    assert (wave.members(TEXTS[:300])[:, :4] == TRUTH[:300, :4]).all()


@pytest.mark.encoder
def test_praise_is_told_from_complaint_for_each_theme_in_a_row():
    model = FeatureHierarchy().fit(demo_entities().texts[:100], frame=["Staff", "Waiting time"])
    tags = model.tag(["The staff were kind but I waited hours", "The staff were unfriendly."])
    listed = tags[["praise", "complaints"]].map(lambda ids: {"1", "2"} & set(ids.split("; ")))
    assert listed.to_numpy().tolist() == [[{"1"}, {"2"}], [set(), {"1"}]]


@pytest.mark.encoder
def test_a_wish_is_a_complaint_and_a_denied_fault_is_praise():
    model = FeatureHierarchy().fit(demo_entities().texts[:100])
    wishes = ["Shorter waits at reception, please.", "It would help if the bar stayed open later."]
    denials = ["Nothing, everything was great.", "I can't think of a single thing to improve."]
    assert np.sign(passage_tones(model, model.read(wishes + denials))).tolist() == [-1, -1, 1, 1]


@pytest.mark.encoder
def test_a_lone_code_keeps_to_its_subject_and_one_that_nobody_speaks_of_stays_empty():
    guests = demo_entities()
    model = FeatureHierarchy().fit(guests.texts, frame=["Parking"]).add("Dental implants")
    has = guests.table["codes"].str.contains("Parking")
    assert model.tree_["1"].size < 1.5 * has.sum() and f1_score(has, model.domain("1")) > 0.8
    assert model.tree_[-1].size == 0


@pytest.mark.encoder
def test_a_row_has_one_tone_for_a_code_and_its_subtotal_keeps_every_complaint():
    texts = [
        "The staff were wonderful. The staff were so kind. The staff were a bit slow.",
        "The staff were wonderful. The staff were so kind. The wifi was a bit slow.",
    ]
    model = FeatureHierarchy().fit([*texts, *demo_entities().texts[:200]], frame=["Staff", "Wifi"])
    tags = model.group("Both", "Staff", "Wifi").tag(texts)
    both = model.tree_["1"].parent
    assert "1" not in tags["complaints"][0].split("; ") and "1" in tags["praise"][0].split("; ")
    assert {"2", both} <= set(tags["complaints"][1].split("; "))
    assert both in tags["praise"][1].split("; ")
    source = [*texts, *demo_entities().texts[:200]]
    assert model.find("1", source=source).set_index("row").loc[1, "tone"] == "praise"
    assert 1 not in model.find("1", tone="complaint", source=source)["row"].tolist()


def test_many_copies_of_a_stock_answer_do_not_take_a_name_from_its_rows():
    rng, (name, side) = np.random.default_rng(0), np.eye(50)[:2]
    about = unit_vectors(name + 0.17 * rng.normal(size=(100, 50)))
    copies = np.tile(0.75 * name + 0.66 * side, (300, 1))
    vectors = np.vstack([about, copies, unit_vectors(rng.normal(size=(600, 50)))]).astype("f4")
    has = guess(TrainingSet(vectors, np.arange(1000), 1), name[None].astype("f4")).has[:, 0]
    assert has[:100].mean() > 0.9 and has[400:].mean() < 0.3
