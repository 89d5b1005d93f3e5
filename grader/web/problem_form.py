"""One `[[problem]]` as a form. Settings that it has no field for are kept as they are."""

from collections.abc import Collection
from itertools import chain, count
from typing import Any

from django import forms

from grader.jobs.describing import part_labels
from grader.variants.recipe import Recipe
from grader.variants.scenarios import bundled_scenarios
from grader.variants.spec import MOST_ROWS, ProblemSpec
from grader.web.confinement import base_name

_KEPT_OF_NAME = 50
_NUMBERS = ("n", "k", "alpha", "pick", "sample")


class ProblemForm(forms.Form):
    n = forms.IntegerField(label="Observations", min_value=3, max_value=MOST_ROWS, required=False)
    k = forms.IntegerField(label="Predictors", min_value=1, required=False)
    alpha = forms.FloatField(label="Significance level", min_value=0.001, max_value=0.25)
    pick = forms.IntegerField(
        label="Parts for each student", min_value=1, required=False, widget=forms.NumberInput({"placeholder": "all"})
    )
    upload = forms.FileField(label="Data file", required=False, help_text="CSV or Excel.")
    formula = forms.CharField(required=False, help_text="Such as price ~ size. Empty it to draw data again.")
    sample = forms.IntegerField(label="Rows for each student", min_value=3, required=False, help_text="Empty for all.")

    def __init__(self, spec: ProblemSpec, recipe: Recipe, data: Any = None, files: Any = None) -> None:
        exercise = recipe.exercise
        self.has_data = exercise.design != "no_data"
        self._spec = spec
        self._asked = list(dict.fromkeys(name for form in recipe.forms for name in form.ask))
        self.labels = part_labels(recipe)
        scenario = spec.scenario if isinstance(spec.scenario, str) else ", ".join(spec.scenario)
        initial = {name: getattr(spec, name) for name in (*_NUMBERS, "formula")}
        initial |= {f"points:{name}": f"{spec.points_of(name):g}" for name in self.labels}
        super().__init__(data, files, initial=initial | {"ask": self._asked, "scenario": scenario})
        subjects = dict.fromkeys(["", scenario, *sorted({each.field for each in bundled_scenarios().values()})])
        self.fields["scenario"] = forms.ChoiceField(
            label="Stories from", required=False, choices=[(each, each or "any field") for each in subjects]
        )
        self.fields["ask"] = forms.MultipleChoiceField(
            choices=self.labels.items(), error_messages={"required": "Tick at least one part."}
        )
        sizes = exercise.n if isinstance(exercise.n, tuple) else (exercise.n,)
        self.fields["n"].widget.attrs["placeholder"] = " to ".join(map(str, sizes))
        self.fields["k"].widget.attrs["placeholder"] = exercise.k
        if exercise.pick:
            self.fields["pick"].widget.attrs["placeholder"] = exercise.pick
        for name, label in self.labels.items():
            widget = forms.NumberInput({"aria-label": f"Points for: {label}"})
            self.fields[f"points:{name}"] = forms.FloatField(min_value=0, max_value=1000, required=False, widget=widget)

    def content(self, taken: Collection[str] = ()) -> tuple[dict[str, Any], dict[str, bytes]]:
        """The problem's settings, and any new file. That gets no name in `taken`. The form must be valid."""
        typed = self.cleaned_data
        content = self._spec.model_dump()
        content |= {name: typed[name] for name in _NUMBERS} | {"formula": typed["formula"] or None}
        if "scenario" in self.changed_data:
            content["scenario"] = typed["scenario"] or ()
        if "ask" in self.changed_data:
            kept = [name for name in self._asked if name in typed["ask"]]
            content["ask"] = kept if len(kept) == len(typed["ask"]) else typed["ask"]
            content["written"] = [name for name in self._spec.written if name in typed["ask"]]
        points = {name: 1 if typed[f"points:{name}"] is None else typed[f"points:{name}"] for name in typed["ask"]}
        is_even = len(set(points.values())) == 1
        content["points"] = (
            max(points.values()) if is_even else {name: each for name, each in points.items() if each != 1}
        )
        if not (upload := typed["upload"]):
            return content | ({} if typed["formula"] else {"data": None}), {}
        wanted = base_name(upload.name)
        spellings = chain([wanted], (base_name(f"{at}-{wanted[-_KEPT_OF_NAME:]}") for at in count(2)))
        name = next(each for each in spellings if each not in taken)
        return content | {"data": name}, {name: upload.read()}
