"""Work that goes on between requests."""

import logging
import threading
from collections.abc import Callable

from django.db import connection
from django.utils import timezone

from grader.web.lti import background as lti
from grader.web.models import Session

MARKING_PAUSE = 0.1
_PAUSE_AFTER_FAILURE = 2
_log = logging.getLogger(__name__)


def repeat(work: Callable[[], bool], pause: float, stop: threading.Event) -> None:
    """Calls `work` again at once if it returned True, and otherwise after the pause. Failures are logged."""
    while not stop.is_set():
        try:
            if not work():
                stop.wait(pause)
        except Exception:
            _log.exception("Background work failed, and will be tried again")
            connection.close()
            stop.wait(_PAUSE_AFTER_FAILURE)
    connection.close()


def in_thread(work: Callable[[], bool], pause: float, stop: threading.Event) -> threading.Thread:
    thread = threading.Thread(target=repeat, args=(work, pause, stop), daemon=True)
    thread.start()
    return thread


def start_chores(stop: threading.Event) -> list[threading.Thread]:
    return [in_thread(_drop_old_sessions, 3600, stop), in_thread(lti.work, 1, stop)]


def _drop_old_sessions() -> bool:
    Session.objects.filter(expires__lt=timezone.now()).delete()
    return False
