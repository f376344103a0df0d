"""One small taxonomy in every format: read, and written back with changes."""

import gzip
import io
import json
import re

import openpyxl
import pandas as pd
import pytest

from conceptree import InputError, InputWarning, apply_decisions, read_taxonomy
from conceptree.datasets.cache import fetch
from conceptree.taxonomies.decisions import read_kept
from conceptree.taxonomies.reading import read_document

LINKS = {("Fruit", "Food"), ("Pears", "Fruit"), ("Bread, Rolls", "Food"), ("Saws", "Tools")}
IDS = (
    'id,parent_id,name\n1,,Food\n2,1,Fruit\n3,2,Pears\n4,1,"Bread, Rolls"\n5,NULL,Tools\n6,5,Saws\n'
)
PATHS = [
    "Food",
    "Food > Fruit",
    "Food > Fruit > Pears",
    "Food > Bread, Rolls",
    "Tools",
    "Tools > Saws",
]
ROWS = list(
    zip(range(1, 7), [None, 1, 2, 1, None, 5], (p.split(" > ")[-1] for p in PATHS), strict=True)
)
SKOS = "http://www.w3.org/2004/02/skos/core#"


def nested(parent):
    return [{"id": i, "name": n, "children": nested(i)} for i, p, n in ROWS if p == parent]


def workbook():
    book = openpyxl.Workbook()
    for row in [["Our shop"], [], ["ID", "Parent ID", "Name"], *ROWS]:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


FILES = {
    "ids.csv": IDS,
    "floats.csv": re.sub(r"(?m)^(\d,\d),", r"\1.0,", IDS),
    "no_header.csv": IDS.partition("\n")[2],
    "unknown_header.csv": "nr,up,wording\n" + IDS.partition("\n")[2],
    "windows.csv": ("\ufeff" + IDS.replace("\n", "\r\n")).encode("utf-16-le"),
    "ids.xlsx": workbook(),
    "banner.tsv": "Ids\t\t\tTiers\t\t\nUnique ID\tParent\tName\tTier 1\tTier 2\tTier 3\n"
    + "".join(
        "\t".join([str(i), str(p or ""), n, *[*path.split(" > "), "", ""][:3]]) + "\n"
        for (i, p, n), path in zip(ROWS, PATHS, strict=True)
    ),
    "pairs.tsv": "".join(f"{child}\t{parent}\n" for child, parent in sorted(LINKS)),
    "arrows.txt": "".join(f"{child} -> {parent}\n" for child, parent in sorted(LINKS)),
    "paths.txt": "# Version 3\n" + "\n".join(PATHS),
    "leaves.txt": "Food > Fruit > Pears\nFood > Bread, Rolls\nTools > Saws\n",
    "dashes.txt": "".join(f"{i} - {path}\n" for i, path in enumerate(PATHS, 1)),
    "colons.txt": "".join(f"gid://shop/c-{i}  : {path}\n" for i, path in enumerate(PATHS, 1)),
    "paths.csv": "id,path\n" + "".join(f'{i},"{path}"\n' for i, path in enumerate(PATHS, 1)),
    "tiers.csv": "category;subcategory;product\n"
    "Food;Fruit;Pears\nFood;Bread, Rolls;\nTools;Saws;\n",
    "stairs.csv": "Level 1;Level 2;Level 3\n"
    "Food;;\n;Fruit;\n;;Pears\n;Bread, Rolls;\nTools;;\n;Saws;\n",
    "outline.md": "- Food\n  - Fruit\n    - Pears\n  - Bread, Rolls\n\n- Tools\n  - Saws\n",
    "links.json": json.dumps([{"child": c, "parent": p} for c, p in sorted(LINKS)]),
    "rows.jsonl": "\n".join(json.dumps({"id": i, "parent": p, "name": n}) for i, p, n in ROWS),
    "nested.json": json.dumps({"version": 3, "categories": nested(None)}, indent=2),
    "keys.json": '{"Food": {"Fruit": ["Pears"], "Bread, Rolls": []}, "Tools": ["Saws"]}',
    "child_ids.json": json.dumps(
        [
            {"id": f"/m/{i}", "name": n, "child_ids": [f"/m/{c}" for c, p, _ in ROWS if p == i]}
            for i, _, n in ROWS
        ]
    ),
    "skos.ttl": f"@prefix skos: <{SKOS}> .\n@prefix : <http://shop.example/> .\n"
    + "".join(
        f':c{i} a skos:Concept; skos:prefLabel "{n}"@en, "x"@de'
        + (f"; skos:broader :c{p} .\n" if p else " .\n")
        for i, p, n in ROWS
    ),
    "skos.rdf": '<?xml version="1.0"?>\n<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    + f' xmlns:s="{SKOS}">'
    + "".join(
        f'<s:Concept rdf:about="#c{i}"><s:prefLabel>{n}</s:prefLabel>'
        + "".join(f'<s:narrower rdf:resource="#c{c}"/>' for c, p, _ in ROWS if p == i)
        + "</s:Concept>"
        for i, _, n in ROWS
    )
    + "</rdf:RDF>",
    "terms.obo": "format-version: 1.2\n"
    + "".join(
        f"\n[Term]\nid: S:0{i}\nname: {n}\n" + f"is_a: S:0{p}\n" * bool(p) for i, p, n in ROWS
    )
    + "\n[Term]\nid: S:99\nname: Old\nis_obsolete: true\n",
}
NO_ROOM = ("no_header.csv", "unknown_header.csv", "pairs.tsv", "keys.json")


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_graph(file, name):
    taxonomy = read_taxonomy(file(name, FILES[name]))
    assert (set(taxonomy), len(set(taxonomy.ids)), taxonomy.faults) == (LINKS, 6, [])


