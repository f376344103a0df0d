import pandas as pd
import pytest

from conceptree import InputError
from conceptree.features.coding.code_frames import Code, frame_of_cells, read_frame
from conceptree.features.coding.code_names import Labels

NAMES = ["Parking", "Cleanliness, tidiness & infection control", "Café"]


def outline(codes):
    return [(code.id, code.name, code.parent) for code in codes]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.txt", "\n".join(NAMES)),
        ("a.txt", "\ufeff" + "\r\n\r\n".join(NAMES) + "\r\n"),
        ("a.csv", "\n".join(NAMES)),
        ("a.csv", "\n".join(["Name", *NAMES])),
        ("a.csv", pd.DataFrame({"name": NAMES}).to_csv(index=False)),
        ("a.csv", pd.DataFrame({"name": NAMES}).to_csv(index=False, header=False)),
        ("a.csv", pd.DataFrame({"Code": [7, 8, 9], "Label": NAMES}).to_csv(sep=";", index=False)),
    ],
)
def test_a_list_of_names_is_read_however_it_is_saved(file, content, tmp_path):
    (tmp_path / file).write_text(content, "utf-8", newline="")
    assert [code.name for code in read_frame(tmp_path / file)] == NAMES


@pytest.mark.parametrize("header", [True, False])
def test_a_workbook_of_names_needs_no_header(header, tmp_path):
    pd.DataFrame({"name": NAMES}).to_excel(tmp_path / "a.xlsx", index=False, header=header)
    assert [code.name for code in read_frame(tmp_path / "a.xlsx")] == NAMES


def test_parents_need_no_line_and_children_may_share_a_name():
    lines = [("Manner", "Staff", "kind; rude"), ("Food", "", ""), ("Other", "food", "")]
    lines += [("Other", "Staff", ""), ("Manner", "Staff", "polite")]
    codes = read_frame(pd.DataFrame(lines, columns=["name", "parent", "examples"]))
    assert outline(codes) == [
        ("1", "Staff", None),
        ("1.1", "Manner", "1"),
        ("1.2", "Other", "1"),
        ("2", "Food", None),
        ("2.1", "Other", "2"),
    ]
    assert codes[1].examples == ("kind", "rude", "polite")


def test_a_frames_own_ids_stay_and_a_new_line_gets_the_next():
    lines = [("4", "Staff", ""), ("", "Food", ""), ("2", "Manner", "Staff")]
    codes = read_frame(pd.DataFrame(lines, columns=["id", "name", "parent"]))
    assert outline(codes) == [("4", "Staff", None), ("2", "Manner", "4"), ("5", "Food", None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,parent\na,b\nb,a\n", "run in a circle"),
        ("Thema;Text\nEssen;gut\nPreis;teuer\n", 'needs a column "name"'),
        ("name,description\nFood,\n,the price\n", "has no name"),
        ("name\n", "no codes"),
        ("\n".join(f"code {n}" for n in range(1001)), "1,000 is the most"),
    ],
)
def test_a_faulty_frame_is_refused_by_its_fault(content, message, tmp_path):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_frame(tmp_path / "a.csv")


def test_a_column_of_codes_implies_a_frame():
    codes = frame_of_cells(["staff; Food", "", "none", "food;", "12"], "codes")
    assert [code.name for code in codes] == ["Code 12", "Food", "staff"]
    assert Labels(codes).read("12; FOOD", "") == ["1", "2"]
    with pytest.raises(InputError, match='Put ";" between'):
        frame_of_cells(["staff, food", "food", "staff"], "codes")


def test_every_label_is_read_back_as_its_own_code():
    names = ["Staff", "Other", "Other", "Other", "a; b", "a", "none", "=x", "Other"]
    parents = [None, "0", None, "0", None, None, None, None, "4"]
    codes = [Code(str(n), *pair) for n, pair in enumerate(zip(names, parents, strict=True))]
    labels = Labels(codes)
    assert all(labels.read(labels.write([code.id]), "") == [code.id] for code in codes)
    assert labels.write(["0", "1", "5"]) == "1 Other; a" and labels.write([]) == "none"
    with pytest.raises(InputError, match=r'no code "Staf"\. Nearest: "Staff"'):
        labels.read("a; Staf", "")


def test_a_full_stop_after_a_parent_makes_no_second_parent():
    frame = pd.DataFrame({"name": ["Pool", "Gym"], "parent": ["Leisure", "Leisure."]})
    assert [code.parent for code in read_frame(frame)] == [None, "1", "1"]
