"""Ask a language model on an OpenAI-compatible server, and on no other."""

import json
import os
import time
from typing import Any
from urllib.parse import urlsplit

from conceptree.errors import ConceptreeError, InputError

KEY_VARIABLE = "CONCEPTREE_LLM_KEY"
"""Not OPENAI_API_KEY, which would then go to any server that is named."""
_MOST_BYTES = 100_000


class NoAnswerError(ConceptreeError):
    """The server is slow, refuses, or does not answer in the form that was asked for."""


class Chat:
    """A model at a `url` such as http://localhost:8080/v1. An answer may take `timeout` seconds."""

    def __init__(self, url: str, model: str, timeout: float) -> None:
        import requests

        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError(f'"{url}" is no address of a server, as http://localhost:8080/v1 is.')
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.url = parts._replace(path=f"{path}/chat/completions").geturl()
        self.model, self.timeout, self._session = model, timeout, requests.Session()
        # A proxy in the environment must not see what is sent to this computer.
        self._session.trust_env = parts.hostname not in ("localhost", "127.0.0.1", "::1")
        if key := os.environ.get(KEY_VARIABLE):
            self._session.headers["Authorization"] = f"Bearer {key}"

    def ask(self, prompt: str, fields: dict[str, int]) -> dict[str, str]:
        """Return a string for each of the `fields`, which give their greatest lengths."""
        from urllib3.exceptions import HTTPError

        strings = {field: {"type": "string"} for field in fields}
        schema = {"type": "object", "properties": strings, "required": [*fields]}
        form = {
            "name": "answer",
            "strict": True,
            "schema": schema | {"additionalProperties": False},
        }
        request = {
            "model": self.model,
            "messages": [{"role": "user", "content": prompt}],
            "response_format": {"type": "json_schema", "json_schema": form},
            "temperature": 0,
            "max_tokens": sum(fields.values()) // 2,
        }
        try:
            answer = json.loads(self._post(request)["choices"][0]["message"]["content"])
            found = {field: " ".join(answer[field].split()) for field in fields}
        except (OSError, HTTPError) as error:
            raise NoAnswerError(f"it did not answer ({type(error).__name__})") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise NoAnswerError("its answer was not the JSON that was asked for") from None
        if any(not 0 < len(found[field]) <= most for field, most in fields.items()):
            raise NoAnswerError("its answer was empty or too long")
        return found

    def _post(self, request: dict[str, Any]) -> Any:
        deadline, body = time.monotonic() + self.timeout, b""
        options: Any = {"timeout": self.timeout, "stream": True, "allow_redirects": False}
        with self._session.post(self.url, json=request, **options) as response:
            if response.status_code != 200:
                raise NoAnswerError(f"it answered with the status {response.status_code}")
            while part := response.raw.read1(4096, decode_content=True):
                if time.monotonic() > deadline or len(body := body + part) > _MOST_BYTES:
                    raise NoAnswerError("its answer did not end")
        return json.loads(body)
