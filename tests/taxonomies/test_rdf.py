"""SKOS and OWL: what is read, what breaks SKOS, and what a change leaves as it was."""

import json
import random

import pytest
from rdflib import OWL, RDFS, SKOS, Graph, Literal, Namespace
from rdflib.compare import isomorphic

from conceptree import InputError, InputWarning, read_taxonomy

SHOP = Namespace("http://shop.example/")
PREFIXES = (
    f"@prefix s: <{SKOS}> .\n@prefix owl: <{OWL}> .\n@prefix r: <{RDFS}> .\n@prefix : <{SHOP}> .\n"
)
RDF_XML = f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">'
MOVE = "hyponym,better_parent\nSaws,Tools\n"
SYNTAXES = {"ttl": "turtle", "nt": "nt", "rdf": "xml", "xml": "pretty-xml", "jsonld": "json-ld"}


def graph(path):
    return Graph().parse(path, format=SYNTAXES[path.suffix[1:]].removeprefix("pretty-"))


def turtle(text):
    return Graph().parse(data=PREFIXES + text, format="turtle")


LANGUAGES = """
:a s:prefLabel "Fruit"@en-US, "Obst"@de, "水果"@zh-Hans, "生果"@zh-Hant .
:b s:prefLabel "Eggplant"@en-US, "Aubergine"@en-GB, "Melanzani"@de-AT, "Aubergine"@de,
   "茄子"@zh-Hans ; s:altLabel "Brinjal"@EN, "Eierfrucht"@de ; s:broader :a .
"""


@pytest.mark.parametrize(
    ("language", "labels", "synonyms"),
    [
        (None, ["Fruit", "Eggplant"], {"Brinjal", "Aubergine"}),
        ("en-gb", ["Fruit", "Aubergine"], {"Brinjal", "Eggplant"}),
        ("DE", ["Obst", "Aubergine"], {"Eierfrucht", "Melanzani"}),
        ("de-AT", ["Obst", "Melanzani"], {"Eierfrucht", "Aubergine"}),
        ("zh-CN", ["水果", "茄子"], set()),
    ],
)
def test_languages_match_as_bcp_47_says(file, language, labels, synonyms):
    found = read_taxonomy(file("a.ttl", PREFIXES + LANGUAGES), language=language)
    assert (found.labels, set(found.synonyms[1])) == (labels, synonyms)


def test_a_language_that_is_lacking_is_said_to_be(file):
    path = file("a.ttl", PREFIXES + LANGUAGES)
    with pytest.warns(InputWarning, match="1 concept.s. have no label in zh-Hant"):
        assert read_taxonomy(path, language="zh-TW").labels == ["生果", "Eggplant"]
    with pytest.raises(InputError, match=r"no label is in fr\. It has: de, en-US"):
        read_taxonomy(path, language="fr")
    with pytest.raises(InputError, match="no language's code"):
        read_taxonomy(path, language="German")


def test_one_english_label_does_not_make_a_thesaurus_english(applied):
    text = ':a s:prefLabel "Obst"@de, "Fruit"@en . :b s:prefLabel "Birne"@de ; s:broader :a .'
    output = applied("a.ttl", PREFIXES + text, "term,parent,id\nPflaume,Obst,c\n")
    assert graph(output).value(SHOP.c, SKOS.prefLabel) == Literal("Pflaume", lang="de")


def test_the_declared_encoding_is_read_and_written(applied):
    text = f"""<?xml version="1.0" encoding="ISO-8859-2"?>\r\n{RDF_XML}
<s:Concept rdf:about="#1"><s:prefLabel>Čaj</s:prefLabel></s:Concept>
<s:Concept rdf:about="#2"><s:prefLabel>Šípek</s:prefLabel><s:broader rdf:resource="#1"/></s:Concept>
</rdf:RDF>"""
    output = applied("a.rdf", text.encode("iso-8859-2"), "term,parent\nHeřmánek,Čaj\n")
    assert set(read_taxonomy(output)) == {("Šípek", "Čaj"), ("Heřmánek", "Čaj")}
    assert Literal("Heřmánek") in graph(output).objects()


