"""Ask a dashboard for its panels as `assets/panel.js` does, without a browser."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import httpx

CALLBACK = "_dash-update-component"
_POLL_SECONDS = 0.1
_CONNECTIONS = 6
_PATIENCE_SECONDS = 300


def nodes(content):
    """Every component and every piece of text, in reading order."""
    if isinstance(content, list):
        for child in content:
            yield from nodes(child)
    elif content is not None:
        yield content
        if isinstance(content, dict):
            yield from nodes(content["props"].get("children"))


def of_type(content, name):
    return [node for node in nodes(content) if isinstance(node, dict) and node["type"] == name]


def text_of(content):
    return "".join(node for node in nodes(content) if isinstance(node, str))


def profiles(content):
    """The id and name of each link to a profile."""
    links = [(urlsplit(link["props"]["href"]), link) for link in of_type(content, "A")]
    return [
        (parse_qs(url.query)["id"][0], text_of(link))
        for url, link in links
        if url.path.endswith("/profile") and "id" in parse_qs(url.query)
    ]


def request_for(panel, query, path="", viewer="viewer"):
    slot = {"panel": panel}
    view = {"path": path, "query": query, "width": 1200, "epoch": 0}
    return {
        "output": '{"panel":["MATCH"]}.reply',
        "outputs": {"id": slot, "property": "reply"},
        "inputs": [{"id": slot, "property": "request", "value": {"view": view, "viewer": viewer}}],
        "changedPropIds": [f'{{"panel":"{panel}"}}.request'],
        "state": [{"id": slot, "property": "id", "value": slot}],
    }


class Visitor(httpx.Client):
    """One tab."""

    def __init__(self, address, patience=_PATIENCE_SECONDS, **options):
        super().__init__(base_url=address, timeout=patience, trust_env=False, **options)
        self._patience = patience
        self._viewer, self._asked, self._slots = secrets.token_hex(8), {}, []

    def ask(self, panel, query=None, path=""):
        """A panel's content, polled for while it is being worked on."""
        request = request_for(panel, query or {}, path, self._viewer)
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            (answer,) = (
                self.post(CALLBACK, json=request).raise_for_status().json()["response"].values()
            )
            reply = answer["reply"]
            assert reply["view"] == request["inputs"][0]["value"]["view"], "another's answer"
            if "content" in reply:
                return reply["content"]
            time.sleep(_POLL_SECONDS)
        raise TimeoutError(f"The panel {panel} was never drawn.")

    def show(self, path="", query=None):
        """Go to an address. Gives the panels that have to be drawn again, by name."""
        if not self._slots:
            layout = self.get("_dash-layout").raise_for_status().json()
            self._slots = [slot["props"] for slot in of_type(layout, "Slot")]
        views = {
            slot["id"]["panel"]: (
                {k: v for k, v in (query or {}).items() if k in slot["reads"]},
                path,
            )
            for slot in self._slots
            if slot.get("path") in (None, path)
        }
        changed = [panel for panel, view in views.items() if view != self._asked.get(panel)]
        self._asked = views
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            contents = pool.map(lambda panel: self.ask(panel, *views[panel]), changed)
            return dict(zip(changed, contents, strict=True))
