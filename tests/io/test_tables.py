import csv
import gzip
import io
import json

import openpyxl
import pandas as pd
import pytest

from conceptree import InputError, InputWarning, builtin_entities, read_entities

pytestmark = pytest.mark.filterwarnings("error")

HEADER = ["title", "year", "review"]
ROWS = [
    ["null", "1979", "A crew, far from home, meets a beast; few of them come back."],
    ["NA", "2001", 'A waitress in a café says "oui" to everyone\nand finds love.'],
    ["nan", "1995", "Toys come to life | and quarrel when their boy is away."],
    ["007", "1962", "A spy sails to an island, where a doctor topples rockets."],
    ["Twin", "1988", "Two brothers who look nothing alike search for their mother."],
    ["Twin", "2020", "A remake that nobody asked for, with the same two brothers."],
    ["=SUM(A1)", "1999", "An accountant dreams of a life beyond the spreadsheet."],
]
FRAME = pd.DataFrame(ROWS, columns=HEADER)


def as_csv(rows=(HEADER, *ROWS), separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue()


def as_xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet._cells.values():
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(file)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, **columns):
        path = tmp_path / "films"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_entities(path, **columns)

    return read


SAME = {
    "clean": as_csv(),
    "semicolons": as_csv(separator=";"),
    "tabs": as_csv(separator="\t"),
    "bars": as_csv(separator="|"),
    "bom": as_csv().encode("utf-8-sig"),
    "utf-16": as_csv(separator="\t").encode("utf-16"),
    "windows": as_csv(separator=";").replace("\n", "\r\n"),
    "blank rows above": "\n\n" + as_csv(),
    "title": "Films that we saw, and what we thought of them\n\n" + as_csv(),
    "padded title": as_csv([["Films", "", ""], ["", "", ""], HEADER, *ROWS]),
    "export details": "Exported by,Ann\nDate,2024-01-02\n\n" + as_csv(),
    "groups above": as_csv([["Film", "", "Opinion"], HEADER, *ROWS]),
    "empty rows": as_csv([HEADER, *ROWS[:2], [], ["", "", ""], *ROWS[2:], ["", "", ""]]),
    "empty columns": as_csv([["", *row, ""] for row in (HEADER, *ROWS)]),
    "fenced": f"\ufeff```csv\n{as_csv()}```\n",
    "gzip": gzip.compress(as_csv().encode()),
    "json records": FRAME.to_json(orient="records"),
    "json columns": FRAME.to_json(),
    "json split": FRAME.to_json(orient="split"),
    "json lists": json.dumps(FRAME.to_dict("list")),
    "json wrapped": json.dumps({"count": 7, "results": FRAME.to_dict("records")}, indent=1),
    "json lines": gzip.compress(FRAME.to_json(orient="records", lines=True).encode()),
    "parquet": FRAME.astype({"year": float}).to_parquet(),
    "xlsx": as_xlsx(
        films=[[None, "Films"], [], [None, *HEADER], *([None, a, int(b), c] for a, b, c in ROWS)]
    ),
}


@pytest.mark.parametrize("variant", SAME)
def test_every_way_of_saving_gives_the_clean_table(read, variant):
    films = read(SAME[variant])
    assert films.names == ["null", "NA", "nan", "007", "Twin", "Twin", "=SUM(A1)"]
    assert films.texts == [row[2] for row in ROWS]
    assert films.table.to_dict("list") == FRAME.to_dict("list")
    assert repr(films) == '7 rows; names from "title", text from "review"'


def test_unnamed_and_repeated_columns_are_kept(read):
    rows = [["", *HEADER, "year"], *([str(i), *row, "x"] for i, row in enumerate(ROWS))]
    with pytest.warns(InputWarning, match='The second is called "year 2"'):
        assert list(read(as_csv(rows)).table) == ["column 1", "title", "year", "review", "year 2"]


def test_neighbours_with_one_header_are_a_list(read):
    text = "text,Labels,Labels,Labels\na b,ui,,\nc d,ui,backend,urgent\ne f,,,\n"
    assert read(text).table["Labels"].tolist() == ["ui", "ui; backend; urgent", ""]