def test_triples_may_start_with_a_blank_node(file):
    text = f'_:n <{RDFS.comment}> "x" .\n<{SHOP.b}> <{SKOS.broader}> <{SHOP.a}> .\n'
    text += f'<{SHOP.a}> <{SKOS.prefLabel}> "Food" .\n'
    assert list(read_taxonomy(file("a.txt", text))) == [("b", "Food")]


def test_owl_gives_its_named_classes(file):
    text = """
    :Food a owl:Class ; r:subClassOf owl:Thing .
    :Pear a owl:Class ; r:label "pear"@en ; r:comment "Sweet." ; s:altLabel "Pyrus" ;
      r:subClassOf :Food, [ a owl:Restriction ; owl:onProperty :on ; owl:someValuesFrom :Tree ] .
    :Old a owl:Class ; owl:deprecated true . [] a owl:Class ; owl:unionOf (:Food :Pear) ."""
    with pytest.warns(InputWarning, match="1 deprecated"):
        found = read_taxonomy(file("a.owl", PREFIXES + text))
    assert (found.labels, list(found)) == (["Food", "pear"], [("pear", "Food")])
    assert (found.synonyms[1], found.definitions[1]) == (["Pyrus"], "Sweet.")


def test_json_ld_is_read_and_written_by_its_own_context(applied):
    context = {"@vocab": str(SKOS), "@base": str(SHOP), "id": "@id", "type": "@type"}
    context["prefLabel"] = {"@container": "@language"}

    def concept(id, label, *below):
        return {"id": id, "type": "Concept", "prefLabel": {"de": label}, "narrower": list(below)}

    tops = [concept("c1", "Food", concept("c3", "Saws")), concept("c2", "Tools")]
    text = json.dumps({"@context": context, "id": "scheme", "hasTopConcept": tops}, indent=1)
    decisions = "hyponym,better_parent,term,parent\nSaws,Tools,,\n,,Axes,Tools\n"
    output = applied("a.jsonld", text, decisions)
    assert set(read_taxonomy(output)) == {("Saws", "Tools"), ("Axes", "Tools")}
    assert graph(output).value(SHOP.c4, SKOS.prefLabel) == Literal("Axes", lang="de")


@pytest.mark.parametrize("context", ["ADDRESS", [{}, "ADDRESS"], {"@import": "ADDRESS"}])
def test_a_context_is_never_fetched(file, context):
    address = file("context.json", '{"@context": {}}').as_uri()
    text = json.dumps({"@graph": [{"@context": context}]}).replace("ADDRESS", address)
    with pytest.raises(InputError, match="no address is opened"):
        read_taxonomy(file("a.json", text))


@pytest.mark.parametrize(
    ("statement", "detail"),
    [
        (':c s:prefLabel "Other"@EN', "2 preferred labels in the language en"),
        (':c s:altLabel "C"@en', "both a preferred and an alternative"),
        (':c s:altLabel "x" ; s:hiddenLabel "x"', "both an alternative and a hidden"),
        (":a s:related :c", 'related to "A", which is also above it'),
        (":d s:broader :a", "no preferred label"),
        (":scheme s:hasTopConcept :b", 'top concept, but has the parent "A"'),
        (":c a s:Collection", "S37"),
        (":c a s:ConceptScheme", "S9"),
        (":c s:exactMatch :x . :x s:narrowMatch :c", "S46"),
        # The SKOS Reference gives these as consistent.
        (':c s:prefLabel "C"@en-GB ; s:altLabel "C"@de ; s:exactMatch :x ; s:closeMatch :x', ""),
        (":b s:topConceptOf :other", ""),
    ],
)
def test_the_integrity_conditions_of_skos(file, statement, detail):
    text = """:a s:prefLabel "A"@en ; s:topConceptOf :scheme .
    :b s:prefLabel "B"@en ; s:broader :a . :c s:prefLabel "C"@en ; s:broader :b . """
    faults = read_taxonomy(file("a.ttl", f"{PREFIXES}{text}{statement} .")).faults
    assert [(f.reason, detail in f.detail) for f in faults] == [("skos", True)] * bool(detail)