@pytest.mark.parametrize("name", FILES)
def test_no_decisions_give_the_same_bytes(applied, file, name):
    assert (
        applied(name, FILES[name], "term,parent\n").read_bytes()
        == file(name, FILES[name]).read_bytes()
    )


@pytest.mark.parametrize("name", FILES)
def test_every_format_takes_a_move_and_a_new_concept(applied, name):
    decisions = "term,parent,hyponym,better_parent\n,,Fruit,Tools\nDrills,Tools,,\nBits,Drills,,\n"
    moved = LINKS - {("Fruit", "Food")} | {
        ("Fruit", "Tools"),
        ("Drills", "Tools"),
        ("Bits", "Drills"),
    }
    taxonomy = read_taxonomy(applied(name, FILES[name], decisions))
    assert (set(taxonomy), len(set(taxonomy.ids)), taxonomy.faults) == (moved, 8, [])


@pytest.mark.parametrize(
    ("name", "gone", "come"),
    [
        ("ids.csv", ["3,2,Pears"], ["3,5,Pears", "7,5,Drills"]),
        ("dashes.txt", ["3 - Food > Fruit > Pears"], ["3 - Tools > Pears", "7 - Tools > Drills"]),
        ("terms.obo", ["is_a: S:02"], ["is_a: S:05 ! Tools", "id: S:100", "name: Drills"]),
    ],
)
def test_only_the_changed_lines_differ(applied, name, gone, come):
    output = applied(
        name, FILES[name], "term,parent,hyponym,better_parent\n,,Pears,Tools\nDrills,Tools,,\n"
    )
    old, new = set(FILES[name].splitlines()), set(output.read_text().splitlines())
    assert (old - new, new - old) == (set(gone), set(come))


def test_synonyms_and_definitions_are_read(file):
    texts = {
        "a.csv": "id,name,parent,synonyms,definition\n"
        "1,Car,2,auto|motorcar,Has wheels\n2,Vehicle,,,\n",
        "a.obo": '[Term]\nid: A:1\nname: Car\ndef: "Has wheels" [x]\nsynonym: "auto" EXACT []\n'
        'synonym: "motorcar" EXACT []\nis_a: A:2 ! Vehicle\n\n[Term]\nid: A:2\nname: Vehicle\n',
        "a.ttl": f'@prefix s: <{SKOS}> .\n<a> s:prefLabel "Car"; s:altLabel "auto", "motorcar";'
        ' s:definition "Has wheels"; s:broader <b> . <b> s:prefLabel "Vehicle" .',
    }
    for name, text in texts.items():
        found = read_taxonomy(file(name, text))
        assert (found.synonyms[0], found.definitions[0]) == (["auto", "motorcar"], "Has wheels")