def test_a_short_row_is_read_and_named(read):
    rows = [["title", "review", "year"], *([a, c, b] for a, b, c in ROWS)]
    rows[1] = rows[1][:2]
    with pytest.warns(InputWarning, match="too few cells on line 2"):
        assert read(as_csv(rows)).texts == [row[2] for row in ROWS]


@pytest.mark.parametrize("colour", ["red", ""])
def test_a_row_with_too_many_cells_is_never_cut(read, colour):
    text = "id,text,colour\n1,a late parcel,blue\n2,a lost card,\n3,a cold meal,red\n"
    with pytest.raises(InputError, match="more cells than the header has on line 5"):
        read(f"{text}4,I paid 1,200 pounds and my card was stolen,{colour}\n")


@pytest.mark.parametrize("end", ["", ","])
def test_a_cell_that_pushes_out_a_gap_is_refused_though_no_other_row_has_a_gap(read, end):
    lines = [
        "id,text,colour",
        "1,a late parcel,blue",
        "2,a cold meal,red",
        "3,I paid 1,200 pounds,",
    ]
    with pytest.raises(InputError, match="more cells than the header has on line 4"):
        read("".join(f"{line}{end}\n" for line in lines))


QUESTIONS = [f"Why did parcel {n} come so late?" for n in range(9)]


@pytest.mark.parametrize(
    "above",
    [
        [["Exported by", "Ann", ""], ["Date", "2024-01-02", ""]],
        [["Survey", "wave 3", ""]],
        [["Report:", "Survey"], ["Run on:", "today"]],
    ],
)
def test_details_above_unfamiliar_headers_are_skipped(read, above):
    rows = [["Ref", "Said", "Where"], *([f"K{n}", q, "North"] for n, q in enumerate(QUESTIONS))]
    table = read(as_csv(above + rows)).table
    assert [list(table), *table.to_numpy().tolist()] == rows


def test_a_title_above_one_column_of_questions_is_skipped(read):
    assert read("\n".join(["Survey 2024", "comment", *QUESTIONS])).texts == QUESTIONS


def test_a_row_as_full_as_the_header_is_not_skipped_in_silence(read):
    rows = [["Date", "2024-01-02"], ["Ref", "Said"], *(["K", q] for q in QUESTIONS)]
    with pytest.warns(InputWarning, match="starts on line 2; line 1 left out"):
        assert read(as_csv(rows)).texts == QUESTIONS


def test_many_overlong_rows_are_refused_with_their_lines(read):
    text = "name,text\n" + "a,one two\n" * 10 + "b,one,two\n" * 4
    with pytest.raises(InputError, match="lines 12, 13, 14 and 1 more"):
        read(text)


def test_unquoted_commas_in_most_rows(read):
    text = "name,text\na,big, red barn\nb,old, grey, wet wall\nc,a mill\nd,low, long, flat, dry hut"
    assert read(text).texts[:2] == ["big, red barn", "old, grey, wet wall"]


def test_headers_match_loosely_and_text_may_repeat(read):
    films = read(as_csv([["Título", "YEAR", "description "], *ROWS]), text=["Year", "Description"])
    assert (films.name_column, films.text_columns) == ("Título", ("YEAR", "description"))
    assert films.texts[0] == f"1979\n{ROWS[0][2]}"


def test_evident_columns_under_unfamiliar_headers(read):
    rows = [
        [f"x{i}", "old", f"https://example.org/{i}" * 9, r[2], r[0]] for i, r in enumerate(ROWS)
    ]
    films = read("My films\n" + as_csv([["ref", "era", "link", "blurb", "film"], *rows]))
    assert (films.name_column, films.text_columns) == ("film", ("blurb",))


