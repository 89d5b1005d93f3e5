"""The instructors' forms, apart from that of a problem."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone

from grader.steps.problem import Part
from grader.variants.own_wording import notation_names
from grader.web.limits import MOST_ANSWER_CHARACTERS
from grader.web.models import Assignment, Counts, Course, Role, Solutions, Submission


@cache
def time_zones() -> dict[str, str]:
    """Those that a course can have, as a field's choices. The two left out are files of the system, and no places."""
    return {name: name for name in ("UTC", *sorted(available_timezones() - {"Factory", "localtime"}))}


def _notations() -> list[tuple[str, str]]:
    return [("", "Regrader’s own"), *((name, name.title()) for name in notation_names())]


def _moment(label: str, help_text: str) -> forms.DateTimeField:
    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget)


def _percent(label: str, help_text: str) -> forms.FloatField:
    return forms.FloatField(label=label, help_text=help_text, min_value=0, max_value=100)


class CourseForm(forms.ModelForm):  # type: ignore[type-arg]
    title = forms.CharField(label="Name of the course", max_length=200)
    time_zone = forms.ChoiceField(label="Time zone", choices=time_zones, help_text="Deadlines are shown in it.")

    class Meta:
        model = Course
        fields = ("title", "time_zone")


class PersonForm(forms.Form):
    id = forms.CharField(label="Id", max_length=100, help_text="Their student number, or any short code.")
    name = forms.CharField(max_length=200)
    email = forms.EmailField(required=False)
    role = forms.ChoiceField(choices=Role.choices)


class SettingsForm(forms.Form):
    RULES = ("opens", "due", "late_days", "late_penalty", "attempts", "counts", "solutions", "practice")
    CREDITS = ("follow_through", "imprecise")

    title = forms.CharField(max_length=200)
    instructions = forms.CharField(max_length=5000, required=False, widget=forms.Textarea(attrs={"rows": 3}))
    opens = _moment("Opens", "Leave it empty to open on publishing.")
    due = _moment("Due", "Leave it empty for no deadline.")
    late_days = forms.IntegerField(label="Days for which late work is taken", min_value=0, max_value=365)
    late_penalty = forms.IntegerField(
        label="Late penalty (%)", min_value=0, max_value=100, help_text="Of the score, for each started day."
    )
    attempts = forms.IntegerField(min_value=1, max_value=100)
    counts = forms.ChoiceField(label="What counts", choices=Counts.choices)
    solutions = forms.ChoiceField(label="Show solutions", choices=Solutions.choices)
    practice = forms.BooleanField(label="Allow practice on other numbers, with hints", required=False)
    figures = forms.IntegerField(label="Significant figures asked for", min_value=2, max_value=6)
    follow_through = _percent("Credit for follow-through (%)", "A right method on an earlier wrong answer.")
    imprecise = _percent("Credit for too few digits (%)", "The first time in a problem.")
    notation = forms.ChoiceField(label="Symbols", required=False, choices=_notations)
    decimal_comma = forms.BooleanField(label="Write decimals with a comma", required=False)
    paper = forms.ChoiceField(label="Paper for PDFs", choices=[("A4", "A4"), ("Letter", "Letter")])

    def clean(self) -> None:
        opens, due = self.cleaned_data.get("opens"), self.cleaned_data.get("due")
        if opens and due and due <= opens:
            self.add_error("due", "It must be due after it opens.")
        if self.cleaned_data.get("late_penalty") and self.cleaned_data.get("late_days") == 0:
            self.add_error("late_days", "A late penalty needs days on which late work is taken.")


class ExtensionForm(forms.Form):
    due = _moment("Due for this student", "Leave it empty for the class’s deadline.")
    attempts = forms.IntegerField(label="Extra attempts", min_value=0, max_value=100, initial=0)

    def __init__(self, assignment: Assignment, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._due = assignment.due

    def clean_due(self) -> Any:
        due = self.cleaned_data["due"]
        if due and not self._due:
            raise forms.ValidationError("The assignment has no deadline to extend.")
        if due and due < self._due:
            raise forms.ValidationError(f"Give a time after {timezone.localtime(self._due):%Y-%m-%d %H:%M}.")
        return due


class OverridesForm(forms.Form):
    """Each field is named `<part id>:<attribute of Override>`.

    It carries the value that it was shown with, so that saving leaves alone what a colleague changed meanwhile.
    """

    def __init__(self, submission: Submission, parts: Sequence[Part], data: Any) -> None:
        stored = submission.overrides.all()
        initial = {f"{each.part}:{name}": getattr(each, name) for each in stored for name in ("answer", "comment")}
        initial |= {f"{each.part}:score": f"{each.score:g}" for each in stored if each.score is not None}
        super().__init__(data, initial=initial)
        common: dict[str, Any] = {"required": False, "show_hidden_initial": True}
        text: dict[str, Any] = common | {"max_length": MOST_ANSWER_CHARACTERS}
        for part in parts:
            self.fields[f"{part.id}:score"] = forms.FloatField(
                label=f"Score for {part.label}", min_value=0, max_value=part.points, **common
            )
            self.fields[f"{part.id}:answer"] = forms.CharField(label=f"Corrected answer to {part.label}", **text)
            self.fields[f"{part.id}:comment"] = forms.CharField(label=f"Comment on {part.label}", **text)
        whole = forms.Textarea(attrs={"rows": 2})
        self.fields[":comment"] = forms.CharField(label="Comment on the whole paper", widget=whole, **text)
