"""The `conceptree` command."""

import atexit
import gc
import io
import os
import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from conceptree import __version__
from conceptree.cli import features, isa
from conceptree.cli.output import note
from conceptree.errors import ConceptreeError
from conceptree.io.writing import overwriting


def _start_forcing(context: typer.Context, wanted: bool) -> None:
    if wanted:
        context.with_resource(overwriting())


_shared = typer.Typer(add_completion=False)


@_shared.command()
def _options_of_writers(
    force: Annotated[
        bool,
        typer.Option(
            "--force",
            expose_value=False,
            callback=_start_forcing,
            help="Overwrite the output even if it is a file of yours, or you have changed it.",
        ),
    ] = False,
) -> None:
    """Never run. It declares what `_Commands` adds to every command that has `--output`."""


class _Commands(TyperGroup):
    """The groups of commands, in which each that writes a file gets `--force`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        shared = typer.main.get_command(_shared).params
        for group in self.commands.values():
            for command in getattr(group, "commands", {}).values():
                if any("--output" in parameter.opts for parameter in command.params):
                    command.params.extend(shared)


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.add_typer(features.app, name="features")
app.add_typer(isa.app, name="isa")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"conceptree {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find and count the topics in a table of texts, and check, extend and apply taxonomies."""


def main(args: list[str] | None = None) -> None:
    """Run a command and exit. Refusals and warnings are one line each, on stderr."""
    if args is None:
        # Looking for garbage among the libraries' objects takes a quarter of a query's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe gets UTF-8 in any locale; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
        try:
            app(args, prog_name="conceptree")
        except BrokenPipeError:
            # The reader (`head`, say) has gone; Python would complain again when it flushes.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except ConceptreeError as error:
            _refuse(str(error))
        except OSError as error:
            _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        except MemoryError:
            _refuse("Out of memory. Try with fewer rows.")


def _refuse(message: str) -> None:
    note(f"Error: {message}")
    sys.exit(1)
