"""The README's figures and its picture are those of the book's runs."""

from PIL import Image

from experiments.comparison import picture, report
from experiments.results import Results
from runner.runs import ROOT

README = " ".join((ROOT / "README.md").read_text("utf-8").split())
RESULTS = Results(ROOT / "data" / "results")


def row(label, figures):
    return f"| {label} | {' | '.join(f'{figure:.2f}' for figure in figures)} |"


def table_rows():
    found = report.stacked(RESULTS, report.runs(["coded"]), "summary")
    found = found.pivot_table("theme F1", "method", "domain")
    found = found[["Patient survey", "Restaurant reviews", "Bank queries"]]
    coded = RESULTS.read("coding/quality")["scores"].query("method == 'conceptree'")
    coded = coded.pivot_table("f1", "given", "data")[["Patients", "Restaurants", "Bank"]]
    return [
        row("Topics that conceptree finds by itself", found.loc["Default"]),
        row("Topics by BERTopic, for comparison", found.loc["BERTopic"]),
        row("Topics by NMF, for comparison", found.loc["NMF"]),
        row("Coding from the names of your codes alone", coded.loc["Names alone"]),
        row("Coding after you have coded 300 rows", coded.loc["300 random rows"]),
    ]


def classifying():
    ours = RESULTS.read("isa/filing")["classifying"].query("method == 'conceptree'")
    first = ours.set_index("examples")["first"]
    return (
        f"Without examples, the top suggestion was right for {first[0]:.0%} of the purchases. "
        f"With 200 examples, it was right for {first[200]:.0%}."
    )


def test_the_figures_are_those_of_the_runs():
    assert [text for text in [*table_rows(), classifying()] if text not in README] == []
    assert f"in {RESULTS.read('beyond/refined-coded')['checks']['rows'].max():,} customer" in README


def test_the_picture_shows_the_tree_of_the_run():
    with Image.open(picture.PATH) as image:
        assert image.text["Description"] == report.outline(picture.bank_names())
