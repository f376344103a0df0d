"""`conceptree isa`: train a model, score pairs and place terms."""

from pathlib import Path
from typing import Annotated, Any

import typer

from conceptree.cli.isa_filing import classify, map_taxonomies
from conceptree.cli.isa_options import (
    EncoderOption,
    IdOption,
    LabelOption,
    ModelOption,
    ParentOption,
    VectorsOption,
    model_and_neighbours,
    open_model,
    vectors_named,
)
from conceptree.cli.isa_show import show
from conceptree.cli.isa_upkeep import build, check, evaluate
from conceptree.cli.isa_versions import apply, diff
from conceptree.cli.output import (
    EncodingOption,
    Format,
    FormatOption,
    SeparatorOption,
    SheetOption,
    note,
    print_listing,
    progress_bars,
)
from conceptree.cli.taxonomy_options import LanguageOption
from conceptree.errors import InputError
from conceptree.io.writing import check_output

app = typer.Typer(
    no_args_is_help=True, help="Work with taxonomies: classify items, place terms, check and map."
)

_WORDNET = "wordnet"


@app.command()
def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    taxonomy: Annotated[
        Path | None,
        typer.Argument(
            metavar="[TAXONOMY]", help="A taxonomy's file. Without one, English WordNet."
        ),
    ] = None,
    method: Annotated[
        str, typer.Option(help="Give `paper` for the method of Sato et al., as published.")
    ] = "refined",
    vectors: VectorsOption = None,
    steps: Annotated[int | None, typer.Option(min=1, help="The most batches to train on.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="The random seed.")] = 0,
    jobs: Annotated[
        int, typer.Option(help="How many processor threads to use; -1 means all.")
    ] = -1,
    device: Annotated[str, typer.Option(help="Where torch trains: cpu or cuda.")] = "cpu",
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
) -> None:
    """Train a model on your taxonomy or on WordNet, and report its quality on held-out terms."""
    from threadpoolctl import threadpool_limits

    from conceptree.datasets import wordnet_pairs
    from conceptree.isa import IsA

    check_output(output, taxonomy, vectors, kind="isa")
    reading = {"language": language, "encoding": encoding, "sheet": sheet, "separator": separator}
    pairs: Any = _open_taxonomy(taxonomy, id=id, label=label, parent=parent, **reading)
    with progress_bars(), threadpool_limits(jobs if jobs > 0 else None):
        opened = None if vectors is None else vectors_named(vectors, device)
        adapt = pairs is not None and method == "refined"
        adapt = adapt and (opened is None or IsA.pretrained().accepts(opened))
        model = IsA(
            method=method,
            vectors=opened,
            steps=steps,
            adapt=adapt,
            device=device,
            random_state=seed,
        )
        if pairs is None:
            pairs = wordnet_pairs.relations() if method == "paper" else IsA.pretrained().taxonomy_
        model.fit(pairs).save(output)
    quality = model.held_out_
    before = quality.get("average_precision_before")
    print(
        f"Held out {quality['held_out_terms']:,} terms, in {quality['held_out_pairs']:,} pairs. "
        "Against as many false pairs:\n"
        f"  average precision  {quality['average_precision']:.3f}"
        + ("" if before is None else f"  (the packaged model, before adapting: {before:.3f})")
        + f"\n  accuracy           {quality['accuracy']:.3f}"
    )
    note(f"Wrote {output}")


@app.command()
def score(
    hyponym: Annotated[str | None, typer.Argument(help="The narrower term.")] = None,
    hypernym: Annotated[str | None, typer.Argument(help="The broader term.")] = None,
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A file with a narrower and a broader term in each row."),
    ] = None,
    taxonomy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answer from this taxonomy of yours.")
    ] = None,
    model: ModelOption = None,
    vectors: VectorsOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Say how likely it is that HYPONYM is a kind of HYPERNYM, and why."""
    from conceptree.isa import score_table
    from conceptree.taxonomies.pairs import read_pairs

    if pairs is not None and hyponym is None:
        asked = read_pairs(pairs, encoding=encoding)
    elif pairs is None and hyponym is not None and hypernym is not None:
        asked = [(hyponym, hypernym)]
    else:
        raise InputError("Give either two terms, as in `isa score swan bird`, or --pairs FILE.")
    fitted = open_model(model, vectors)
    reading = {"language": language, "encoding": encoding, "sheet": sheet, "separator": separator}
    own = _open_taxonomy(taxonomy, id=id, label=label, parent=parent, **reading)
    print_listing(score_table.COLUMNS, score_table.rows(fitted, asked, own), format)


@app.command()
def parents(
    term: Annotated[
        list[str] | None, typer.Argument(metavar="[TERM]...", help="The terms to place.")
    ] = None,
    terms: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A file of terms, perhaps with synonyms and definitions."
        ),
    ] = None,
    taxonomy: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A taxonomy's file, or `wordnet`. The default is the model's own.",
        ),
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many parents to list for each term.")
    ] = 5,
    model: ModelOption = None,
    vectors: EncoderOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Suggest parents for new terms, with the similar concepts that support each."""
    from conceptree.isa.ranking.entries import as_entries, read_entries
    from conceptree.isa.tasks import placing

    if bool(term) == (terms is not None):
        raise InputError("Give either terms, as in `isa parents quadcopter`, or --terms FILE.")
    asked = as_entries(term or []) if terms is None else read_entries(terms, encoding)
    reading = {"language": language, "encoding": encoding, "sheet": sheet, "separator": separator}
    with progress_bars():
        if taxonomy == _WORDNET and not Path(taxonomy).is_file():
            links = open_model(None).taxonomy_ if model else None
        else:
            links = _open_taxonomy(taxonomy, id=id, label=label, parent=parent, **reading)
        fitted, neighbours = model_and_neighbours(model, vectors)
        rows = placing.rows(fitted, asked, links, top, neighbours)
    print_listing(placing.columns(asked), rows, format)


app.command()(classify)
app.command("map")(map_taxonomies)
for command in (check, evaluate, apply, diff, build, show):
    app.command()(command)


def _open_taxonomy(path: str | Path | None, **reading: str | None) -> Any:
    from conceptree.taxonomies.reading import read_taxonomy

    return None if path is None else read_taxonomy(path, **reading)
