"""How much may be sent, and how often. Rates are counted in each process."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any, TypeVar

from grader.web.rendering import RefusalError

View = TypeVar("View", bound=Callable[..., Any])

MOST_FORM_BYTES = 500_000
MOST_FILE_BYTES = 10_000_000
MOST_COLLECTION_BYTES = 200_000_000
MOST_ANSWER_CHARACTERS = 5000


class Rate:
    """At most so many in each minute, for each key."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._minute = 0.0
        self._counts: Counter[Hashable] = Counter()
        self._lock = threading.Lock()

    def spend(self, key: Hashable) -> None:
        with self._lock:
            if (minute := monotonic() // 60) != self._minute:
                self._minute, self._counts = minute, Counter()
            self._counts[key] += 1
            if self._counts[key] > self.per_minute:
                raise RefusalError(429, "Too many requests", "Wait a minute, then try again. Saved work is safe.")


BY_ADDRESS = Rate(12_000)
"""Outside any session. A whole campus may share one address."""
BY_PERSON = Rate(600)
COSTLY = Rate(30)
"""For one person: signing in, uploading, downloading, solutions and practice."""
SUBMISSIONS = Rate(30)
"""Counted apart, so that a burst of practice cannot cost a deadline."""


def accepts(most_bytes: int) -> Callable[[View], View]:
    """Lets a view take more than `MOST_FORM_BYTES`."""

    def marked(view: View) -> View:
        view.__dict__["most_bytes"] = most_bytes
        return view

    return marked
