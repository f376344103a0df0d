import random

import pytest

from conceptree.text.languages import are_english, are_mixed
from conceptree.text.non_answers import is_answer
from conceptree.text.passages import MAX_PASSAGES, split


@pytest.mark.parametrize(
    "marked",
    [
        "The staff were kind |but I waited for hours.",
        "Dr. Smith of the U.S. Army came at 3.30 p.m. on foot. |we liked him a lot!",
        "Yes. The parking was awful. Sadly.",
        "The soup was cold.|The bread was stale",
        "A line that the export\nhas wrapped\n|Another point altogether",
        "Am 3. Mai war das Essen gut, |aber der Kellner war unhöflich.",
        "房间很干净，|但是服务太差了。|早餐也不好吃。",
        "Peanut butter and buttons are not clauses",
        "",
    ],
)
def test_passages(marked):
    text = marked.replace("|", "")
    assert "|".join(text[start:end] for start, end in split(text)) == marked


@pytest.mark.parametrize("seed", range(20))
def test_passages_make_up_the_text_and_are_limited(seed):
    rng = random.Random(seed)
    parts = ["the long word", "but", ". ", "\n", "。", "房间很干净", "Dr.", "!", " ", "\ud800"]
    text = " ".join(rng.choices(parts, k=rng.randrange(600)))
    assert "".join(text[start:end] for start, end in split(text)) == text
    assert 1 <= len(split(text)) <= MAX_PASSAGES


@pytest.mark.parametrize(
    "text",
    [
        *("", " - ", "n/a", "N.A.", "Nothing", "No comments, thanks!", "Did not answer", "99"),
        *("[No abstract available]", "Sans commentaire", "R.A.S.", "NS/NC", "No Answer Entered"),
        *("Nothing I can think of", "I don’t know", "k.A.", "weiß nicht", "rien à signaler"),
        *("Sin comentarios", "无", "没有意见", "特になし", "없음", "ไม่มี"),
    ],
)
def test_a_non_answer(text):
    assert not is_answer(text)


@pytest.mark.parametrize(
    "text",
    [
        "No parking",
        "Thank you",
        "jobs",
        "Not good",
        "没有热水",
        "keine Zeit",
        "😡",
        "No time",
        "No reply",
    ],
)
def test_an_answer(text):
    assert is_answer(text)


def test_languages():
    english = [
        "The soup was cold and we had to wait for it",
        "jobs",
        "healthcare",
        "@sky_hop late again #fail",
    ] * 20
    german = ["Die Suppe war kalt und wir mussten auf sie warten"] * 20
    chinese = ["我们的房间很干净，但是服务太差了"] * 20
    assert are_english(english)
    assert not any(
        map(are_english, [german, chinese, ["Arbeitslosigkeit", "Rente"], english + german])
    )
    assert not any(map(are_mixed, [english, german, chinese]))
    assert are_mixed(english + german) and are_mixed(german + chinese)
