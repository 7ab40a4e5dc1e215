"""Arrays that are derived once from a part of a corpus, and go when it goes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Result = TypeVar("Result")

_KEPT = 3  # variants of one thing, such as for several author caps


def derived(source: object, name: str, compute: Callable[[], Result], *given: Hashable) -> Result:
    """`compute()`, which depends on the immutable `source` and `given` alone."""
    fresh: tuple[Any, LRUCache[Hashable, Any]] = threading.Lock(), LRUCache(_KEPT)
    lock, known = vars(source).setdefault(f"_derived_{name}", fresh)
    with lock:
        if given not in known:
            known[given] = compute()
        return known[given]


def at_hand(source: object, name: str, *given: Hashable) -> bool:
    """Whether `derived` would answer at once."""
    return given in vars(source).get(f"_derived_{name}", (None, ()))[1]