def test_one_label_in_two_places_is_two_concepts(file):
    taxonomy = read_taxonomy(file("a.txt", "Clothing > Women > Shoes\nShoes > Women > Sandals\n"))
    assert (len(taxonomy.ids), taxonomy.loops.max()) == (6, -1)
    assert taxonomy.ids[2] == taxonomy.path_to(2) == "Clothing > Women > Shoes"


def test_a_step_of_a_path_may_be_typed_in_another_case(file):
    shop = read_taxonomy(file("a.txt", "Food > Fruit > Pears\nFOOD > fruit > Figs\nfood > Fruit\n"))
    assert list(shop) == [("Fruit", "Food"), ("Pears", "Fruit"), ("Figs", "Fruit")]


def test_json_may_be_copied_with_its_markdown_fence(file):
    assert set(read_taxonomy(file("a.json", f"```json\n{FILES['nested.json']}\n```\n"))) == LINKS


def test_frames_gzip_and_named_columns_follow_the_rules_of_files(file):
    assert set(read_taxonomy(pd.read_csv(file("ids.csv", IDS)))) == LINKS
    assert set(read_taxonomy(file("a.csv.gz", gzip.compress(IDS.encode())))) == LINKS
    path = file("a.csv", "wording,up,nr\nFood,,a\nFruit,a,b\n")
    assert list(read_taxonomy(path, id="nr", label="Wording", parent="up")) == [("Fruit", "Food")]
    with pytest.raises(InputError, match=r'no column "key" for --id\. It has: wording, up, nr'):
        read_taxonomy(path, id="key")


def test_no_other_file_is_opened(file):
    secret = file("secret.txt", "hidden").as_uri()
    entity = f'<!DOCTYPE rdf:RDF [<!ENTITY e SYSTEM "{secret}">]>\n<rdf:RDF'
    text = FILES["skos.rdf"].replace("<rdf:RDF", entity).replace("Pears", "Pears&e;")
    assert set(read_taxonomy(file("a.rdf", text))) == LINKS
    other = file("other.obo", "[Term]\nid: S:7\nname: Drills\nis_a: S:05\n").as_uri()
    text = FILES["terms.obo"].replace("1.2\n", f"1.2\nimport: {other}\n")
    assert set(read_taxonomy(file("a.obo", text))) == LINKS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term\nacid rain\nsolar panel\nbeer\n", "isa build"),
        ("term,count\nswan,3\noak,4\n", "numbers or ids"),
        ("", "empty"),
        ("id,parent,name\n1,,Food\n,1,Fruit\n", "line 3 has no id"),
        (FILES["skos.ttl"][:-30], "not valid RDF"),
        ("id,name\n" + "".join(f"{i},Term {i}\n" for i in range(1, 40)), "show no hierarchy"),
        ("code,name\n" + "".join(f"{i},Term {i}\n" for i in range(1, 40)), "show no hierarchy"),
        ("code,name\n" + "".join(f"{i},Term {i}\n" for i in range(1000, 1006)), "no hierarchy"),
        ('<?xml version="1.0"?>\n<Ontology xmlns="http://www.w3.org/2002/07/owl#">', "Protégé"),
        ("Prefix(:=<http://shop.example/>)\nOntology(<http://shop.example/>)", "Protégé"),
    ],
)
def test_what_is_no_taxonomy_is_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_taxonomy(file("a.txt", text))


def test_a_first_pair_that_may_be_a_header_is_pointed_out(file):
    text = "Ding,Gruppe\nswan,bird\nowl,bird\noak,tree\nelm,tree\ntree,plant\n"
    with pytest.warns(InputWarning, match="If they are headers"):
        assert len(read_taxonomy(file("a.csv", text)).links) == 6
    assert len(read_taxonomy(file("a.csv", text), label="Ding", parent="Gruppe").links) == 5


