"""The command line and a browser, for any test."""

import os
import shutil

import pytest


@pytest.fixture
def cli(capsys):
    """Run the command line in this process, returning its exit code, stdout and stderr."""
    from conceptree.cli.app import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, or the Firefox whose path is in CONCEPTREE_FIREFOX, driven by Playwright.

    Firefox 153 needs Playwright 1.60: version 1.66 sends it a command that it does not know.
    """
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox := os.environ.get("CONCEPTREE_FIREFOX"):
            launched = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=firefox,
                # The panel of downloads would take the keyboard from the page.
                firefox_user_prefs={"browser.download.alwaysOpenPanel": False},
            )
        else:
            launched = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield launched
        launched.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Only tests marked `encoder`, and the book, use the default encoder. The rest count words."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".py" and not item.get_closest_marker("encoder"):
            patch.setenv("CONCEPTREE_EMBEDDER", "weighted-lsa")
            patch.setenv("CONCEPTREE_TAXONOMY_VECTORS", "packaged")
        return (yield)
