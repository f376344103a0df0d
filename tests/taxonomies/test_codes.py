"""Tables whose hierarchy lies in their codes or levels, and tables in several languages."""

import pytest

from conceptree import InputError, read_taxonomy


def parents(tree):
    return {
        tree.ids[c]: "".join(tree.ids[p] for p in tree.parents[c]) for c in range(len(tree.ids))
    }


@pytest.mark.parametrize(
    "chains",
    [
        ["11 111 1111", "31-33 311 3111", "31-33 332"],
        ["A 01 01.1 01.11", "A 01 01.1 01.12", "B 05 05.1 05.10"],
        [f"1 1.{i}" for i in range(1, 12)] + ["1 1.10 1.10.1", "2 2.1"],
        ["11-0000 11-1000 11-1010 11-1011", "11-0000 11-2000", "13-0000 13-1000"],
        ["10000000 10100000 10101500 10101501", "10000000 10110000 10111300", "11000000 11100000"],
        ["03000000-1 03100000-2 03110000-5 03111000-2", "30000000-9 30100000-0", "31000000-6"],
        ["A00-A09 A00 A00.1", "A00-A09 A01 A01.0"],
    ],
)
def test_a_code_starts_with_its_parents(file, chains):
    links = (zip(chain.split(), ["", *chain.split()], strict=False) for chain in chains)
    expected = {child: parent for chain in links for child, parent in chain}
    text = "Code,Description\n" + "".join(f"{code},Title of {code}\n" for code in expected)
    assert parents(read_taxonomy(file("a.csv", text))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1,Food\n11,Fresh fruit\n111,Pears\n2,Tools\n21,Saws\n",
        "Code,Title\n1.0,Food\n11.0,Fresh fruit\n111.0,Pears\n2.0,Tools\n21.0,Saws\n",
        "kod,nazwa\n1,Food\n11,Fresh fruit\n111,Pears\n2,Tools\n21,Saws\n",
        "1. Food\n1.1. Fresh fruit\n1.1.1. Pears\n2. Tools\n2.1. Saws\n",
        "Code,Title\n1,Food\n101,Fresh fruit\n10101,Pears\n10,Tools\n1001,Saws\n",
    ],
)
def test_codes_with_no_known_header_or_without_their_first_zero(file, text):
    expected = [("Fresh fruit", "Food"), ("Pears", "Fresh fruit"), ("Saws", "Tools")]
    assert list(read_taxonomy(file("a.txt", text))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "CODE;EN;DE\n03100000-2;Food;Essen\n03110000-5;Fruit;Obst\n03111000-2;Pears;Birnen\n",
        "Our scheme\n\nMajor,Minor,Broad,\n11-0000,,,Food\n,11-1000,,Fruit\n,,11-1010,Pears\n",
        "Segment,Segment Name,Family,Family Name,Class Code,Class Name\n"
        "10000000,Food,10100000,Fruit,10101500,Pears\n",
        "Begriff;Oberbegriff\nFruit;Food\nPears;Fruit\n",
    ],
    ids=["a column for each language", "steps", "a column for each level", "German headers"],
)
def test_the_layouts_of_published_schemes(file, text):
    assert list(read_taxonomy(file("a.csv", text))) == [("Fruit", "Food"), ("Pears", "Fruit")]


ISCO = """Level,ISCO 08 Code,Title EN,Title FR,Definition
1,1,Managers,Directeurs,They plan.
2,11,Chief executives,Directeurs généraux,
3,111,Legislators,Législateurs,
1,0,Armed forces,Militaires,
2,1,Officers,Officiers,
3,11,Commissioned officers,Officiers brevetés,
"""


def test_levels_restore_the_zeros_that_a_spreadsheet_dropped(file):
    expected = {"1": "", "11": "1", "111": "11", "0": "", "01": "0", "011": "01"}
    header, *rows = ISCO.splitlines(keepends=True)
    for body in (rows, sorted(rows)):
        assert parents(read_taxonomy(file("a.csv", header + "".join(body)))) == expected
    with pytest.raises(InputError, match="leading zeros"):
        read_taxonomy(file("a.csv", "".join(row.partition(",")[2] for row in [header, *rows])))


def test_a_row_with_no_level_is_refused(file):
    with pytest.raises(InputError, match="line 4 has no level"):
        read_taxonomy(file("a.csv", ISCO.replace("3,111", "n/a,111")))


def test_a_language_chooses_the_column(file):
    english, french = (read_taxonomy(file("a.csv", ISCO), language=tag) for tag in (None, "fr-CA"))
    assert (english.labels[0], english.language, english.definitions[0]) == (
        "Managers",
        "en",
        "They plan.",
    )
    assert (french.labels[0], french.language) == ("Directeurs", "fr")
    text = "id,parent,name_de,name_en\n1,,Obst,Fruit\n2,1,Birne,Pear\n"
    assert list(read_taxonomy(file("a.csv", text), language="de")) == [("Birne", "Obst")]


NAICS = """2017 NAICS Code,2017 NAICS Title,Description
11,FarmingT,
111,CropsT ,
1111,SoybeansT,See 11110.
11110,Soybeans,Growing soybeans for seed.
1112,Vitamin D,
"""


def test_footnote_marks_go_and_a_repeated_title_is_one_concept(file):
    tree = read_taxonomy(file("a.csv", NAICS))
    assert tree.labels == ["Farming", "Crops", "Soybeans", "Vitamin D"]
    assert (tree.aliases, tree.definitions[2]) == ({"1111": "11110"}, "Growing soybeans for seed.")


def test_a_new_concept_gets_the_next_code_but_a_move_is_refused(applied):
    output = applied("a.csv", NAICS + "12,MiningT,\n", "term,parent\nRice,Crops\n")
    assert output.read_text() == NAICS + "1113,Rice,\n12,MiningT,\n"
    with pytest.raises(InputError, match="a move would change its id"):
        applied("a.csv", NAICS, "hyponym,better_parent\nSoybeans,Farming\n")


@pytest.mark.parametrize("levels", [("1", "2", "3"), ("Section", "Division", "Group")])
def test_with_levels_alone_rows_move_with_their_concept(applied, levels):
    def table(*rows):
        return "Level,Title\n" + "".join(f"{levels[int(r[0])]},{r[1:]}\n" for r in rows)

    old = table("0Food", "1Fruit", "2Pears", "0Saws", "1Jigsaws", "0Tools", "1Axes", "0Toys")
    new = table(
        "0Food", "1Fruit", "2Pears", "1Nuts", "0Tools", "1Axes", "1Saws", "2Jigsaws", "0Toys"
    )
    decisions = "hyponym,better_parent,term,parent\nSaws,Tools,,\n,,Nuts,Food\n"
    assert applied("a.csv", old, decisions).read_text() == new
