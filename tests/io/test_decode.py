import codecs
import csv
import gzip
import io
import random
import subprocess
import sys

import pytest

from conceptree.errors import InputError, InputWarning
from conceptree.io.decode import InputFile
from conceptree.io.delimited import split_rows

pytestmark = pytest.mark.filterwarnings("error")

WESTERN = "name,text\nCafé,“Crème brûlée” à 5 € – señor Müller’s ¿qué? Åsa, ação\n"


def decode(data, name, encoding=None):
    return InputFile(name, encoding, data).text


def cells(text):
    return [row.cells for row in split_rows(text.split("\n"), "f")]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_give_the_same_text(encoding, end):
    assert decode(WESTERN.replace("\n", end).encode(encoding), "f") == WESTERN


@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [
        ("cp1251", "Компания производит стальные трубы и продаёт их в разных странах мира."),
        ("cp1250", "Spółka była założona w Łodzi i produkuje stalowe łańcuchy oraz węże."),
        ("cp1250", "Příběh o muži, který žije v horách."),
        ("cp1254", "İstanbul'da yaşayan bir öğretmenin hikâyesi."),
        ("cp932", "この会社は鉄鋼製品を製造し、世界中の国々で販売しています。"),
        ("gb18030", "这家公司生产钢管，并在世界上许多国家销售这些产品。"),
    ],
)
def test_other_code_pages_are_found_and_named(encoding, sentence):
    text = "name,text\n" + f"a,{sentence}\n" * 5
    with pytest.warns(InputWarning, match=f"read as {encoding}"):
        assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Antonín Dvořák", "Bedřich Smetana", "Leoš Janáček", "Jiří Bělohlávek"]),
        ("cp1257", ["Jāzeps Vītols", "Pēteris Vasks", "Bronius Kutavičius"]),
        ("cp1251", ["Пётр Чайковский", "Сергей Прокофьев", "Модест Мусоргский"]),
    ],
)
def test_a_few_foreign_names_among_english_rows_decide_the_code_page(encoding, names):
    english = "a,the orchestra played the first of the symphonies to a full house\n" * 100
    text = "".join(f"{english}b,music by {name}\n" for name in names)
    with pytest.warns(InputWarning, match=f"read as {encoding}"):
        assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    "word", ["café", "Zoë", "São Paulo", "£5", "it’s", "Tromsø", "5°C", "Crème Brûlée"]
)
def test_one_western_word_among_english_ones_is_read_rightly(word):
    text = "name,text\n" + "a,the soil and the mulch\n" * 500 + f"b,a trowel from {word}\n"
    with pytest.warns(InputWarning, match="--encoding"):
        assert decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1254", "cp437", "cp1252"])
@pytest.mark.parametrize("word", ["Müller", "crème brûlée", "façade"])
def test_no_code_page_is_guessed_in_silence(encoding, word):
    with pytest.warns(InputWarning, match=r"which gives .* --encoding"):
        decode(f"name,text\na,we met {word} there\n".encode(encoding), "f")


def test_a_named_encoding_overrides():
    assert decode("Bär".encode("cp850"), "f", "cp850") == "Bär"
    with pytest.raises(InputError, match="f: line 2 is not utf-8"):
        decode("a\nBär".encode("cp850"), "f", "utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match=f'No encoding is called "{name}"'):
            decode(b"ab", "f", name)


def test_a_windows_line_pasted_into_utf8_is_located():
    with pytest.raises(InputError, match=r"line 2 is not utf-8.*--encoding"):
        decode("é ü ñ\n".encode() + "café\n".encode("cp1252"), "f")


def test_gzip_is_told_by_content(tmp_path):
    (tmp_path / "pairs").write_bytes(gzip.compress(b"swan\tbird\n\noak\ttree\n"))
    assert InputFile(str(tmp_path / "pairs")).text == "swan\tbird\n\noak\ttree\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gzip.compress(b"a,b\n" * 100)[:-12], "cut short"),
        (codecs.BOM_UTF16_LE + b"a\0b", "cut short"),
        (random.Random(0).randbytes(2000), "not a text file"),
        (None, "no such file"),
    ],
    ids=["half a gzip", "half a letter", "noise", "missing"],
)
def test_unreadable_files_are_refused_by_name(tmp_path, data, message):
    if data:
        (tmp_path / "x.csv").write_bytes(data)
    with pytest.raises(InputError, match=f"x.csv: .*{message}"):
        list(InputFile(str(tmp_path / "x.csv")))


