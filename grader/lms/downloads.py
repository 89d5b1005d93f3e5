"""Reading the paths of a bulk download, and addressing the feedback that goes back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.course.class_list import ClassList
from grader.course.student import Student
from grader.course.submissions import Paper, Sender, Unreadable
from grader.lms.gradebook import SYSTEMS, Gradebook
from grader.lms.system import System


def with_senders(
    found: Sequence[Paper | Unreadable], class_list: ClassList, gradebook: Gradebook | None
) -> list[Paper | Unreadable]:
    """A receipt is left out, unless answers were typed into it or it is all that its attempt holds."""
    paths = list(dict.fromkeys(each.file for each in found))
    readings = {system: system.senders(paths, class_list) for system in SYSTEMS}
    senders: dict[str, Sender] = {}
    receipts: set[str] = set()
    for path in paths:
        # A student chooses the end of a path, so the system whose mark ends first is the true one.
        ends = {
            system: mark.end()
            for system, own in readings.items()
            if path in own and (mark := system.file_shape.search(path))
        }
        if ends:
            senders[path] = readings[min(ends, key=ends.__getitem__)][path]
    for system in SYSTEMS:
        if own := {path for path, sender in senders.items() if sender.system == system.name}:
            receipts.update(
                path for path in paths if (path in own or path not in senders) and system.is_receipt(path, own)
            )
    if gradebook:
        rows = {each.participant: gradebook.table.rows[index] for index, each in gradebook.accounts.items()}
        for path, sender in senders.items():
            if sender.system == gradebook.system.name and sender.key in rows:
                senders[path] = gradebook.system.with_times(sender, gradebook.table, rows[sender.key])

    with_files = {None, *(sender for path, sender in senders.items() if path not in receipts)}
    sent: list[Paper | Unreadable] = []
    for each in found:
        each = replace(each, sender=senders[each.file]) if each.file in senders else each
        if each.file not in receipts:
            sent.append(each)
        elif isinstance(each, Paper):
            sent.append(replace(each, notes=()))
        elif each.sender not in with_files:
            sent.append(replace(each, reason="This attempt has no file, and no answers were typed into it."))
    return sent


def feedback_addresses(student: Student, papers: Sequence[Paper]) -> Mapping[System, str]:
    """Where the student's feedback goes in each system's zip: with their last attempt, and beside a PDF if it can."""
    senders = sorted(
        (paper.sender for paper in papers if paper.sender),
        key=lambda each: (each.attempt, each.address.endswith(".pdf"), each.address.endswith(".xlsx"), each.address),
    )
    last = {sender.system: sender for sender in senders}
    addresses = {system: system.feedback_address(student, last.get(system.name)) for system in SYSTEMS}
    return {system: address for system, address in addresses.items() if address}