def test_columns_that_seem_swapped_get_a_warning(file):
    with pytest.warns(InputWarning, match="parent,child"):
        read_taxonomy(file("a.csv", "".join(f"bird,{x}\n" for x in "abcde")))


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ("hyponym_id,better_parent_id\n1,3\n", "loop: Food -> Pears -> Fruit -> Food"),
        ("hyponym_id,better_parent_id\n3,5\n3,77\n", 'line 3: .* no concept with the id "77"'),
        ("term,parent\nDrills,Machines\n", 'no concept called "Machines"'),
        ("term,parent,parent_id\nDrills,Food,5\n", "Clear the one that is wrong"),
        ("term,parent\nDrills,Tools\nDrills,Food\n", "Keep one row"),
        ("a,b\nDrills,Tools\n", 'no column "term"'),
    ],
)
def test_a_bad_decision_is_refused_and_nothing_is_written(applied, tmp_path, decisions, message):
    with pytest.raises(InputError, match=message):
        applied("ids.csv", IDS, decisions)
    assert {path.name for path in tmp_path.iterdir()} == {"ids.csv", "decisions.csv"}


def test_a_label_that_the_format_cannot_hold_is_refused(applied):
    with pytest.raises(InputError, match="cannot hold"):
        applied("paths.txt", FILES["paths.txt"], "term,parent\nSize > 3,Tools\n")


def test_only_its_own_unchanged_output_is_overwritten(file, tmp_path):
    source, decisions = file("ids.csv", IDS), file("d.csv", "term,parent\nDrills,Tools\n")
    for output in (source, decisions, file("old.csv", IDS)):
        with pytest.raises(InputError, match=r"overwrite the input|--force"):
            apply_decisions(source, decisions, output)
    for _ in range(2):
        changes = apply_decisions(source, decisions, output := tmp_path / "new.csv")
        assert changes.to_numpy().tolist() == [["added", "7", "Drills", "", "Tools"]]
    output.write_text(output.read_text() + "8,5,Nails\n")
    with pytest.raises(InputError, match="has changed since"):
        apply_decisions(source, decisions, output)


@pytest.mark.parametrize("name", FILES)
def test_synonyms_and_definitions_are_written_or_said_to_be_left_out(applied, recwarn, name):
    decisions = (
        'term,parent,synonyms,definition\nDrills,Tools,Borers|Augers,"Make ""holes"", fast"\n'
    )
    taxonomy = read_taxonomy(applied(name, FILES[name], decisions + "Saws,Tools,Cutters,\n"))
    drills, saws = map(taxonomy.labels.index, ("Drills", "Saws"))
    if name.endswith((".txt", ".md")) or name in NO_ROOM:
        assert "no place for the synonyms" in str(recwarn.pop(InputWarning).message)
    else:
        assert sorted(taxonomy.synonyms[drills]) == ["Augers", "Borers"]
        assert taxonomy.definitions[drills] == 'Make "holes", fast'
        assert taxonomy.synonyms[saws] == ["Cutters"]


def test_only_rows_that_say_change_are_carried_out_and_those_that_say_keep_are_kept(applied, file):
    decisions = "hyponym_id,hypernym_id,reason,better_parent_id,decision\n"
    decisions += "3,2,unrelated,5,Change\n4,1,unrelated,5,keep\n6,5,unrelated,1,\n"
    with pytest.warns(InputWarning, match="1 row.s. have no decision"):
        output = applied("ids.csv", IDS, decisions)
    assert output.read_text() == IDS.replace("3,2,Pears", "3,5,Pears")
    assert read_kept(file("d.csv", decisions)) == {("4", "1", "unrelated")}
    with pytest.raises(InputError, match='line 3: the decision is "ok"'):
        applied("ids.csv", IDS, decisions.replace("keep", "ok"))


def test_the_other_cells_of_a_changed_row_keep_their_spelling(applied):
    text = 'id;parent;name;note\r\n1;;Food;\r\n2;;Tools;\r\n007;1;"Saws"; "a\r\nb ""c""\r\n"\r\n'
    output = applied("a.csv", text, "hyponym,better_parent\nSaws,Tools\n")
    assert output.read_bytes().decode() == text.replace("007;1", "007;2")


def test_json_keeps_its_layout_and_its_numbers(applied):
    text = """{"rate": 1.50, "categories": [
    {"id": 1, "name": "Food", "size": 1e3, "children": [{"id": 3, "name": "Saws", "kg": 0.10}]},
    {"id": 2, "name": "Tools",   "children": [{"id": 4, "name": "Axes"}]}
]}"""
    saws = '{"id": 3, "name": "Saws", "kg": 0.10}'
    output = applied("a.json", text, "hyponym,better_parent\nSaws,Tools\n")
    assert output.read_text() == text.replace(saws, "").replace('"Axes"}', f'"Axes"}}, {saws}')