@pytest.mark.parametrize(
    "text",
    [
        "Unbelievably oversalted, disappointingly cold",
        "Too salty for me, and it came to the table cold.",
    ],
)
def test_a_value_that_looks_like_a_header_is_none(read, text):
    kinds = ["Praise", "Review", "Comment", "Review", "Comment", "Review", "Comment"]
    table = read(as_csv([["kind", "said"], *([kind, text] for kind in kinds)])).table
    assert table.to_dict("list") == {"kind": kinds, "said": [text] * 7}


@pytest.mark.parametrize("reply", ["Company Response", "replyContent", "Developer Reply Text"])
def test_a_firms_reply_is_not_taken_for_the_text(read, reply):
    rows = [[text, f"Thank you for writing to us about this: {text}"] for _, _, text in ROWS]
    assert read(as_csv([["Review Content", reply], *rows])).text_columns == ("Review Content",)
    assert read(as_csv([["Thread", reply], *rows])).text_columns == (reply,)


def test_a_header_repeated_by_joining_files_is_no_entity(read):
    assert read("My films\n" + as_csv() * 3).texts == [row[2] for row in ROWS] * 3


def test_taking_names_for_descriptions_draws_a_warning(read):
    with pytest.warns(InputWarning, match='"firm", are very short'):
        assert read("firm,staff\nAcme Ltd,5\nBolt plc,7").texts == ["Acme Ltd", "Bolt plc"]


def test_a_surveys_questions_are_headers(read):
    question = "What did you think of the film that you saw last night?"
    films = read(as_csv([["Who?", question], *([a, c] for a, _, c in ROWS)]))
    assert (films.text_columns, len(films)) == ((question,), 7)


def test_long_headers_over_numbers_are_headers(read):
    header = ["Film", "The year in which it was first shown to the public", "Said"]
    assert list(read(as_csv([header, *ROWS])).table) == header


def test_without_a_header_no_row_is_lost(read):
    with pytest.warns(InputWarning, match="line 1 is read as data"):
        assert read(as_csv(ROWS)).table.to_numpy().tolist() == ROWS


def test_one_text_a_line(read):
    texts = [row[2].replace("\n", " ") for row in ROWS]
    with pytest.warns(InputWarning, match="line 1 is read as data"):
        films = read("\n".join(texts))
    assert (films.texts, films.names[:2]) == (texts, ["row 1", "row 2"])
    assert read("\n".join(["blurb", *texts])).texts == texts


def test_rows_with_no_text_or_no_name_keep_their_place(read):
    films = read(as_csv([HEADER, ["Mute", "1920", ""], ["", "1930", "A talkie."], *ROWS]))
    assert (films.names[:3], films.texts[:2]) == (["Mute", "row 2", "null"], ["", "A talkie."])


@pytest.mark.parametrize("total", [["Total", "13944", ""], ["", "", "Total"]])
def test_a_totals_row_is_left_out(read, total):
    with pytest.warns(InputWarning, match='"Total", is left out'):
        assert len(read(as_csv([HEADER, *ROWS, total]))) == 7


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("more", [["note"], ["sources", "note"]])
def test_most_rows_may_lack_their_last_cells(read, separator, more):
    sources = "; ".join(f"Smith, A., Jones, B., ({year}) Some J., 3" for year in range(2010, 2016))
    texts = [row[2].replace("\n", " ") for row in ROWS] * 3
    rows = [[text, *[sources][: len(more) - 1], *["x"] * (i == 9)] for i, text in enumerate(texts)]
    with pytest.warns(InputWarning, match="too few cells on lines 2, 3, 4 and 17 more"):
        films = read(as_csv([["text", *more], *rows], separator), text="text")
    assert (films.texts, list(films.table)) == (texts, ["text", *more])


def test_a_header_one_cell_short_is_refused(read):
    with pytest.raises(InputError, match="Give each column a header"):
        read(as_csv([HEADER, *([i, *row] for i, row in enumerate(ROWS))]))