def test_turtle_keeps_comments_and_the_spelling_of_values(applied):
    text = """@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
# Food first.
:food s:prefLabel "Food" ; s:narrower :saws , # doubtful
   :pears .
:saws s:prefLabel 'Saws' ; :rank "007"^^xsd:integer, 007 ; :at "52.3702157"^^xsd:double ;
   s:broader :food ; :since "2020-01-02+01:00"^^xsd:date ; :picture <../img/a.png> .
:tools s:prefLabel "Tools" ; a s:Concept ; :note "not a date"^^xsd:date .
:pears s:prefLabel "Pears" .
"""
    expected = text.replace(":saws , #", "  #").replace("s:broader :food", "s:broader :tools")
    expected = expected.replace("date .", "date ; s:narrower :saws .")
    assert applied("a.ttl", PREFIXES + text, MOVE).read_text() == PREFIXES + expected


def test_xml_keeps_comments_entities_and_line_ends(applied):
    text = f"""<!DOCTYPE rdf:RDF [<!ENTITY shop "{SHOP}">]>
{RDF_XML}
  <!-- Food first. -->
  <s:Concept rdf:about="&shop;food" s:prefLabel="Food"/>
  <s:Concept rdf:about='&shop;saws'>
    <s:prefLabel><![CDATA[Saws]]></s:prefLabel><s:note>😀 a > b</s:note>
    <s:broader rdf:resource="&shop;food"></s:broader>
    <s:notation rdf:datatype="http://www.w3.org/2001/XMLSchema#integer">007</s:notation>
  </s:Concept>
  <s:Concept rdf:about="&shop;tools" s:prefLabel="Tools"/>
</rdf:RDF>""".replace("\n", "\r\n")
    expected = text.replace('"&shop;food"></s:broader>', f'"{SHOP}tools"/>')
    assert applied("a.rdf", "\ufeff" + text, MOVE).read_bytes().decode() == "\ufeff" + expected


@pytest.mark.parametrize("ending", [*SYNTAXES, "ru"])
def test_a_move_leaves_skos_consistent(applied, ending):
    labels = "".join(f':{n.lower()} s:prefLabel "{n}" ; a s:Concept . ' for n in ("Tools", "Saws"))
    same = labels + ':blades s:prefLabel "Blades" ; s:broader :saws ; s:broaderTransitive :saws . '
    same += ":scheme s:hasTopConcept :tools . :tools s:topConceptOf :scheme . "
    same += ':edges s:broader :blades ; s:broaderTransitive :blades, :saws ; s:prefLabel "Edges" . '
    old = same + ":scheme s:hasTopConcept :saws . :saws s:topConceptOf :scheme ; s:related :tools ."
    new = same + ":saws s:broader :tools . "
    new += "".join(f":{n} s:broaderTransitive :tools . " for n in ("saws", "blades", "edges"))
    name = "a.ttl" if ending == "ru" else f"a.{ending}"
    text = turtle(old).serialize(format=SYNTAXES.get(ending, "turtle"))
    with pytest.warns(InputWarning, match='"Saws" and "Tools" are no longer related'):
        output = applied(name, text, MOVE, f"new.{ending}")
    if ending == "ru":
        (found := turtle(old)).update(output.read_text())
    assert set(found if ending == "ru" else graph(output)) == set(turtle(new))


@pytest.mark.parametrize("ending", ["ttl", "nt", "rdf", "ru"])
def test_a_move_in_owl_takes_the_old_links_annotation_with_it(applied, ending):
    same = ":Tools a owl:Class . :Saws r:subClassOf [ a owl:Restriction ; owl:onProperty :p ] . "
    old = f"""{same} :Saws r:subClassOf :Food . [ a owl:Axiom ; owl:annotatedSource :Saws ;
      owl:annotatedProperty r:subClassOf ; owl:annotatedTarget :Food ; r:comment "Why not" ] ."""
    name = "a.ttl" if ending == "ru" else f"a.{ending}"
    text = turtle(old).serialize(format=SYNTAXES.get(ending, "turtle"))
    output = applied(name, text, MOVE, f"new.{ending}")
    if ending == "ru":
        (found := turtle(old)).update(output.read_text())
    found = found if ending == "ru" else graph(output)
    assert isomorphic(found, turtle(same + ":Saws r:subClassOf :Tools ."))