@pytest.mark.parametrize(
    ("ids", "new"),
    [
        (["2", "24", "241", "243"], "244"),
        (["2", "24", "241", "249"], "242"),
        (["fu", "fu-1", "fu-1-1", "fu-1-9"], "fu-1-10"),
        (["X:0001", "X:0007", "X:0030", "X:0009"], "X:0031"),
        (["X:0001", "X:00007", "X:0030", "X:0009"], "X:0031"),
        (["Home", "HandTools", "Saws", "BallHammers"], "PowerDrills"),
        (["shop:home", "shop:hand_tools", "shop:saws", "shop:ball_hammers"], "shop:power_drills"),
    ],
)
def test_a_new_id_follows_the_files_style(applied, recwarn, ids, new):
    a, b, c, d = ids
    text = f"id,parent,name\n{a},,Home\n{b},{a},Hand tools\n{c},{b},Saws\n{d},{b},Ball hammers\n"
    output = applied("a.csv", text, "term,parent\nPower drills,Hand tools\n")
    assert (read_taxonomy(output).ids[-1], len(recwarn)) == (new, 0)


def test_an_id_in_no_known_style_is_said_to_be_so(applied):
    with pytest.warns(InputWarning, match="not in the file's style"):
        applied("a.csv", "id,parent,name\nxq,,Tools\nzk,xq,Saws\n", "term,parent\nAxes,Tools\n")


def test_deprecated_rows_are_left_out_and_take_no_new_children(applied, file):
    text = "id,parent,name,status\n1,,Tools,\n2,1,Old,Deprecated\n3,2,Saws,active\n"
    with pytest.warns(InputWarning, match="1 deprecated"):
        taxonomy = read_taxonomy(file("a.csv", text))
    assert list(taxonomy) == [("Saws", "Tools")]
    assert taxonomy.faults == [("3", "2", "missing", 'its parent "Old" is deprecated', "1")]
    with pytest.raises(InputError, match='"Old" is deprecated'):
        applied("a.csv", text, "term,parent\nAxes,Old\n")


@pytest.mark.parametrize(
    ("text", "row", "links"),
    [
        ("b,a\nc,b\nc,a\n", "c,a,implied", {("b", "a"), ("c", "b")}),
        ("b,a\nb,b\n", "b,b,loop", {("b", "a")}),
        ("b,a\nb,c\n", "b,c,reversed", {("b", "a"), ("c", "b")}),
        ("b,a\nc,b\n", "c,b,reversed", {("c", "a"), ("b", "c")}),
    ],
)
def test_a_reason_says_what_to_do(applied, text, row, links):
    output = applied("a.csv", f"child,parent\n{text}", f"hyponym,hypernym,reason\n{row}\n")
    assert set(read_taxonomy(output)) == links


def test_a_plain_ascii_file_takes_a_label_in_any_script(applied):
    output = applied("ids.csv", IDS, "term,parent\nГруши,Fruit\n")
    assert output.read_text("utf-8").endswith("7,2,Груши\n")


