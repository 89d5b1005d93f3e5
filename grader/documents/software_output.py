"""A regression laid out as Excel, Minitab or R prints it. Cells are plain strings, so any of them may be a hole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.formula.model_formula import spelled_as_in
from grader.steps.tables import Program

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_STAR_LEGEND = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"
_SHARE_FORMATS = {"excel": "z.6f", "minitab": "z.2%", "r": "z.4f"}
_SMALLEST_IN_R = 2e-16


@dataclass(frozen=True, slots=True)
class Term:
    """One row of the coefficients. The intercept's has no name, since each program has its own for it."""

    name: str
    coef: str
    se: str
    t: str
    p: str
    low: str = ""
    high: str = ""
    """Excel's confidence limits."""
    vif: str = ""
    ss: str = ""
    f: str = ""
    """Minitab's VIF, and the term's adjusted sum of squares with its F."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Output:
    """A program leaves out what it does not print. Shares such as R² are written as `share_text` writes them."""

    response: str
    formula: str
    """As R would read it."""
    terms: tuple[Term, ...]
    df_regression: str
    df_residual: str
    r2: str
    adj_r2: str
    s: str
    f: str
    f_p: str
    n: str = ""
    multiple_r: str = ""
    r2_predicted: str = ""
    df_total: str = ""
    ss_regression: str = ""
    ss_residual: str = ""
    ss_total: str = ""
    ms_regression: str = ""
    ms_residual: str = ""
    residual_quartiles: tuple[str, ...] = ()
    """The least residual, the three quartiles and the greatest."""
    level: str = "95%"

    @property
    def slopes(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.name)


def lay_out(output: Output, program: Program) -> str:
    """Lines for a fixed-width font."""
    return "\n".join(line.rstrip() for line in _LAYOUTS[program](output))


def share_text(share: float, program: Program) -> str:
    return format(share, _SHARE_FORMATS[program])


def _columns(*rows: Sequence[str], gap: int = 2) -> list[str]:
    """Names to the left and numbers to the right. A row may be short."""
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    return [(" " * gap).join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows]


def _number(cell: str) -> float | None:
    try:
        return float(cell)
    except ValueError:
        return None


def _excel(output: Output) -> list[str]:
    def exponents(*cells: str) -> tuple[str, ...]:
        return tuple(cell if _number(cell) is None else cell.upper() for cell in cells)

    return [
        "SUMMARY OUTPUT",
        "",
        "Regression Statistics",
        *_columns(
            ("Multiple R", output.multiple_r),
            ("R Square", output.r2),
            ("Adjusted R Square", output.adj_r2),
            ("Standard Error", output.s),
            ("Observations", output.n),
        ),
        "",
        "ANOVA",
        *_columns(
            ("", "df", "SS", "MS", "F", "Significance F"),
            (
                "Regression",
                *exponents(output.df_regression, output.ss_regression, output.ms_regression, output.f, output.f_p),
            ),
            ("Residual", *exponents(output.df_residual, output.ss_residual, output.ms_residual)),
            ("Total", *exponents(output.df_total, output.ss_total)),
            gap=3,
        ),
        "",
        *_columns(
            (
                "",
                "Coefficients",
                "Standard Error",
                "t Stat",
                "P-value",
                f"Lower {output.level}",
                f"Upper {output.level}",
            ),
            *(
                (each.name or "Intercept", *exponents(each.coef, each.se, each.t, each.p, each.low, each.high))
                for each in output.terms
            ),
        ),
    ]


def _minitab(output: Output) -> list[str]:
    signed = (f"{'-' if each.coef[0] == '-' else '+'} {each.coef.lstrip('-')} {each.name}" for each in output.slopes)
    constant = [each.coef for each in output.terms if not each.name]
    return [
        f"Regression Analysis: {output.response} versus {', '.join(each.name for each in output.slopes)}",
        "",
        "Regression Equation",
        f"{output.response} = {' '.join([*constant, *signed]).removeprefix('+ ')}",
        "",
        "Coefficients",
        *_columns(
            ("Term", "Coef", "SE Coef", "T-Value", "P-Value", "VIF"),
            *((each.name or "Constant", each.coef, each.se, each.t, each.p, each.vif) for each in output.terms),
        ),
        "",
        "Model Summary",
        *(
            line[2:]
            for line in _columns(
                ("", "S", "R-sq", "R-sq(adj)", "R-sq(pred)"),
                ("", output.s, output.r2, output.adj_r2, output.r2_predicted),
            )
        ),
        "",
        "Analysis of Variance",
        *_columns(
            ("Source", "DF", "Adj SS", "Adj MS", "F-Value", "P-Value"),
            ("Regression", output.df_regression, output.ss_regression, output.ms_regression, output.f, output.f_p),
            *((f"  {each.name}", "1", each.ss, each.ss, each.f, each.p) for each in output.slopes),
            ("Error", output.df_residual, output.ss_residual, output.ms_residual),
            ("Total", output.df_total, output.ss_total),
        ),
    ]


def _r(output: Output) -> list[str]:
    spelled = spelled_as_in(output.formula)
    rows = _columns(
        ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
        *((spelled(each.name) or "(Intercept)", each.coef, each.se, each.t, _floored(each.p)) for each in output.terms),
        gap=1,
    )
    stars = ["", *(_stars(each.p) for each in output.terms)]
    return [
        "Call:",
        f"lm(formula = {output.formula}, data = d)",
        "",
        *_residual_summary(output.residual_quartiles),
        "Coefficients:",
        *map("{} {}".format, rows, stars),
        *(("---", _STAR_LEGEND) if any(stars) else ()),
        "",
        f"Residual standard error: {output.s} on {output.df_residual} degrees of freedom",
        f"Multiple R-squared:  {output.r2},\tAdjusted R-squared:  {output.adj_r2}".expandtabs(),
        f"F-statistic: {output.f} on {output.df_regression} and {output.df_residual} DF,  "
        f"p-value: {_floored(output.f_p, '< 2.2e-16')}",
    ]


def _residual_summary(quartiles: tuple[str, ...]) -> list[str]:
    if not quartiles:
        return []
    names = ("Min", "1Q", "Median", "3Q", "Max")
    width = max(map(len, (*names, *quartiles)))
    return ["Residuals:", *(" ".join(cell.rjust(width) for cell in row) for row in (names, quartiles)), ""]


def _floored(p: str, floor: str = "< 2e-16") -> str:
    return floor if (value := _number(p)) is not None and value < _SMALLEST_IN_R else p


def _stars(p: str) -> str:
    value = _number(p)
    return "" if value is None else next((stars for limit, stars in _STARS if value < limit), "")


_LAYOUTS: dict[Program, Callable[[Output], list[str]]] = {"excel": _excel, "minitab": _minitab, "r": _r}
