"""An analysis as Excel, Minitab or R would print it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from grader.documents.model import Preformatted
from grader.documents.software_output import Output, Term, lay_out, share_text
from grader.jobs.analysis import Analysis
from grader.jobs.report import r_digits
from grader.jobs.report.phrases import level
from grader.stats.fit import ratio
from grader.steps.digits import shown
from grader.steps.tables import Program

_Writer = Callable[[float], str]


def printout(analysis: Analysis, program: Program) -> Preformatted:
    output = {"excel": _excel, "minitab": _minitab, "r": _r}[program](analysis)
    return Preformatted(lay_out(output, program), is_code=False)


def _written(write: _Writer, undefined: str) -> _Writer:
    return lambda value: write(float(value)) if math.isfinite(value) else undefined


def _output(analysis: Analysis, plain: _Writer, share: _Writer, statistic: _Writer, p_value: _Writer) -> Output:
    fit = analysis.fit
    names = ("",) * fit.intercept + analysis.predictors
    vifs = [""] * fit.intercept + list(map(statistic, analysis.vif))
    # What the residual sum would gain without the term; unlike t²·MSE, it is defined in a perfect fit.
    gains = (fit.coef / np.linalg.norm(fit.inverse_triangle, axis=1)) ** 2
    columns = (names, fit.coef, fit.se, fit.t, fit.p, *fit.confidence_limits(analysis.alpha), vifs, gains)
    leverage = analysis.influence.leverage
    press = np.sum((fit.residuals / np.where(leverage < 1, 1 - leverage, np.nan)) ** 2)
    return Output(
        response=analysis.response,
        formula=analysis.r_formula,
        terms=tuple(
            Term(
                name,
                plain(coef),
                plain(se),
                statistic(t),
                p_value(p),
                plain(low),
                plain(high),
                vif,
                plain(gain),
                statistic(t * t),
            )
            for name, coef, se, t, p, low, high, vif, gain in zip(*columns, strict=True)
        ),
        n=str(fit.n),
        df_regression=str(fit.k),
        df_residual=str(fit.df_residual),
        df_total=str(fit.df_total),
        r2=share(fit.r2),
        adj_r2=share(fit.adj_r2),
        multiple_r=share(fit.multiple_r),
        # Minitab prints a negative one as zero.
        r2_predicted=share(np.maximum(1 - ratio(press, fit.ss_total), 0)),
        s=plain(fit.s),
        f=statistic(fit.f),
        f_p=p_value(fit.f_p),
        level=level(analysis.alpha),
        ss_regression=plain(fit.ss_regression),
        ss_residual=plain(fit.ss_residual),
        ss_total=plain(fit.ss_total),
        ms_regression=plain(fit.ms_regression),
        ms_residual=plain(fit.ms_residual),
    )


def _excel(analysis: Analysis) -> Output:
    general = _written("{:z.7g}".format, "#NUM!")
    return _output(analysis, general, general, general, general)


def _minitab(analysis: Analysis) -> Output:
    writers: Iterable[_Writer] = (shown, lambda share: share_text(share, "minitab"), "{:z.2f}".format, "{:.3f}".format)
    return _output(analysis, *(_written(write, "*") for write in writers))


def _r(analysis: Analysis) -> Output:
    """R chooses the digits of a whole column at once."""
    fit, brief = analysis.fit, r_digits.brief
    output = _output(analysis, brief, brief, brief, brief)
    estimates = r_digits.estimates([*fit.coef, *fit.se])
    columns = (estimates, estimates[len(fit.coef) :], r_digits.statistics(fit.t), r_digits.p_values(fit.p))
    return replace(
        output,
        terms=tuple(Term(term.name, *cells) for term, *cells in zip(output.terms, *columns, strict=False)),
        s=r_digits.column([float(brief(fit.s))])[0],
        f_p=r_digits.column([fit.f_p])[0],
        residual_quartiles=tuple(r_digits.quartiles(np.quantile(fit.residuals, (0, 0.25, 0.5, 0.75, 1)))),
    )
