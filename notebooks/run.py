"""Build, test and reproduce the book. The Makefile's targets call this."""

import argparse
import sys
from pathlib import Path

import yaml

from runner import book, checks, execution, runs, spreading


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=Path, default=runs.RUNS, help="another list of runs")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("book", help="run the tutorials and render the book")
    commands.add_parser("test", help="ruff, mypy, import-linter, pytest and nbval")
    commands.add_parser("quick", help="ruff, and the tests that are fast and need no download")
    commands.add_parser("status", help="list the runs, and why any is stale")
    reproduce = commands.add_parser("reproduce", help="rerun the stale runs, or those named")
    reproduce.add_argument("names", nargs="*", help="names of runs; * matches anything")
    reproduce.add_argument("--jobs", type=int, default=1, help="runs to do at once")
    reproduce.add_argument(
        "--scheduler", help="the address of a Dask cluster that shares the clone"
    )
    nbval = commands.add_parser("nbval", help="check executed notebooks against a rerun")
    nbval.add_argument("names", nargs="*", help="names of runs (default: those that CI checks)")
    notebook = commands.add_parser("notebook", help="run one notebook with your own parameters")
    notebook.add_argument("source", type=Path)
    notebook.add_argument("output", type=Path)
    notebook.add_argument("-p", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"))
    args = parser.parse_args()

    if args.command == "book":
        book.build()
    elif args.command == "test":
        checks.test(runs.read_runs(args.runs))
    elif args.command == "quick":
        checks.quick()
    elif args.command == "nbval":
        listed = runs.read_runs(args.runs)
        checks.nbval(runs.select(listed, args.names) or [run for run in listed if run.nbval])
    elif args.command == "status":
        for run in runs.read_runs(args.runs):
            print(f"{run.name:40} {runs.staleness(run) or 'up to date'}")
    elif args.command == "reproduce":
        listed = runs.read_runs(args.runs)
        chosen, force = runs.select(listed, args.names) or listed, bool(args.names)
        if args.jobs != 1 or args.scheduler:
            chosen = spreading.spread(chosen, args.runs, force, args.jobs, args.scheduler)
        execution.reproduce(chosen, force=force)
    else:
        defaults = runs.defaults(runs.read_source(args.source))
        # A parameter that is text by default stays text, so that 007 does not become 7.
        given = {k: v if isinstance(defaults.get(k), str) else yaml.safe_load(v) for k, v in args.p}
        execution.execute(args.source, args.output, given, folder=Path.cwd())
        print(f"Wrote {args.output}")


if __name__ == "__main__":
    try:
        main()
    except runs.RunError as error:
        sys.exit(f"Error: {error}")
