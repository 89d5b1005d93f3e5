"""A problem's regression as a program prints it."""

from grader.documents.model import Preformatted
from grader.documents.software_output import Output, Term, lay_out, share_text
from grader.steps.digits import shown
from grader.steps.model import Key
from grader.steps.problem import Problem
from grader.steps.tables import Printout

_SHARES = ("r2", "adj_r2", "r2_predicted", "multiple_r")
_STATISTIC_DECIMALS = {"excel": 4, "minitab": 2, "r": 3}


def printout_block(printout: Printout, problem: Problem, worked: bool) -> Preformatted:
    # The cells around a hole are clues to it, so they are worked from the given values and never from an answer.
    values = Key(problem.model, problem.values)

    def cell(field: str, name: str) -> str:
        if name in problem.asked and name not in problem.given and not worked:
            return f"({problem.asked[name].label})"
        value = float(values[name])
        if field in _SHARES:
            return share_text(value, printout.program)
        if name in problem.given:
            return problem.given[name]
        if field in ("t", "f"):
            return f"{value:z.{_STATISTIC_DECIMALS[printout.program]}f}"
        return shown(value, problem.model.quantities[name].kind)

    names = ("", *(problem.words[f"{problem.shape.x(j)}_name"] for j in problem.shape.slopes))
    output = Output(
        response=problem.words["y_name"],
        formula=problem.formula or f"{problem.words['y_name']} ~ {' + '.join(names[1:])}",
        terms=tuple(
            Term(name, **{field: cell(field, each) for field, each in term.items()})
            for name, term in zip(names, printout.terms, strict=True)
        ),
        residual_quartiles=tuple(problem.given[name] for name in printout.residual_quartiles),
        level=problem.words["level"],
        **{field: cell(field, name) for field, name in printout.summary.items()},
    )
    return Preformatted(lay_out(output, printout.program), is_code=False)
