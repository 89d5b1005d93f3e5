"""Deployments and addresses that an LMS uses, and that the administrator has yet to accept."""

from django.db import transaction

from grader.web.lti import grade_queue
from grader.web.lti.claims import Launch
from grader.web.lti.models import Platform, Proposal

_MOST_PROPOSALS = 50


def propose(platform: Platform, setting: Proposal.Setting, value: str, launch: Launch) -> None:
    if platform.proposals.count() < _MOST_PROPOSALS:
        platform.proposals.get_or_create(setting=setting, value=value, defaults={"course_title": launch.context_title})


@transaction.atomic
def accept(proposal: Proposal) -> None:
    platform = Platform.objects.select_for_update().get(pk=proposal.platform_id)
    lines = getattr(platform, proposal.setting).splitlines()
    setattr(platform, proposal.setting, "\n".join([*lines, proposal.value]))
    platform.save(update_fields=[proposal.setting])
    settle(platform)


def settle(platform: Platform) -> None:
    """After a change to its registration: drop what is now accepted, and try its unsent grades again."""
    platform.proposals.filter(
        setting=Proposal.Setting.DEPLOYMENTS, value__in=platform.deployments.splitlines()
    ).delete()
    platform.proposals.filter(setting=Proposal.Setting.ADDRESSES, value__in=platform.origins).delete()
    grade_queue.retry(platform)
