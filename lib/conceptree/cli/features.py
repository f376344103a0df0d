"""`conceptree features`: fit a tree and print it. The questions to it are in features_queries."""

import shlex
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer

from conceptree.cli import features_coding as coding
from conceptree.cli import features_edits as edits
from conceptree.cli import features_members as members
from conceptree.cli import features_names as names
from conceptree.cli import features_new_rows as new_rows
from conceptree.cli import features_queries as queries
from conceptree.cli.features_options import (
    Embeddings,
    Model,
    NameColumn,
    Picture,
    SourceOption,
    TextColumns,
    Where,
    open_model,
    source_of,
)
from conceptree.cli.features_report import report
from conceptree.cli.output import (
    EncodingOption,
    Format,
    FormatOption,
    SeparatorOption,
    SheetOption,
    note,
    print_frame,
    printable,
    progress_bars,
)
from conceptree.errors import InputError, TooLongError
from conceptree.io.writing import check_output

app = typer.Typer(
    no_args_is_help=True,
    help="Find, code and count the topics of a table of texts. A topic is called a feature.",
)

_LARGE_BYTES = 100_000_000
_SAMPLING = (
    "With --sample 50000, fit draws its rows from a CSV, JSON Lines or Parquet file of any length, "
    "and tag then goes through all of them."
)


@app.command()
def fit(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A table such as CSV, Excel, JSON, Parquet or SPSS, or a folder of texts. "
            "Without one, a made-up hotel survey.",
        ),
    ] = None,
    name: NameColumn = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    where: Where = None,
    frame: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Your own codes: a list of names, or a table with name and perhaps description, "
            "parent and examples.",
        ),
    ] = None,
    codes: Annotated[
        str | None,
        typer.Option(
            metavar="COL",
            help='Learn from the codes in this column, joined by ";", or in the 0/1 columns '
            '"FIRST..LAST".',
        ),
    ] = None,
    embedder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A sentence encoder's name or folder, or weighted-lsa to count words instead.",
        ),
    ] = None,
    embeddings: Embeddings = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help='"paper" for that of Alshaikh et al.')
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="The levels of the tree.")] = None,
    roots: Annotated[
        int | None, typer.Option(min=1, help="The most features at the top. Without it, 30.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="A word to leave out. May be repeated.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word or phrase never to drop. May be repeated."),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=20, metavar="N", help="Fit so many rows, drawn evenly from the file."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The random seed.")] = 0,
    jobs: Annotated[int | None, typer.Option(help="Workers; -1 for one on each core.")] = None,
    device: Annotated[
        str, typer.Option(metavar="NAME", help='"cpu" or "cuda". An encoder uses a GPU by itself.')
    ] = "auto",
) -> None:
    """Find the features (topics or themes) in a table of texts, save them and print their tree."""
    from conceptree.features.estimator import FeatureHierarchy
    from conceptree.io.embeddings import read_embeddings

    if embedder and embeddings:
        raise InputError("Give --embedder or --embeddings, not both.")
    if file is None and sample:
        raise InputError("--sample draws rows from a file, and no file was given.")
    if file is None and (name or text):
        raise InputError("--name and --text choose columns of a file, and no file was given.")
    if sample and (where or codes):
        raise InputError(f"{'--where' if where else '--codes'} needs all rows. Leave out --sample.")
    edits.check_model_output(output, file, embeddings, frame)
    options = {
        "method": method,
        "embedder": embedder,
        "depth": depth,
        "ignore": ignore,
        "keep": keep,
    }
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    model = FeatureHierarchy(roots=roots, random_state=seed, n_jobs=jobs, device=device, **given)

    reading = {"encoding": encoding, "sheet": sheet, "separator": separator}
    vectors = read_embeddings(embeddings) if embeddings else None
    if file and not sample and file.is_file() and file.stat().st_size > _LARGE_BYTES:
        note(f"{file} is large, and a fit holds all of it in memory. {_SAMPLING}")
    with progress_bars():
        try:
            entities, vectors = _read(file, name, text, reading, where, sample, seed, vectors)
            note(f"{file or 'Demo (made-up hotel survey)'}: {entities}.")
            model.fit(entities, embeddings=vectors, frame=frame, codes=codes)
        except (TooLongError, MemoryError) as error:
            problem = error if isinstance(error, TooLongError) else "Out of memory."
            raise InputError(f"{problem} {_SAMPLING}") from None
    model.metadata_["columns"]["name_asked"] = name is not None
    model.save(output)
    print(model.tree_.format(2))
    note(f"{model.tree_.remainder} Saved {len(model.tree_):,} features to {output}.")
    if frame or codes:
        note(
            f"To correct them: conceptree features review {shlex.quote(str(output))} -o check.xlsx"
        )
    note(f"To explore them: conceptree features report {shlex.quote(str(output))} -o report.html")
    if sample and entities.total > sample:
        files = shlex.join([str(output), str(file)])
        note(f"To tag every row: conceptree features tag {files} -o tags.csv")


def _read(
    file: Path | None,
    name: str | None,
    text: list[str] | None,
    reading: dict[str, Any],
    where: list[str] | None,
    sample: int | None,
    seed: int,
    vectors: Any,
) -> tuple[Any, Any]:
    """Return the rows to fit, and those of the user's `vectors` that belong to them."""
    from conceptree.datasets.demo import demo_entities
    from conceptree.features.inputs import as_embeddings
    from conceptree.features.queries.user_table import chosen
    from conceptree.features.streaming.sample import read_sample
    from conceptree.io.tables import read_entities

    if file and sample:
        part: Any = read_sample(file, sample, name, text, **reading, random_state=seed)
        total = part.total
    else:
        whole = read_entities(file, name, text, **reading) if file else demo_entities()
        if not where:
            return whole, vectors
        part, total = chosen(whole, where), len(whole)
    return part, None if vectors is None else as_embeddings(vectors, total)[part.rows]


@app.command()
def tree(
    model: Model,
    depth: Annotated[int | None, typer.Option(min=1, help="The levels to print.")] = None,
    examples: Annotated[
        int, typer.Option(min=0, metavar="N", help="Show so many typical rows of each feature.")
    ] = 0,
    where: Where = None,
    source: SourceOption = None,
    output: Picture = None,
    format: FormatOption = Format.table,
) -> None:
    """Print the tree of features."""
    from conceptree.features.coding.auditing import audit_note
    from conceptree.features.queries.selecting import select

    fitted, shown = open_model(model), defaultdict(list)
    if output:
        check_output(output, model, kind="picture")
    features, source = fitted.tree_, source_of(fitted, source)
    if where:
        features = features.recounted(fitted.rows_, select(fitted, where, source))
    frame = features.to_frame()[[not depth or feature.level <= depth for feature in features]]
    if output:
        from conceptree.viz.saving import save_picture
        from conceptree.viz.tree import plot_tree

        save_picture(plot_tree(frame, roots=len(features.roots)), output)
        note(f"Wrote {output}.")
    if examples:
        among = {"where": where} if where else {}
        for row in fitted.examples(examples, depth=depth, source=source, **among).itertuples():
            shown[row.id].append(printable(f"#{row.row} {row.text or row.name}"))
        frame = frame.assign(examples=["\n".join(shown[id]) for id in frame["id"]])
    if format is Format.table:
        print(features.format(depth, shown))
        note(f"{features.remainder} {audit_note(fitted)}".strip())
    else:
        print_frame(frame, format)


for module in (new_rows, members, queries, edits, coding):
    for command in module.COMMANDS:
        app.command()(command)
app.command()(names.name)
app.command()(report)
