"""Naming by a language model, against a server made here."""

import copy
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from conceptree import FeatureHierarchy, InputError, InputWarning, demo_entities, load
from conceptree.text.encoder import ENGLISH


@pytest.fixture(scope="module")
def fitted():
    return FeatureHierarchy(depth=1).fit(demo_entities())


@pytest.fixture
def server():
    """Its `reply` takes the request's handler and the prompt, and returns the message's content."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            made.requests.append((self.path, dict(self.headers), request))
            with suppress(OSError):
                if content := made.reply(self, request["messages"][0]["content"]):
                    self.send_response(200)
                    self.end_headers()
                    choices = [{"message": {"content": content}}]
                    self.wfile.write(json.dumps({"choices": choices}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.requests, made.reply, made.url = [], apt, f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=[0.01], daemon=True).start()
        yield made
        made.shutdown()


def apt(handler, prompt, **changed):
    word = prompt.partition("typical words are: ")[2].partition(",")[0]
    return json.dumps({"name": f"About {word}", "summary": f"Guests mention {word}."} | changed)


def trickle(handler, prompt):
    handler.send_response(200)
    handler.end_headers()
    for _ in range(100):
        handler.wfile.write(b" ")
        time.sleep(0.02)


def redirect(handler, prompt):
    handler.send_response(307)
    handler.send_header("Location", "/elsewhere")
    handler.end_headers()


def test_names_are_written_saved_and_undone(fitted, server, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not for this server")
    copy.copy(fitted).rename("2", "Mine").save(path := tmp_path / "m.ctree")
    assert cli("features", "name", path, "--llm", server.url, "--llm-model", "small")[0] == 0
    tree = load(path).tree_
    assert [f.name for f in tree] == [
        f"About {f.words[0]}" if f.id != "2" else "Mine" for f in tree
    ]
    assert tree["1"].summary == f"Guests mention {tree['1'].words[0]}."
    assert [f.size for f in tree] == [f.size for f in fitted.tree_]
    assert {(path, request["model"]) for path, _, request in server.requests} == {
        ("/v1/chat/completions", "small")
    }
    assert "Authorization" not in server.requests[0][1]
    assert load(path).undo().tree_["1"].name == fitted.tree_["1"].name


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (lambda handler, prompt: time.sleep(0.5), "did not answer"),
        (trickle, "did not end"),
        (redirect, "status 307"),
        (lambda handler, prompt: handler.send_error(500), "status 500"),
        (lambda handler, prompt: "Sure! Here is a name:", "not the JSON"),
        (lambda handler, prompt: apt(handler, prompt, name="la " * 40), "too long"),
        (lambda handler, prompt: apt(handler, prompt, name="1.2"), "no short phrase"),
        (lambda handler, prompt: json.dumps({"name": "Zebras", "summary": "Zebras."}), "subject"),
    ],
)
def test_a_bad_server_leaves_the_names(fitted, server, reply, problem):
    model, server.reply = copy.copy(fitted), reply
    with pytest.raises(InputError, match=f"no name was changed.*{problem}"):
        model.name(server.url, "small", timeout=0.2)
    assert model.tree_ is fitted.tree_
    assert {path for path, *_ in server.requests} == {"/v1/chat/completions"}


def test_a_server_that_stops_is_asked_three_times_more(fitted, server):
    server.reply = lambda *given: apt(*given) if len(server.requests) == 1 else "?"
    with pytest.warns(InputWarning, match="keep their names"):
        named = copy.copy(fitted).name(server.url, "small")
    assert len(server.requests) == 4 < len(named)
    assert (named["name"] != named["before"]).tolist() == [True] + [False] * (len(named) - 1)


@pytest.mark.encoder
def test_a_vague_name_does_not_replace_a_clear_one(server):
    """A small model really gave this answer for the comments on staff."""
    model = FeatureHierarchy(embedder=ENGLISH, depth=1).fit(demo_entities())
    vague = {"name": "theme", "summary": "The staff were friendly and helpful."}
    server.reply = lambda handler, prompt: apt(handler, prompt, **vague)
    with pytest.raises(InputError, match="no name was changed"):
        model.name(server.url, "small")
