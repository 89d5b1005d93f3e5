"""Model selection: each search's steps, the best subsets, and the shrunken coefficients."""

from collections.abc import Iterator, Sequence

from grader.documents.commas import Verbatim
from grader.documents.model import Block, Heading, Paragraph, Table
from grader.jobs.analysis import Analysis, Selection
from grader.jobs.report.phrases import listed, number, numbers, p_cell
from grader.phrasing import counted
from grader.stats.selection import Search
from grader.stats.subsets import MOST_BEST_SUBSET_TERMS, Subset


def selection_blocks(analysis: Analysis) -> Iterator[Block]:
    if not (selection := analysis.selection):
        return
    yield Heading("Model selection")
    yield Paragraph("The p-values of a model that was chosen from the same data are too small.", "muted")
    yield from _search("Forward selection", selection.forward)
    yield from _search("Backward elimination", selection.backward)
    yield from _search("Stepwise selection", selection.stepwise)
    yield Heading("Best subsets", 2)
    if best := selection.best_subsets:
        yield _subsets(best, "The model of each size with the least residual sum of squares")
        if analysis.fit.ss_residual:
            by_r2, by_cp = max(best, key=lambda each: each.adj_r2), min(best, key=lambda each: each.cp)
            yield Paragraph(
                ("Adjusted R² is greatest with ", listed(by_r2.terms), ". Cp is least with ", listed(by_cp.terms), ".")
            )
        for name, search in (("MAXR", selection.maxr), ("MINR", selection.minr)):
            if search and (missed := [each for each, top in zip(search.best, best, strict=True) if each != top]):
                yield _subsets(missed, f"Where {name}, which swaps terms to improve R², settles on another model")
            else:
                yield Paragraph(f"{name}, which swaps terms to improve R², finds the same models.")
    else:
        yield Paragraph(f"With more than {MOST_BEST_SUBSET_TERMS} terms there are too many subsets to try.")
    yield Heading("Ridge and principal components", 2)
    yield _shrunken(analysis, selection)


def _search(title: str, search: Search) -> Iterator[Block]:
    yield Heading(title, 2)
    levels = {"enters at p <": search.enter, "leaves at p >": search.remove}
    rules = [f"{rule} {level:g}" for rule, level in levels.items() if level]
    outcome = ("The search ends with ", listed(search.final) or "no predictor", ".")
    yield Paragraph((f"A term {' and '.join(rules)}. ", *outcome))
    if search.steps:
        rows = tuple(
            (str(at), step.action.capitalize(), Verbatim(step.term), number(step.f), p_cell(step.p), number(step.r2))
            for at, step in enumerate(search.steps, 1)
        )
        yield Table(("Step", "Action", "Term", "Partial F", "p", "R² after"), rows, align="rllrrr", row_headers=True)


def _subsets(subsets: Sequence[Subset], caption: str) -> Table:
    rows = tuple(
        (str(each.size), Verbatim(", ".join(each.terms)), *numbers(each.r2, each.adj_r2, each.s, each.cp))
        for each in subsets
    )
    header = ("Size", "Terms", "R²", "Adjusted R²", "s", "Cp")
    return Table(header, rows, caption=caption, align="rlrrrr", row_headers=True)


def _shrunken(analysis: Analysis, selection: Selection) -> Table:
    estimates = {
        "Least squares": analysis.fit.coef,
        **{f"Ridge, λ = {ridge.penalty:g}": ridge.coef for ridge in selection.ridge},
        counted(selection.pcr.components, "component"): selection.pcr.coef,
    }
    rows = tuple(
        (Verbatim(term), *numbers(*values)) for term, *values in zip(analysis.terms, *estimates.values(), strict=True)
    )
    caption = "Coefficients, in the units of the data"
    return Table(("Term", *estimates), rows, caption=caption, align="l" + "r" * len(estimates), row_headers=True)