@pytest.mark.parametrize(
    "more",
    [
        [["Film", "When was it made?", "What did you think?"], ['{"ImportId":"QID1"}'] * 3],
        [["Title", "", "What did you think of it?"]],
        [["", "Response", "Open-Ended Response"]],
        [["", "(AD)", ""]],
        [["", "-", ""]],
        [["---", "--:", ":---"]],
    ],
    ids=["wording and ids", "wording", "kinds of answer", "units", "no unit", "a rule"],
)
def test_more_headers_are_left_out(read, more):
    with pytest.warns(InputWarning, match=r"more headers, or units, on lines? 2(, 3)?; left out"):
        assert read(as_csv([HEADER, *more, *ROWS])).table.to_numpy().tolist() == ROWS


def test_a_surveys_options_in_a_second_row_join_their_questions(read):
    rows = [
        ["Respondent", "You use", "", "Rate us", "", "Why?", ""],
        ["", "Card", "Loan", "Speed", "Price", "Response", "Other"],
        ["1", "Card", "", "Good", "Bad", "Fees", "The fee for a card is too high"],
        ["2", "Card", "Loan", "Bad", "Bad", "Wait", "I had to wait for my loan"],
    ]
    assert read(as_csv(rows), text="Why?: Other").table.to_dict("list") == {
        "Respondent": ["1", "2"],
        "You use": ["Card", "Card; Loan"],
        "Rate us: Speed": ["Good", "Bad"],
        "Rate us: Price": ["Bad", "Bad"],
        "Why?": ["Fees", "Wait"],
        "Why?: Other": [row[-1] for row in rows[2:]],
    }


@pytest.mark.parametrize("year", ["n/a", "forgotten"])
def test_a_first_row_with_a_gap_is_no_row_of_units(read, year):
    assert len(read(as_csv([HEADER, ["Mute", year, "Dull"], *ROWS]))) == 8


def test_a_header_that_starts_like_a_comment_is_a_header(read):
    films = read(as_csv([["# of votes", "review"], *(row[1:] for row in ROWS)]))
    assert (list(films.table), len(films)) == (["# of votes", "review"], 7)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_pandas_json_keeps_a_named_index(read, orient):
    frame = pd.DataFrame(ROWS[:4], columns=["film", "made", "blurb"]).set_index("film")
    frame = pd.concat([frame.rename(f"{{}} {letter}".format) for letter in "abcdef"])
    films = read(frame.to_json(orient=orient))
    assert (films.names, films.texts) == (frame.index.tolist(), frame["blurb"].tolist())


def test_frames_read_as_their_files_do():
    polars = pytest.importorskip("polars")
    typed = FRAME.astype({"year": float})
    for frame in (typed, typed.set_index("title"), polars.DataFrame(typed.to_dict("list"))):
        assert read_entities(frame).table.to_dict("list") == FRAME.to_dict("list")
    with pytest.raises(InputError, match="a data frame, not list"):
        read_entities(ROWS)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("FN Some Index\nVR 1.0\n" + "PT J\nAU Smith, A\nTI On soil\nER\n\n" * 4, "tagged"),
        ("RT Journal Article\nA1 Smith, J\nT1 On soil\n\n" * 5, "tagged"),
        ("review/score: 5.0\nreview/text: Good, and cheap\n\n" * 5, "tagged"),
        ('"region" "text"\n"1" "south" "A spy"\n"2" "north" "A beast"\n', "write.table"),
        ("<films>\n<film>A spy</film>\n<film>A beast</film>\n</films>", "XML"),
        ("- name: Alien\n  text: A beast\n", "YAML"),
        ("1\n00:00:01,000 --> 00:00:02,000\nHello\n", "subtitles"),
        (b"SQLite format 3\0" + bytes(400), "not a text file"),
    ],
)
def test_other_formats_are_refused_with_a_list_of_ours(read, content, kind):
    with pytest.raises(InputError, match=f"{kind}.* reads CSV, TSV, JSON"):
        read(content)


@pytest.mark.parametrize("form", ["<p><b>Seen.</b> {}</p>", "{}\n\nPros: few\nCons: many"])
def test_texts_that_resemble_another_format_are_read(read, form):
    texts = [form.format(row[2]) for row in ROWS]
    assert read(as_csv([["title", "review"], *(["x", text] for text in texts)])).texts == texts