def test_a_formula_stays_text(applied):
    decisions = "term,parent\n'=SUM(A1),Tools\n"
    assert applied("ids.csv", IDS, decisions).read_text().endswith("7,5,'=SUM(A1)\n")
    cell = openpyxl.load_workbook(
        output := applied("ids.xlsx", FILES["ids.xlsx"], decisions)
    ).active["C10"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")
    assert ("=SUM(A1)", "Tools") in set(read_taxonomy(output))


def counted(name, text):
    """Concepts and links, by means that share nothing with the readers."""
    if name.endswith(".tsv"):
        rows = [row.split("\t") for row in text.split("Unique ID")[1].strip().splitlines()[1:]]
        return len(rows), sum(bool(row[1]) for row in rows)
    if name.endswith(".json"):
        return len(records := json.loads(text)), sum(len(r["child_ids"]) for r in records)
    if name.endswith(".obo"):
        stanzas = [
            s for s in text.split("\n[") if s.startswith("Term") and "is_obsolete: t" not in s
        ]
        return len(stanzas), sum(stanza.count("\nis_a:") for stanza in stanzas)
    links = set()
    for block in text.split("\n\n"):
        for kind, others in re.findall(r"skos:(broader|narrower) ([^;]*)", block):
            pairs = [
                (block.split()[0], other) for other in re.findall(r"physh:[\w-]+|<.*?>", others)
            ]
            links |= {pair[:: 1 if kind == "broader" else -1] for pair in pairs}
    return len(re.findall(r"skos:Concept\b", text)), len(links)


@pytest.mark.data
@pytest.mark.parametrize(
    "name",
    ["iab-content-3.1.tsv", "iab-adproduct-2.0.tsv", "audioset.json", "eco.obo", "physh.ttl"],
)
def test_published_taxonomies_load_whole(name):
    concepts = read_document(path := fetch(f"taxonomies/{name}")).concepts.values()
    in_use = [c for c in concepts if not (c.is_deprecated and name.endswith(".obo"))]
    found = len(in_use), sum(len(concept.parents) for concept in in_use)
    assert found == counted(name, path.read_text("utf-8"))


@pytest.mark.data
@pytest.mark.parametrize(
    ("name", "roots", "language", "breaches"),
    # The thesauri list their top concepts, NAICS has 20 sectors, and the last was counted by XPath.
    [
        ("uat.rdf", 11, "en", 2),
        ("kldb.ttl", 10, "de", 0),
        ("naics-2017.xlsx", 20, "", 0),
        ("mouse-anatomy.owl", 1050, "", 0),
    ],
)
@pytest.mark.filterwarnings("ignore:.*deprecated")
def test_published_taxonomies_have_their_roots(name, roots, language, breaches):
    tree = read_taxonomy(fetch(f"taxonomies/{name}"))
    found = (tree.parents.counts == 0).sum(), tree.language, len(tree.faults)
    assert found == (roots, language, breaches)


TWO_PATHS = "1,Food,Essen,1\n2,Food > Fruit,Essen > Obst,2\n3,Food > Nuts,Essen > Nüsse,2\n"


@pytest.mark.parametrize("header", ["id,path_en,path_de,level", "id,Category EN,Category DE,n"])
def test_paths_are_read_from_the_column_of_the_language(file, header):
    path = file("a.csv", f"{header}\n{TWO_PATHS}")
    assert list(read_taxonomy(path)) == [("Fruit", "Food"), ("Nuts", "Food")]
    assert list(read_taxonomy(path, language="de")) == [("Obst", "Essen"), ("Nüsse", "Essen")]


def test_a_path_with_no_language_is_the_default(file):
    path = file("a.csv", f"id,path,path_de,level\n{TWO_PATHS}4,Tools,,1\n")
    assert read_taxonomy(path).labels == ["Food", "Fruit", "Nuts", "Tools"]
    with pytest.warns(InputWarning, match="no path on line 5"):
        assert read_taxonomy(path, language="de").labels == ["Essen", "Obst", "Nüsse"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"nr,ours,theirs,n\n{TWO_PATHS}", 'Paths are in "ours", "theirs"'),
        (f"Our shop\n\nnr,ours,theirs,n\n{TWO_PATHS}", 'Paths are in "ours", "theirs"'),
        (TWO_PATHS, "several columns hold paths"),
        ("path,n\nFood,1\nFood > Figs,1\nFood > Bread, Rolls,2\n", "line 4 has more cells"),
        ("name,parent\nPears,Food > Fruit\nFigs,Food > Fruit\n", 'Paths are in "parent"'),
        ("ours,n\nFood > Figs,1\nFood > Nuts,1\nFood > Bread, Rolls,2\n", "line 4 has more cells"),
    ],
)
def test_a_table_whose_paths_are_unclear_is_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_taxonomy(file("a.csv", text))


@pytest.mark.parametrize(
    "text",
    [
        'ours,n\n"Food, Drink",1\n"Food, Drink > Figs",2\n"Food, Drink > Nuts",2\n',
        "Food, Drink\nFood, Drink > Figs\nFood, Drink > Nuts\n",
        "1 - Food, Drink\n2 - Food, Drink > Figs\n3 - Food, Drink > Nuts\n",
    ],
)
def test_a_path_may_hold_commas(file, text):
    assert read_taxonomy(file("a.csv", text)).labels == ["Food, Drink", "Figs", "Nuts"]
