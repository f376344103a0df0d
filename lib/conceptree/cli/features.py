"""`conceptree features`: fit a tree and print it. The questions to it are in features_queries."""

import shlex
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer

from conceptree.cli import features_edits as edits
from conceptree.cli import features_members as members
from conceptree.cli import features_new_rows as new_rows
from conceptree.cli import features_queries as queries
from conceptree.cli.features_options import (
    Embeddings,
    Model,
    NameColumn,
    Picture,
    SourceOption,
    TextColumns,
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
    no_args_is_help=True, help="From things and their descriptions to a tree of named features."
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
            help="CSV, TSV, JSON, JSON Lines, xlsx, Parquet or a folder of texts. "
            "Without one, the built-in data.",
        ),
    ] = None,
    name: NameColumn = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embedder: Annotated[
        str | None, typer.Option(metavar="NAME", help="How to turn texts into vectors.")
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
    """Find the features in a file of descriptions, save them and print the tree."""
    from conceptree.datasets.builtin_table import builtin_entities, builtin_with
    from conceptree.features.estimator import FeatureHierarchy
    from conceptree.features.inputs import as_embeddings
    from conceptree.features.streaming.sample import read_sample
    from conceptree.io.embeddings import read_embeddings
    from conceptree.io.tables import read_entities

    if embedder and embeddings:
        raise InputError("Give --embedder or --embeddings, not both.")
    if file is None and sample:
        raise InputError("--sample draws rows from a file, and no file was given.")
    if file is None and (name or text):
        raise InputError("--name and --text choose columns of a file, and no file was given.")
    check_output(output, file, embeddings, kind="features")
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
            if file and sample:
                entities: Any = read_sample(file, sample, name, text, **reading, random_state=seed)
                if vectors is not None:
                    vectors = as_embeddings(vectors, entities.total)[entities.rows]
            elif file:
                entities = read_entities(file, name, text, **reading)
            else:
                entities = builtin_entities()
            note(f"{file or 'Built-in data'}: {entities}.")
            model.fit(entities, embeddings=vectors)
        except (TooLongError, MemoryError) as error:
            problem = error if isinstance(error, TooLongError) else "Out of memory."
            raise InputError(f"{problem} {_SAMPLING}") from None
    if file is None:
        model.metadata_ = {"builtin": True}
        builtin_with(model.source_.digest, entities)
    model.save(output)
    print(model.tree_.format(2))
    note(f"{model.tree_.remainder} Saved {len(model.tree_):,} features to {output}.")
    note(f"To explore them: conceptree features report {shlex.quote(str(output))} -o report.html")
    if sample and entities.total > sample:
        files = shlex.join([str(output), str(file)])
        note(f"To tag every row: conceptree features tag {files} -o tags.csv")


@app.command()
def tree(
    model: Model,
    depth: Annotated[int | None, typer.Option(min=1, help="The levels to print.")] = None,
    examples: Annotated[
        int, typer.Option(min=0, metavar="N", help="Show so many members of each feature.")
    ] = 0,
    source: SourceOption = None,
    output: Picture = None,
    format: FormatOption = Format.table,
) -> None:
    """Print the tree of features."""
    fitted, shown = open_model(model), defaultdict(list)
    if output:
        check_output(output, model, kind="picture")
    features = fitted.tree_
    frame = features.to_frame()[[not depth or feature.level <= depth for feature in features]]
    if output:
        from conceptree.viz.saving import save_picture
        from conceptree.viz.tree import plot_tree

        save_picture(plot_tree(frame, roots=len(features.roots)), output)
        note(f"Wrote {output}.")
    if examples:
        for row in fitted.examples(
            examples, depth=depth, source=source_of(fitted, source)
        ).itertuples():
            shown[row.id].append(printable(f"#{row.row} {row.text or row.name}"))
        frame = frame.assign(examples=["\n".join(shown[id]) for id in frame["id"]])
    if format is Format.table:
        print(features.format(depth, shown))
        if features.remainder:
            note(features.remainder)
    else:
        print_frame(frame, format)


for command in (*new_rows.COMMANDS, *members.COMMANDS, *queries.COMMANDS, *edits.COMMANDS, report):
    app.command()(command)