def test_json_keyed_by_name_with_nested_values(read):
    record = {
        "about": {"text": "Makes steel pipes for oil and water"},
        "tags": ["a", "b"],
        "price": None,
    }
    firms = read(json.dumps({"ACME": record, "Bolt": record | {"price": 1.5}}))
    assert (firms.names, firms.text_columns) == (["ACME", "Bolt"], ("about.text",))
    assert firms.table[["tags", "price"]].to_numpy().tolist() == [["a, b", ""], ["a, b", "1.5"]]


def test_the_sheet_with_the_data_is_chosen(read):
    with pytest.warns(InputWarning, match='only "films" is read. Choose with --sheet'):
        assert len(read(as_xlsx(notes=[["Read me first"]], films=[HEADER, *ROWS]))) == 7


def test_another_sheet_can_be_chosen(read):
    book = as_xlsx(old=[HEADER, *ROWS], new=[HEADER, *ROWS[:2]])
    films = read(book, sheet="New")
    assert (len(films), films.reading) == (2, {"sheet": "New"})
    with pytest.raises(InputError, match='Its sheets are "Sheet", "old", "new"'):
        read(book, sheet="2025")
    with pytest.raises(InputError, match="not a workbook"):
        read(as_csv(), sheet="new")


def test_a_folder_of_texts(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "007.txt").write_bytes("A spy in a café".encode("cp1252"))
    (tmp_path / "old" / "Alien.md.gz").write_bytes(gzip.compress(b"A beast"))
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "poster.png").write_bytes(b"\x89PNG")
    with pytest.warns(InputWarning, match='gives "café"'):
        films = read_entities(tmp_path)
    assert (films.names, films.texts) == (["007", "Alien"], ["A spy in a café", "A beast"])
    assert films.table["folder"].tolist() == ["", "old"]


REFUSED = {
    "the file is empty": "",
    "no rows below the header": "title,review\n",
    "no column holds descriptions": "a,b\n1,2\n3,4\n",
    "not valid JSON on line 2": '{"text": "a b"}\n{"text": oops}\n',
    "damaged one": SAME["xlsx"][:500],
    "Parquet file is damaged": SAME["parquet"][:500],
    "encrypted": b"\xd0\xcf\x11\xe0" + bytes(100),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_file_and_the_cause(read, message):
    with pytest.raises(InputError, match=f"films: .*{message}"):
        read(REFUSED[message])


def test_a_missing_column_lists_those_there_are(read):
    with pytest.raises(InputError) as refusal:
        read(as_csv(), text="summary")
    assert str(refusal.value).endswith(
        'no column "summary". Its columns are: title, year, review. Choose one with --text.'
    )


@pytest.mark.parametrize("separator", ",;\t|")
def test_long_quoted_cells_with_other_separators_do_not_choose_the_dialect(separator, tmp_path):
    code = "\n".join(f'f(a,b,c,d,e,"{line}")|g(x;y)\th' for line in range(170))
    table = pd.DataFrame({"name": list("abcde"), "text": code, "kind": "code"})
    table.to_csv(tmp_path / "t.csv", sep=separator, index=False)
    assert read_entities(tmp_path / "t.csv").table.to_numpy().tolist() == table.to_numpy().tolist()


def test_the_built_in_docstrings_come_back_in_any_dialect(tmp_path):
    table = builtin_entities().table[:300]
    for separator in ",;\t|":
        table.to_csv(tmp_path / "t.csv", sep=separator, index=False)
        assert (
            read_entities(tmp_path / "t.csv").table["module"].tolist() == table["module"].tolist()
        )


def test_short_columns_hold_no_text_and_no_person():
    table = pd.DataFrame(
        {
            "text": [f"The parcel number {n} came late and its box was torn" for n in range(40)],
            "contact": [f"guest{n}@example.org" for n in range(40)],
            "region": ["north", "south"] * 20,
        }
    )
    assert list(read_entities(table).short_columns) == ["region"]
