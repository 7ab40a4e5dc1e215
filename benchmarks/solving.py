"""The solver against general libraries, with equal answers."""

from functools import partial
from statistics import median

import versarank
from benchmarks import cycles, peers, timing
from versarank import Corpus
from versarank.corpus.schedule import scheduled


def one_window(label: str, corpus: Corpus) -> str:
    """Returns the fastest peer."""
    ours = partial(versarank.scores, corpus)
    graph, truth = peers.SupraGraph.of(corpus, corpus.span), ours().to_numpy()
    times: dict[str, float] = {}
    for peer in peers.PEERS:
        solve, seconds = peers.prepared(peer, graph, truth)
        if seconds < 1.5 * min(times.values(), default=seconds):
            mine, seconds = timing.in_turns([ours, solve], rounds=5)
        else:  # far behind another peer, so not worth timing again
            (mine,) = timing.in_turns([ours], rounds=5)
        times[peer] = seconds
        timing.ratio(f"all years, {label}", mine, peer, seconds)
    return min(times, key=times.__getitem__)


def all_windows(label: str, corpus: Corpus, peer: str) -> None:
    ours = partial(versarank.window_scores, corpus, windows="rolling", width=10, step=1)
    answers, theirs, times = ours(), 0.0, []
    for window, truth in answers.items():
        theirs += peers.prepared(peer, peers.SupraGraph.of(corpus, window), truth.to_numpy())[1]
        times.append(timing.timed(ours)[0])
    timing.ratio(f"{len(answers)} rolling 10-year windows, {label}", median(times), peer, theirs)


def with_cycles(label: str, corpus: Corpus) -> None:
    for shape in cycles.SHAPES:
        tangled = cycles.with_cycles(corpus, shape)
        ours, graph = partial(versarank.scores, tangled), peers.SupraGraph.of(tangled, corpus.span)
        solve, _ = peers.prepared(peers.PRPACK, graph, ours().to_numpy())
        mine, theirs = timing.in_turns([ours, solve], rounds=3)
        work = f"{shape}, {cycles.in_largest_cycle(tangled):.0%} of the works in one cycle, {label}"
        timing.ratio(work, mine, peers.PRPACK, theirs)


def sara(label: str, corpus: Corpus) -> None:
    ours = partial(versarank.scores, corpus, method="sara")
    theirs = partial(peers.explicit_sara, *peers.window_matrices(corpus, corpus.span))
    error = timing.worst_error(theirs(), ours().to_numpy())
    assert error <= timing.AGREEMENT, f"SARA differs by {error:.1e}"
    mine, other = timing.in_turns([ours, theirs], rounds=1)
    timing.ratio(f"`sara`, {label}", mine, "scipy, explicit network", other)


def run(sizes: dict[str, Corpus]) -> None:
    timing.begin_ratios("Solving")
    for label, corpus in sizes.items():
        all_windows(label, corpus, one_window(label, corpus))
    with_cycles("APS size", sizes["APS size"])
    sara("APS size", sizes["APS size"])
    timing.begin_table("Once in each process, and not counted above", "", *sizes)
    ordering = [
        partial(scheduled, one.references, one.cited_by, one.sweep_order, one.cycle_start)
        for one in sizes.values()
    ]
    timing.row("ordering the citations", *map(timing.duration, timing.in_turns(ordering, 5)))
