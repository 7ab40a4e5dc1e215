"""A count of one takes the singular, on every page and in every command."""

import re

import pytest

import versarank
from tests.dashboard.made import ANALYSES, replies, text_of
from tests.ranking.corpora import Work, build
from versarank import store
from versarank.cli.app import main

ALONE = {"author": ("A0",), "institution": ("I0",)}
ONES = {
    "one work": [Work("W0", 2000, ("Physics",), **ALONE)],
    "one citation": [
        Work("W0", 2000, ("Physics",), **ALONE),
        Work("W1", 2001, ("Biology",), ("W0",)),
    ],
}
NOUNS = "works|authors|institutions|citations|references|fields|years|times|places|windows|points"


def wrong_plurals(text):
    return re.findall(rf"(?<![\w.,–-])1 (?:{NOUNS})\b", text)


@pytest.mark.slow
@pytest.mark.parametrize("name", ONES)
def test_pages_and_briefs(name):
    corpus, said = build(ONES[name]), []
    for query in ({}, {"author_cap": "1", "method": "cross-field"}):
        for path in ANALYSES:
            said += map(text_of, replies(corpus, path, id="A0", entries="A0", **query).values())
    said.append(versarank.brief(corpus, ["A0"]))
    assert not wrong_plurals(" ".join(said))


@pytest.mark.parametrize("words", ["rank --author-cap 1", "explain A0", "info", "compare A0"])
def test_commands(words, capsys, home):
    store.save(build(ONES["one citation"]), "made")
    command, *rest = words.split()
    assert main([command, "made", *rest]) == 0
    assert not wrong_plurals(" ".join(capsys.readouterr()).replace("  ", " "))
