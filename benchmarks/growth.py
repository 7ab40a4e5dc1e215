"""Time and memory at the patent size and at ten times it."""

import os
import tempfile
from unittest.mock import patch
from urllib.parse import urlencode

from playwright.sync_api import Browser

import versarank
from benchmarks import timing
from benchmarks.browser import session
from versarank import store
from versarank.runtime import home


def _measure(browser: Browser, scale: float, seed: int) -> dict[str, str]:
    found = {}

    def command(label: str, *arguments: object) -> None:
        seconds, peak = timing.run(*arguments)
        found[label] = f"{timing.duration(seconds)}, {timing.gigabytes(peak)}"

    with tempfile.TemporaryDirectory() as tables:
        timing.run(
            "synth", "--like", "patents", "--scale", scale, "--seed", seed, "--tables", tables
        )
        command("`import`", "import", tables, "--name", "large")
    found["stored"] = timing.gigabytes(store.list_datasets()[0].bytes)
    command("`precompute`, all kinds and methods", "precompute", "large")
    corpus = versarank.load("large")
    found["works, citations"] = "{works:,}, {citations:,}".format(**corpus.counts)
    kept = (file.stat().st_size for file in home.cache_folder().rglob("*") if file.is_file())
    found["cache"] = timing.gigabytes(sum(kept))
    found["`scores`"] = timing.duration(timing.in_turns([lambda: versarank.scores(corpus)], 3)[0])
    leaders, last = versarank.rank(corpus, top=2).to_dict("records"), corpus.span[1]
    with session(browser, "large") as user:
        actions = {
            "start to first chart": [user.first_chart],
            "switch to inventors": [user.act(set={"by": "author"})],
            "sort by TI": [user.act(set={"sort": "ti"})],
        }
        # The first turn comes while the server is still preparing itself.
        for turn, leader in enumerate(leaders):
            profile = f"{user.address}profile?{urlencode({'id': leader['id']})}"
            steps = {
                "type-ahead": {"type": ["[name='~find']", leader["name"][:5]]},
                "a new 10-year window": {"set": {"years": f"{last - 11 + turn}-{last - 2 + turn}"}},
                "open Rank gain": {"open": f"{user.address}gain"},
                "whole profile": {"open": profile},
            }
            for label, step in steps.items():
                actions.setdefault(label, []).append(user.act(**step))
            user.act(open=f"{user.address}?by=author")
    found |= {label: " / ".join(map(timing.duration, each)) for label, each in actions.items()}
    return {**found, "server's resident memory": timing.gigabytes(user.peak_memory)}


def run(browser: Browser, seed: int, scale: float) -> None:
    columns = []
    for times in (1, 10):
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            patch.dict(os.environ, VERSARANK_HOME=folder),
        ):
            columns.append(_measure(browser, times * scale, seed))
    timing.begin_table("Growth (time, peak memory)", "", "patent size", "ten times it")
    for label in columns[0]:
        timing.row(label, *(column[label] for column in columns))
