"""`python -m conceptree`."""

from conceptree.cli.app import main

main()
