"""The default method, on texts whose themes are known."""

import random

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score

import planted
from conceptree import FeatureHierarchy, InputError, InputWarning, demo_entities, load
from conceptree.datasets.catalogue import label_table
from conceptree.features.themes import clusters, evidence, growing
from experiments.comparison.themes import best_matches, load_coded

pytestmark = pytest.mark.filterwarnings("ignore:.*no known word:conceptree.InputWarning")


def made_of(themes, each=40, take=4, glue=" ", endings=("",)):
    """Texts of a few words of one theme, and the theme of each."""
    rng, kinds = random.Random(0), np.arange(each * len(themes)) % len(themes)
    drawn = (rng.sample(themes[kind].split(), take) for kind in kinds)
    return [glue.join(word + rng.choice(endings) for word in words) for words in drawn], kinds


def roots_of(model):
    return sorted(np.flatnonzero(model.domain(root.id)).tolist() for root in model.tree_.roots)


def groups_of(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def test_a_planted_hierarchy_is_found_again():
    texts, field, speciality = planted.corpus()
    model = FeatureHierarchy().fit(texts)
    assert roots_of(model) == groups_of(field)
    members = [np.flatnonzero(rows).tolist() for rows in model.members().T]
    for rows in groups_of(field * 3 + speciality):
        feature = model.tree_[members.index(rows)]
        origin = planted.FIELDS[field[rows[0]]], planted.SPECIALITIES[speciality[rows[0]]]
        assert planted.origins(feature.name.replace(",", "").split()) == {origin}
    assert len(model.tree_) == 8 + 24  # Nothing is filled up with the noise words.


@pytest.mark.parametrize("options", [{"roots": 3}, {"depth": 1}, {"depth": 2, "roots": 5}])
def test_roots_and_depth_are_limits(options):
    model = FeatureHierarchy(**options).fit(planted.corpus(480)[0])
    assert len(model.tree_.roots) == options.get("roots", 8)
    assert max(feature.level for feature in model.tree_) <= options.get("depth", 3)
    assert model.tree_.uncovered == 0


def test_boilerplate_and_copies_take_over_nothing():
    texts, field, _ = planted.corpus(480)
    series = "Acme Books presents another volume in its acclaimed library, printed on fine paper "
    series += "with ribbon marker, gilded edges and linen binding. "
    texts = [series * (row < 80) + text for row, text in enumerate(texts)]
    model = FeatureHierarchy().fit([*texts, *["Lorem ipsum dolor sit amet"] * 30, "lorem"])
    named = {word for feature in model.tree_ for term in feature.words for word in term.split()}
    assert not named & {"acme", "ribbon", "gilded", "linen"}
    assert [[row for row in rows if row < 480] for rows in roots_of(model)][:8] == groups_of(field)


def test_rows_beyond_the_sample_are_tagged(monkeypatch):
    texts, field, _ = planted.corpus()
    monkeypatch.setattr(evidence, "MAX_PASSAGES", 400)
    assert roots_of(FeatureHierarchy().fit(texts)) == groups_of(field)


def test_an_embedding_that_knows_no_word_gives_no_feature():
    vectors = np.random.default_rng(0).normal(size=(480, 50))
    with pytest.raises(InputError, match="No features were found"):
        FeatureHierarchy().fit(planted.corpus(480)[0], embeddings=vectors)


@pytest.mark.parametrize(
    ("themes", "options", "word"),
    [
        (
            [
                "배송 택배 포장 상자 기사 주소",
                "결제 카드 환불 금액 영수증 할인",
                "음식 국물 반찬 김치 고기 양념",
            ],
            {"endings": ("이", "은", "을", "도", "의", "에서")},
            "배송",
        ),
        (
            [
                "快递 包裹 地址 仓库 物流 运费",
                "银行 贷款 利息 账户 现金 退款",
                "米饭 面条 牛肉 豆腐 饺子 蔬菜",
            ],
            {"glue": "和"},
            "快递",
        ),
        (
            [
                "電車 切符 時刻 線路 車両 運賃",
                "銀行 預金 金利 口座 現金 手数料",
                "寿司 天ぷら 牛肉 豆腐 野菜 味噌",
            ],
            {"glue": "と"},
            "電車",
        ),
        (
            [
                "รถไฟ สถานี ตั๋ว เดินทาง ถนน สนามบิน",
                "ธนาคาร ดอกเบี้ย บัญชี ภาษี ราคา หุ้น",
                "ข้าว อาหาร ปลา ผัก ไก่ ผลไม้",
            ],
            {"glue": "และ"},
            "สถานี",
        ),
        (
            [
                'דו"ח מע״מ חשבונית תשלום קבלה בנק',
                "צ'יפס סלט מלצר תפריט קינוח ארוחה",
                'חו"ל טיסה מזוודה דרכון מלון כרטיס',
            ],
            {"glue": " עם "},
            "דו״ח",
        ),
    ],
)
def test_every_script_gives_whole_words(themes, options, word):
    texts, kinds = made_of(themes, **options)
    model = FeatureHierarchy().fit(texts)
    assert roots_of(model) == groups_of(kinds)
    assert word in model.vocabulary_
    assert all(row % 3 == 1 for row in model.rank(word, top=10)["row"])


def test_merging_agrees_with_scipys_ward():
    points = np.random.default_rng(0).normal(size=(30, 4))
    copies = np.random.default_rng(1).integers(1, 4, 30)
    reference = linkage(points.repeat(copies, axis=0), "ward")
    for labels, _ in clusters.merges(points, copies, clusters.ward):
        expected = fcluster(reference, labels.max() + 1, "maxclust")
        assert adjusted_rand_score(expected, labels.repeat(copies)) == 1


def test_a_direction_is_scikit_learns_ridge_regression():
    texts, field, _ = planted.corpus(480)
    model = FeatureHierarchy(n_components=30).fit(texts)
    vectors, root = model.rows_.vectors, model.tree_[0]
    inside = field == field[model.domain(root.id)][0]
    penalty = growing.RIDGE * (vectors**2).sum() / vectors.shape[1]
    expected = Ridge(penalty, fit_intercept=False).fit(vectors, inside).predict(vectors)
    np.testing.assert_allclose(model.scores_[:, 0], expected / expected[inside].mean(), atol=1e-3)


def test_without_the_encoder_words_are_counted_and_the_model_says_so(monkeypatch, tmp_path, cli):
    def offline(name):
        raise OSError("no network")

    monkeypatch.delenv("CONCEPTREE_EMBEDDER")
    monkeypatch.setattr("conceptree.text.encoder._download", offline)
    with pytest.warns(InputWarning, match="counts of words, not from meaning.*no network"):
        FeatureHierarchy().fit(demo_entities()).save(tmp_path / "m.ctree")
    assert "counts of words" in repr(load(tmp_path / "m.ctree").tree_)
    assert "counts of words" in cli("features", "tree", tmp_path / "m.ctree")[2]
    assert cli("features", "report", tmp_path / "m.ctree", "-o", tmp_path / "m.html")[0] == 0
    assert "counts of words" in (tmp_path / "m.html").read_text("utf-8")
    with pytest.raises(InputError, match="Cannot load the encoder"):
        FeatureHierarchy(embedder="sentence-transformers/all-MiniLM-L6-v2").fit(demo_entities())


@pytest.fixture(scope="module")
def hotels():
    return FeatureHierarchy().fit(demo_entities())


def themes_of(model, text):
    return {
        feature.id
        for feature, has in zip(model.tree_, model.members([text])[0], strict=True)
        if has
    }


@pytest.mark.encoder
def test_the_demo_gives_the_themes_that_it_was_made_from(hotels):
    cells = demo_entities().table["codes"]
    codes = label_table(cell.split("; ") for cell in cells).drop(columns="none")
    assert best_matches(hotels.members(), codes)["F1"].mean() > 0.8
    assert hotels.answered_.tolist() == (cells != "none").tolist()
    assert hotels.tree_.unanswered == (cells == "none").sum()
    assert not hotels.members()[cells == "none"].any()
    names = [feature.name for feature in hotels.tree_]
    assert len(set(names)) == len(names)
    for word in ("breakfast", "parking", "wifi", "pool", "staff", "noise"):
        assert any(word in name for name in names)


@pytest.mark.encoder
def test_other_words_for_a_theme_are_found(hotels):
    for known, unseen in [
        ("The wifi kept dropping out", "Hopeless broadband"),
        ("Far too noisy to sleep", "Deafening sirens outside"),
    ]:
        assert themes_of(hotels, known) & themes_of(hotels, unseen)
    assert not themes_of(hotels, "Hopeless broadband") & themes_of(
        hotels, "Deafening sirens outside"
    )


@pytest.mark.encoder
def test_a_theme_in_one_sentence_of_a_long_text_is_found_and_quoted(hotels):
    others = [text for text in demo_entities().texts if "park" not in text.lower()][:12]
    text = " ".join([*others[:8], "It was impossible to find a parking space.", *others[8:]])
    parking = max(themes_of(hotels, "There is nowhere to park"), key=len)
    assert parking in themes_of(hotels, text)
    assert hotels.passages(parking, hotels.read([text]), [text]) == [
        "It was impossible to find a parking space."
    ]


@pytest.mark.encoder
def test_a_refit_encodes_nothing_and_tags_do_not_depend_on_the_batch(hotels, monkeypatch, tmp_path):
    texts = [
        f"{text} We stayed {n} nights in May." for n, text in enumerate(demo_entities().texts[:9])
    ]
    monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path / "one"))
    together = hotels.transform(texts)
    monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path / "another"))
    assert (together[4] == hotels.transform(texts[4:5])[0]).all()
    monkeypatch.undo()
    monkeypatch.delattr("conceptree.text.onnx_encoder.OnnxEncoder.encode")
    assert repr(FeatureHierarchy().fit(demo_entities()).tree_) == repr(hotels.tree_)


@pytest.mark.data
@pytest.mark.encoder
def test_a_root_of_leftovers_does_not_take_the_name_of_one_of_its_parts():
    patients = load_coded("patients")
    model = FeatureHierarchy().fit(patients.texts)
    people = patients.labels["Codes"]["Food & drink provision & facilities"].sum()
    sizes = [feature.size for feature in model.tree_ if "food" in feature.name]
    assert people / 2 < max(sizes) < 2 * people
