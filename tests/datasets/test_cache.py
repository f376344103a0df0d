import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from conceptree.datasets import cache
from conceptree.errors import DownloadError

CONTENT = b"pinned bytes\n" * 100
NAME = "set/a file.txt"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on loopback that stands for upstream and for a mirror, and an empty cache."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(self.server.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.body, served.url = (
            [],
            CONTENT,
            f"http://127.0.0.1:{served.server_port}",
        )
        digest = hashlib.sha256(CONTENT).hexdigest()
        source = cache.Source(NAME, digest, True, f"{served.url}/upstream", "MIT")
        monkeypatch.setattr(cache, "sources", lambda: {NAME: source})
        monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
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


def test_a_selection_is_checked():
    cache.check_selection(NAME, ["a", "b"], cache.digest(["a", "b"]))
    with pytest.raises(DownloadError, match="not the pinned ones"):
        cache.check_selection(NAME, ["ab"], cache.digest(["a", "b"]))
