"""A class, by everything that a paper, an LMS's download or a gradebook may call its students."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from grader.course.student import Student, alias_key, id_key
from grader.course.submissions import Sender
from grader.errors import InputError
from grader.tables.cells import name_key

_MOST_NAME_WORDS = 12


class ClassList:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._by_id = {id_key(student.id): student.id for student in students}
        self._by_alias: defaultdict[str, set[str]] = defaultdict(set)
        self._by_name: defaultdict[str, set[str]] = defaultdict(set)
        self._by_participant: dict[str, str] = {}
        self._with_names: set[str] = set()
        for student in students:
            self.learn(student, student.id)

    @property
    def has_names(self) -> bool:
        return bool(self._with_names)

    def learn(self, account: Student, student_id: str) -> None:
        """What an LMS calls this student."""
        for alias in account.aliases:
            self._by_alias[alias_key(alias)].add(student_id)
        for key in _name_keys(account.name):
            self._by_name[key].add(student_id)
            self._with_names.add(student_id)
        if account.participant:
            self._by_participant[account.participant] = student_id

    def find(self, stated: str) -> str | None:
        """The student with this id or, failing that, the only one with this email, number or username."""
        others = self._by_alias.get(alias_key(stated), set())
        return self._by_id.get(id_key(stated)) or (next(iter(others)) if len(others) == 1 else None)

    def named(self, name: str) -> set[str]:
        """Accents, punctuation and the order of given and family names do not count."""
        return set(self._by_name.get(_squashed(name), ()))

    def senders(self, sender: Sender) -> set[str]:
        """Who this may be. An LMS's number can be another student's id by chance, so the name must agree with it."""
        named = self.named(sender.name)
        if sender.system == "Moodle":
            keyed = {self._by_participant[sender.key]} if sender.key in self._by_participant else set()
        elif sender.system == "Brightspace":
            # Its numbers are in no export, but some sites put the username or the student's number by the name.
            words = sender.name.replace(",", " ").split()
            keyed = {found for word in words if (found := self.find(word))} if not named else set()
            rests = (" ".join(words[:at] + words[at + 1 :]) for at in range(len(words)) if self.find(words[at]))
            named = named or {student for rest in rests for student in self.named(rest)}
        else:
            keyed = self._by_alias.get(alias_key(sender.key), set())
        return {each for each in keyed if each in named or not sender.name or each not in self._with_names} or named

    def holder(self, account: Student, place: str) -> str | None:
        """The student of a gradebook's row. An LMS obeys one identifier without a check, so all must agree."""
        stated = [each for each in (account.number, account.username, account.email) if each]
        hits = {alias: found for alias in stated if (found := self.find(alias))}
        named = self.named(account.name)
        if account.id not in stated and (found := self.find(account.id)):
            known = self.students[found]
            # Canvas's own id means something only to a roster that came from Canvas.
            if found in named or not stated or known.number or known.username or not known.name:
                hits[account.id] = found
        if len(set(hits.values())) > 1 or (hits and named and named.isdisjoint(hits.values())):
            claims = hits | ({account.name: min(named)} if named else {})
            raise InputError(
                f"{place}: this row is of more than one student, since "
                f"{' and '.join(f'{alias!r} is {student}' for alias, student in claims.items())}. "
                "Export the gradebook again, or correct the roster and run generate again."
            )
        if hits:
            return next(iter(hits.values()))
        only = self.students[min(named)] if len(named) == 1 else None
        return only.id if only and not _differ(only, account) else None


def _differ(student: Student, account: Student) -> bool:
    """Whether an identifier that both have shows them to be namesakes."""
    return any(getattr(student, kind) and getattr(account, kind) for kind in ("email", "number", "username"))


def _squashed(name: str) -> str:
    return name_key(unicodedata.normalize("NFKD", name))


def _name_keys(name: str) -> set[str]:
    words = re.split(r"[\s,]+", name)[:_MOST_NAME_WORDS]
    return {_squashed("".join(words[at:] + words[:at])) for at in range(len(words))} - {""}