@pytest.mark.parametrize("ending", SYNTAXES)
@pytest.mark.parametrize("seed", range(6))
def test_random_decisions_change_just_their_statements(applied, ending, seed):
    rng = random.Random(seed)
    ways = rng.choice([["up"], ["down"], ["up", "down"]])

    def thesaurus(parents):
        made = turtle("".join(f':c{i} a s:Concept ; s:prefLabel "T{i}"@en . ' for i in parents))
        for child, parent in ((SHOP[f"c{i}"], SHOP[f"c{p}"]) for i in parents for p in parents[i]):
            for way in ways:
                made.add(
                    (child, SKOS.broader, parent) if way == "up" else (parent, SKOS.narrower, child)
                )
        return made

    parents = {i: rng.sample(range(i), min(i, rng.randint(1, 2))) for i in range(12)}
    compact = {"context": {"s": str(SKOS)}} if ending == "jsonld" and seed % 2 else {}
    text = thesaurus(parents).serialize(format=SYNTAXES[ending], **compact)
    decisions = "hyponym,hypernym,better_parent,reason,term,parent\n"
    for child in rng.sample(range(4, 12), 5):
        old = parents[child].pop(rng.randrange(len(parents[child])))
        if parents[child] and rng.random() < 0.5:
            decisions += f"T{child},T{old},,implied,,\n"
        else:
            parents[child].append(rng.choice(sorted(set(range(child)) - {old, *parents[child]})))
            decisions += f"T{child},T{old},T{parents[child][-1]},,,\n"
    for new in (12, 13):
        parents[new] = [rng.randrange(new)]
        decisions += f",,,,T{new},T{parents[new][0]}\n"
    assert set(graph(applied(f"a.{ending}", text, decisions))) == set(thesaurus(parents))


def test_the_sources_of_a_replaced_definition_are_said_to_go(applied):
    text = """:Saws r:subClassOf :Tools ; s:definition "Old" . [ owl:annotatedSource :Saws ;
      owl:annotatedProperty s:definition ; owl:annotatedTarget "Old" ; :source "ISBN:1" ] ."""
    with pytest.warns(InputWarning, match='definition of "Saws" had annotations'):
        applied("a.ttl", PREFIXES + text, "hyponym,definition\nSaws,New\n")


@pytest.mark.parametrize("ending", SYNTAXES)
@pytest.mark.parametrize("has_plain", [False, True])
def test_new_labels_are_in_skos_xl_where_the_old_ones_are(applied, ending, has_plain):
    xl = Namespace("http://www.w3.org/2008/05/skos-xl#")
    text = f"@prefix x: <{xl}> . :c2 s:broader :c1 . "
    for i, label in enumerate(["Food", "Fruit"], 1):
        text += f':c{i} a s:Concept ; x:prefLabel :l{i} . :l{i} x:literalForm "{label}"@en . '
        text += f':c{i} s:prefLabel "{label}"@en . ' * has_plain
    text = turtle(text).serialize(format=SYNTAXES[ending])
    new = graph(applied(f"a.{ending}", text, "term,parent,synonyms\nPlums,Fruit,Gages\n"))
    plums, gages = (Literal(label, lang="en") for label in ("Plums", "Gages"))
    assert list(new.objects(SHOP.c3, xl.prefLabel / xl.literalForm)) == [plums]
    assert list(new.objects(SHOP.c3, xl.altLabel / xl.literalForm)) == [gages]
    assert list(new.objects(SHOP.c3, SKOS.prefLabel | SKOS.altLabel)) == [plums] * has_plain