@pytest.mark.parametrize("seed", range(100))
def test_whatever_the_csv_module_writes_is_read_back(seed):
    rng = random.Random(seed)
    pieces = ["oak", "ash", "a, b", "c; d", "e|f", 'a "g"', "two\nlines", "1,5", "é", "h\ti"]
    pieces += ['"', "C:\\", "f(a,b,c)|g;h\n" * rng.choice([1, 400]) + "x"]
    width = rng.randint(2, 5)
    table = [[f"head{i}" for i in range(width)]] + [
        [" ".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(width)]
        for _ in range(rng.randint(5, 20))
    ]
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    options = {"delimiter": rng.choice(",;\t|"), "quoting": quoting, "lineterminator": "\n"}
    csv.writer(file, **options).writerows(table)
    assert cells(file.getvalue()) == table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sep=;\na,b;c\n", [["a,b", "c"]]),
        ('a, "b, c"\nd, e \n', [["a", "b, c"], ["d", "e"]]),
        ("a;1,5\nb;2,5\n", [["a", "1,5"], ["b", "2,5"]]),
        (
            "we grow tall oaks, and sell them\nwe fish\nwe sail, by night\n",
            [["we grow tall oaks, and sell them"], ["we fish"], ["we sail, by night"]],
        ),
        ('a,b\nc,"so \\"big\\", yes"\n', [["a", "b"], ["c", 'so "big", yes']]),
        ("a;b\n" + "c;d, e, f, g\n" * 9, [["a", "b"], *[["c", "d, e, f, g"]] * 9]),
        ("ice cream\noak\n", [["ice cream"], ["oak"]]),
        ('a\tb\n"Weird Al" Y\tsinger\n', [["a", "b"], ['"Weird Al" Y', "singer"]]),
        (
            "text\nwe grow tall old oaks, and sell them\nwe fish in the sea, by night\n",
            [["text"], ["we grow tall old oaks, and sell them"], ["we fish in the sea, by night"]],
        ),
    ],
)
def test_rows_worked_out_by_hand(text, expected):
    assert cells(text) == expected


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    assert cells('a,b\nc,"open\nd,e\n') == [["a", "b"], ["c", '"open'], ["d", "e"]]
    with pytest.raises(InputError, match="a quotation mark on line 2"):
        cells('a,b\nc,"open\nd,e\nf,"g, h"\n')


def test_tabs_without_quoting_keep_every_row():
    table = [["a", "b"], ["c", '"never again'], ["d", "e"], ["f", 'a screen of 15"'], ["g", "h"]]
    assert cells("\n".join(map("\t".join, table))) == table


def test_two_separators_that_fit_alike_are_refused_until_one_is_named():
    with pytest.raises(InputError, match="--separator"):
        cells("a;b,c\nd;e,f\n")
    assert next(split_rows(["a;b,c"], "f", ";")).cells == ["a", "b,c"]
    assert next(split_rows(["a;b,c"], "f", "none")).cells == ["a;b,c"]
    with pytest.raises(InputError, match="one character"):
        next(split_rows(["a;b,c"], "f", "semicolon"))


def test_a_cell_may_be_longer_than_the_csv_modules_limit():
    assert cells(f"a,b\nc,{'x' * 200_000}\n")[1] == ["c", "x" * 200_000]


def test_reading_rows_does_not_load_pandas():
    code = "import sys, conceptree.taxonomies.pairs; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
