"""Everything that the server stores. Deleting an enrolment deletes all of that student's work in the course."""

import secrets

from django.db import models
from django.utils import timezone

from grader.course.student import Student


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Course(models.Model):
    title = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=64, default="UTC")
    created = models.DateTimeField(default=timezone.now)


class Person(models.Model):
    """Nobody is matched across realms, by email or otherwise."""

    realm = models.CharField(max_length=100)
    """Who vouches for them: `server`, `course:<id>` for a roster, or `lti:<id>` for a platform."""
    subject = models.TextField()
    """What the realm calls them."""
    name = models.TextField(default="")
    email = models.TextField(default="")
    is_admin = models.BooleanField(default=False)
    """May create courses and register platforms. It opens no course that they are not enrolled in."""
    link = models.CharField(max_length=64, null=True, unique=True)
    """The secret of their personal link. None if it is revoked, or if they come from a platform."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("realm", "subject"), name="one_person"),)


class Role(models.TextChoices):
    STUDENT = "student"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"


class Enrolment(models.Model):
    """Make one with `people.enrol`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    person = models.ForeignKey(Person, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role.choices)
    student_id = models.TextField()
    """As on worksheets and in exports. It never changes."""
    number = models.TextField(default="")
    username = models.TextField(default="")
    active = models.BooleanField(default=True)
    """False shuts them out and keeps their work."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("course", "person"), name="one_enrolment"),
            models.UniqueConstraint(fields=("course", "student_id"), name="one_student_id"),
        )

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def name(self) -> str:
        return self.person.name or self.student_id

    @property
    def student(self) -> Student:
        return Student(self.student_id, self.person.name, self.person.email, self.number, self.username)


class Session(models.Model):
    """See `sessions`. Only digests of its secrets are stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    person = models.ForeignKey(Person, models.CASCADE, related_name="sessions")
    course = models.ForeignKey(Course, models.CASCADE, null=True)
    """If set, the only course that it opens."""
    cookie_digest = models.CharField(max_length=64)
    binding = models.CharField(max_length=10, default="")
    frame_ancestors = models.TextField(default="")
    expires = models.DateTimeField(db_index=True)
    notice = models.TextField(default="")
    """For the top of the next page."""


class Solutions(models.TextChoices):
    CLOSED = "closed", "When it has closed for everyone, extensions included"
    FINISHED = "finished", "As soon as that student can submit no more"
    NEVER = "never", "Never"


class Counts(models.TextChoices):
    BEST = "best", "The best attempt"
    LAST = "last", "The last attempt"


class Assignment(models.Model):
    """Make one with `assignments.create` or `assignments.copy`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    content = models.TextField()
    """A `grader.course.assignment.Assignment`, as JSON."""
    seed = models.CharField(max_length=64, default=new_secret)
    revision = models.PositiveIntegerField(default=1)
    """Goes up with each change to `content` or the attachments."""
    published = models.BooleanField(default=False)
    """Students see nothing of it until then."""
    opens = models.DateTimeField(null=True, blank=True)
    due = models.DateTimeField(null=True, blank=True)
    late_days = models.PositiveSmallIntegerField(default=0)
    """For how long after `due` work is still taken."""
    late_penalty = models.PositiveSmallIntegerField(default=0)
    """Percent of the score, for each day or part of one."""
    attempts = models.PositiveSmallIntegerField(default=1)
    counts = models.CharField(max_length=10, choices=Counts.choices, default=Counts.BEST)
    solutions = models.CharField(max_length=10, choices=Solutions.choices, default=Solutions.CLOSED)
    practice = models.BooleanField(default=True)


class Attachment(models.Model):
    """The instructor's own data or exercise file."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="attachments")
    name = models.TextField()
    content = models.BinaryField()


class Extension(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE)
    due = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    """Beyond the assignment's."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("assignment", "enrolment"), name="one_extension"),)


class Variant(models.Model):
    """One person's problems as issued. Its row is the lock on their marks and score."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="variants")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="variants")
    content = models.BinaryField()
    """As `grader.course.variant` writes it."""
    issued = models.DateTimeField(default=timezone.now)
    solutions_seen = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("assignment", "enrolment"), name="one_variant"),)


class Draft(models.Model):
    variant = models.OneToOneField(Variant, models.CASCADE, primary_key=True)
    paper = models.TextField()
    """What is typed in the page, in the form of `Submission.paper`."""
    saved = models.DateTimeField(default=timezone.now)


class Submission(models.Model):
    """Make one with `submitting.submit`. The answers never change."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="submissions")
    number = models.PositiveIntegerField()
    paper = models.TextField()
    """A list of `grader.course.submissions.Paper`, as JSON."""
    received = models.DateTimeField(default=timezone.now)
    collected = models.BooleanField(default=False)
    """Uploaded by the instructor, and so never late."""
    waiting = models.PositiveIntegerField(default=1)
    """Above 0 while it is to be marked. Each request adds 1, so that a marking overtaken by another is dropped."""
    compare = models.BooleanField(default=False)
    """Whether marking looks for answers that fit another student's variant."""
    points = models.FloatField(null=True)
    """After any late penalty. None until it is marked."""
    maximum = models.FloatField(null=True)
    needs_review = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    """Some of the work may not be marked yet, so its score is not for the LMS."""
    reviewed = models.BooleanField(default=False)
    """A person has said that the marks can stand."""
    result = models.TextField(default="")
    """A `StudentResult` and its `ReviewItem`s, as JSON."""
    feedback = models.BinaryField(default=b"")
    """Compressed HTML, with no right answers."""
    full_feedback = models.BinaryField(default=b"")
    """The same with them. Both are kept, so that no page has to mark when solutions come to be shown."""

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("variant", "number"), name="one_attempt"),)
        indexes = (models.Index(fields=("id",), condition=models.Q(waiting__gt=0), name="to_be_marked"),)


class Override(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="overrides")
    part = models.TextField()
    """Empty for a comment on the whole paper."""
    score = models.FloatField(null=True)
    answer = models.TextField(default="")
    comment = models.TextField(default="")


class Score(models.Model):
    """A student's current grade, after the rule on attempts and any late penalty. Staff who try the work get none."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="scores")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="scores")
    submission = models.ForeignKey(Submission, models.CASCADE)
    """The attempt that counts. Its `received` is when the student submitted."""
    points = models.FloatField()
    maximum = models.FloatField()
    needs_review = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("assignment", "enrolment"), name="one_score"),)


class Event(models.Model):
    """A line of history: of one student's work or, with no enrolment, of the assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="events")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, null=True)
    at = models.DateTimeField(default=timezone.now)
    actor = models.TextField(default="")
    text = models.TextField()

    class Meta:
        ordering = ("-id",)
