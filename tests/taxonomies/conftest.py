import pytest

from conceptree import apply_decisions


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return path

    return write


@pytest.fixture
def applied(file, tmp_path):
    """Apply decisions, given as CSV, to a file with this name and content. Give the new file."""

    def apply(name, content, decisions, output=None, **options):
        output = tmp_path / (output or f"new-{name}")
        apply_decisions(file(name, content), file("decisions.csv", decisions), output, **options)
        return output

    return apply
