import errno
import hashlib
import io
import signal
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from conceptree.datasets import cache
from conceptree.errors import DownloadError, InputError
from experiments.datasets.selection import check_selection, digest

CONTENT = b"pinned bytes\n" * 100
NAME = "set/a file.txt"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on loopback that stands for upstream and for a mirror, and an empty cache."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(self.server.statuses.pop(0) if self.server.statuses else 200)
            self.send_header("Retry-After", "7")
            self.send_header("Content-Length", str(self.server.length))
            self.end_headers()
            self.wfile.write(self.server.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.statuses, served.waits = [], [], []
        served.body, served.length = CONTENT, len(CONTENT)
        served.url = f"http://127.0.0.1:{served.server_port}"
        monkeypatch.setattr("urllib3.util.retry.time.sleep", served.waits.append)
        digest = hashlib.sha256(CONTENT).hexdigest()
        source = cache.PinnedFile(NAME, digest, True, f"{served.url}/upstream", "MIT")
        monkeypatch.setattr(cache, "sources", lambda: {NAME: source})
        monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("CONCEPTREE_MIRROR", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
        yield served
        served.shutdown()


def test_a_file_is_downloaded_once_and_again_if_it_is_damaged(server):
    assert cache.fetch(NAME).read_bytes() == CONTENT
    cache.fetch(NAME).write_bytes(CONTENT[:10])
    assert server.asked == ["/upstream"]
    assert cache.fetch(NAME).read_bytes() == CONTENT


def test_a_mirror_is_a_url_or_a_folder(server, tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MIRROR", f"{server.url}/mirror/")
    copy = tmp_path / "mirror" / NAME
    copy.parent.mkdir(parents=True)
    cache.fetch(NAME).rename(copy)
    monkeypatch.setenv("CONCEPTREE_MIRROR", str(tmp_path / "mirror"))
    assert cache.fetch(NAME).read_bytes() == CONTENT
    assert server.asked == ["/mirror/set/a%20file.txt"]


@pytest.mark.parametrize("body", [CONTENT.upper(), CONTENT[:50]], ids=["changed", "cut short"])
def test_a_wrong_download_leaves_nothing(server, tmp_path, body):
    server.body = body
    with pytest.raises(DownloadError, match=NAME):
        cache.fetch(NAME)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_with_no_network_the_message_names_the_file_and_its_address(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(DownloadError, match=f"{NAME}.*{server.url}/upstream.*CONCEPTREE_MIRROR"):
        cache.fetch(NAME)


def test_a_busy_server_is_asked_again_after_the_wait_that_it_names(server):
    server.statuses += [429, 503]
    assert cache.fetch(NAME).read_bytes() == CONTENT
    assert (len(server.asked), server.waits) == (3, [7, 7])


@pytest.mark.parametrize(("status", "tries"), [(429, 5), (404, 1)])
def test_a_refusal_names_the_status(server, status, tries):
    server.statuses += [status] * 9
    with pytest.raises(DownloadError, match=f"HTTP status {status}"):
        cache.fetch(NAME)
    assert len(server.asked) == tries


def test_a_mirror_folder_must_exist(server, tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MIRROR", str(tmp_path / "typo"))
    with pytest.raises(InputError, match="typo, and there is no such folder"):
        cache.fetch(NAME)
    assert not server.asked


def test_a_page_in_place_of_an_unpinned_archive_is_not_kept(server, tmp_path, monkeypatch):
    source = replace(cache.sources()[NAME], whole=False)
    monkeypatch.setattr(cache, "sources", lambda: {NAME: source})
    with pytest.raises(DownloadError, match="did not give a whole archive"):
        cache.fetch(NAME)
    assert not (tmp_path / "cache" / NAME).exists()

    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    server.body, server.length = file.getvalue(), file.tell()
    cache.fetch(NAME).write_bytes(server.body[:-9])
    assert cache.fetch(NAME).read_bytes() == server.body
    assert (cache.fetch(NAME).read_bytes(), len(server.asked)) == (server.body, 3)


def test_a_full_disk_is_one_line_that_names_the_file(server, tmp_path, monkeypatch):
    def half_written(response, size):
        yield CONTENT[:9]
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("requests.Response.iter_content", half_written)
    with pytest.raises(DownloadError, match=f"{NAME}: cannot be saved .No space.*CONCEPTREE_CACHE"):
        cache.fetch(NAME)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM"])
def test_a_download_that_is_stopped_leaves_nothing(server, tmp_path, monkeypatch, ending):
    def stopped(response, size):
        yield CONTENT[:9]
        signal.raise_signal(getattr(signal, ending))

    monkeypatch.setattr("requests.Response.iter_content", stopped)
    before = signal.signal(getattr(signal, ending), signal.SIG_DFL)  # nohup would ignore SIGHUP.
    try:
        with pytest.raises(SystemExit):
            cache.fetch(NAME)
    finally:
        signal.signal(getattr(signal, ending), before)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_an_archive_with_the_wrong_selection_is_dropped(server):
    path = cache.fetch(NAME)
    check_selection(NAME, ["a", "b"], digest(["a", "b"]))
    with pytest.raises(DownloadError, match="not the pinned ones"):
        check_selection(NAME, ["ab"], digest(["a", "b"]))
    assert not path.exists()
