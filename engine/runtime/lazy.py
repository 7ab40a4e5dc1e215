"""Values that are computed once for each object, and never make another object wait."""

import functools
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

Result = TypeVar("Result")


def once(known: dict[Any, Any], key: object, compute: Callable[[], Result]) -> Result:
    """`known[key]`, computed by the first thread that asks, while the others wait."""
    with known.setdefault(lock := f"_computing_{key}", threading.Lock()):
        if key not in known:
            known[key] = compute()
        known.pop(lock, None)
    return known[key]


if TYPE_CHECKING:
    cached_property = functools.cached_property  # noqa: TID251
else:

    class cached_property(functools.cached_property):  # noqa: TID251
        """Python 3.11's holds one lock for all objects, so one user's ranking would stop all."""

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return once(vars(instance), self.attrname, lambda: self.func(instance))
