"""How to do `data_analysis` in Excel, R and Python. Columns go by position, so no heading ends up inside a command."""

from string import ascii_uppercase

from grader.steps.model import Shape
from grader.steps.tables import Commands

_FIRST = ("mean_y", "sd_y", "r_x1", "sse_plain", "sse_log", "sse_square", "b0", "b1", "ss_residual")


def commands(shape: Shape) -> list[Commands]:
    texts = {"In Excel": _excel(shape), "In R": _r(shape), "In Python": _python(shape)}
    return [
        Commands(name=f"commands_{caption[3:].lower()}", caption=caption, text="\n".join(lines), before=_FIRST)
        for caption, lines in texts.items()
    ]


def _excel(shape: Shape) -> list[str]:
    last, y, spare = ascii_uppercase[shape.k - 1], ascii_uppercase[shape.k], ascii_uppercase[shape.k + 2]
    return [
        f"Explore    =AVERAGE({y}:{y})   =STDEV.S({y}:{y})   =CORREL(A:A, {y}:{y}); then Insert > Scatter",
        f"Transform  The predictors must stand side by side: copy A:{last}, and paste at {spare}1.",
        f"           Put =A2, =LN(A2) or =A2^2 in {spare}2, and fill it down.",
        f"Fit        Data > Data Analysis > Regression, once for each form. Y Range: column {y}.",
        "           X Range: the copies. Select the filled rows only; tick Labels and Residuals.",
        f"Test       To do without the first predictor, fit again with columns B to {last} as X Range.",
        "           =F.INV.RT([=alpha], df1, df2) is the critical F, with the df of the ANOVA table.",
        "           =F.DIST.RT(F, df1, df2) is Significance F.",
        "Diagnose   Plot Residuals against Predicted, and find the largest with ABS and MAX.",
        "           For a VIF, regress one term on the others and take 1/(1 - R Square).",
    ]


def _r(shape: Shape) -> list[str]:
    names, others = _names(shape)
    return [
        f'd <- setNames(read.csv("data.csv"), c({names}))',
        r"mean(d\$y); sd(d\$y); cor(d); pairs(d)",
        f"plain  <- lm(y ~ x1 + {others}, d)",
        f"logged <- lm(y ~ log(x1) + {others}, d)",
        f"square <- lm(y ~ I(x1^2) + {others}, d)",
        "sapply(list(plain, logged, square), deviance)",
        "fit <- {form?plain|logged|square}",
        "summary(fit)",
        f"predict(fit, data.frame({', '.join(f'x{j} = [=x{j}_new]' for j in shape.slopes)}))",
        "plot(fitted(fit), resid(fit))",
        "which.max(abs(resid(fit))); max(abs(resid(fit)))",
        "diag(solve(cor(model.matrix(fit)[, -1])))  # the VIFs",
        f"smaller <- lm(y ~ {others}, d)",
        f"summary(smaller); qf(1 - [=alpha], {shape.k - 1}, df.residual(smaller))",
    ]


def _python(shape: Shape) -> list[str]:
    names, others = _names(shape)
    case = ", ".join(f"x{j}=[=x{j}_new]" for j in shape.slopes)
    return [
        "import numpy as np, pandas as pd, scipy.stats, statsmodels.formula.api as smf",
        f'd = pd.read_csv("data.csv", header=0, names=[{names}])',
        "print(d.describe(), d.corr())",
        f'plain = smf.ols("y ~ x1 + {others}", d).fit()',
        f'logged = smf.ols("y ~ np.log(x1) + {others}", d).fit()',
        f'square = smf.ols("y ~ I(x1**2) + {others}", d).fit()',
        "print(plain.ssr, logged.ssr, square.ssr)  # here ssr is the residual sum",
        "fit = {form?plain|logged|square}",
        "print(fit.summary(), fit.scale**0.5)",
        f"print(fit.predict(dict({case})))",
        "print(fit.resid.abs().idxmax() + 1, fit.resid.abs().max())",
        "print(np.linalg.inv(np.corrcoef(fit.model.exog[:, 1:].T)).diagonal())  # the VIFs",
        f'smaller = smf.ols("y ~ {others}", d).fit()',
        "print(smaller.fvalue, smaller.f_pvalue)",
        "print(scipy.stats.f.isf([=alpha], smaller.df_model, smaller.df_resid))",
    ]


def _names(shape: Shape) -> tuple[str, str]:
    columns = [*map(shape.x, shape.slopes), "y"]
    return ", ".join(f'"{name}"' for name in columns), " + ".join(columns[1:-1])
