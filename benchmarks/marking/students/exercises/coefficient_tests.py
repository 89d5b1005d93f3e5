"""One- and two-sided tests of the slope and the intercept, by critical value, p-value and interval."""

from .. import claims, textbook
from ..catalogue import Mistake
from ..sheet import SHARE, Form, Sheet, Step, Steps
from ..textbook import also, choice, positive

_TESTS = {"slope": "b1", "intercept": "b0"}
FEW = (
    ("slope_t", "slope_decision", "intercept_p", "intercept_level"),
    ("se_b1", "se_b0", "slope_t", "slope_p", "ci_b1", "intercept_t", "intercept_conclusion", "ci_b0"),
)


def _sides(sheet: Sheet) -> dict[str, str]:
    one_sided, side = sheet.form.split("-")
    return {test: side if test == one_sided else "two-sided" for test in _TESTS}


def _sign(sheet: Sheet) -> int:
    return 1 if sheet.form.endswith("above") else -1


def _p(test: str, side: str) -> str:
    tail = f"t_tail({test}_t, df_residual)"
    if side == "two-sided":
        return f"(2 * {tail})"
    return f"({tail} if {test}_t {'>' if side == 'above' else '<'} 0 else 1 - {tail})"


def _position(value: str, b: str) -> str:
    return f"'below' if {value} < ci_{b}_low else 'above' if {value} > ci_{b}_high else 'inside'"


def steps(sheet: Sheet) -> Steps:
    known = {
        **textbook.DEGREES,
        **textbook.T_CRITICAL,
        **textbook.slope_interval(0),
        **textbook.slope_interval(1),
        "sd_x": textbook.PAIRED_DATA["sd_x"],
        "se_b1": positive("s / w(sqrt(ss_xx))", "sqrt(w(w(s ** 2) / ss_xx))"),
        "se_b0": positive(
            "s * w(sqrt(w(1 / n) + w(mean_x ** 2 / ss_xx)))",
            "sqrt(w(s ** 2) * (w(1 / n) + w(mean_x ** 2 / ss_xx)))",
            "se_b1 * w(sqrt(w(ss_xx / n) + w(mean_x ** 2)))",
        ),
        "t_crit_claim": Step(f"{_sign(sheet)} * t_table(alpha, df_residual)", form=Form.CRITICAL),
    }
    for test, side in _sides(sheet).items():
        b = _TESTS[test]
        known |= claims.t_test(test, b, f"{b}_null", side)
        levels = "".join(f"'level {level}' if {test}_p < {level} else " for level in ("0.01", "0.05", "0.10"))
        by_p = textbook.decision(f"{test}_p < alpha").routes
        known |= {
            f"{test}_decision": also(known[f"{test}_decision"], *by_p),
            f"{test}_p": Step(_p(test, side), form=Form.P_VALUE, possible=SHARE, two_sided=side == "two-sided"),
            f"{test}_level": choice(levels + "'none'"),
            f"{test}_by_interval": choice(_position(f"{b}_null", b)),
        }
        if side != "two-sided":
            known[f"margin_{b}"] = positive(f"abs(t_crit_claim) * se_{b}")
    return known


def mistakes(sheet: Sheet) -> list[Mistake]:
    sign = _sign(sheet)
    found = [
        Mistake(37, "df-n-minus-1", t_crit_claim=f"{sign} * t_table(alpha, n - 1)"),
        Mistake(39, "df-counts-y", t_crit_claim=f"{sign} * t_table(alpha, n - 3)"),
        Mistake(55, "alpha-halved", t_crit_claim=f"{sign} * t_table(alpha / 2, df_residual)"),
        Mistake(70, "normal-for-t", t_crit_claim=f"{sign} * z_table(alpha)"),
        Mistake(72, "margin-lacks-multiplier", margin_b0="se_b0"),
        Mistake(0, "critical-wrong-side", t_crit_claim=f"{-sign} * t_table(alpha, df_residual)"),
    ]
    for test, side in _sides(sheet).items():
        b, p = _TESTS[test], _p(test, side)
        wrong = [
            (60, "p-wrong-tails", f"{test}_p", f"{p} / 2" if side == "two-sided" else f"2 * {p}"),
            (60, "p-wrong-tails", f"{test}_p", f"1 - {p}"),
            (63, "exponent-ignored", f"{test}_p", f"{p} / 10 ** floor(log10({p})) if {p} < 1e-3 else {p}"),
            (51, "interval-read-for-zero", f"{test}_by_interval", _position("0", b)),
        ]
        if side != "two-sided":
            wrong.append((55, "alpha-halved", f"margin_{b}", f"t_table(alpha / 2, df_residual) * se_{b}"))
        found += claims.t_test_mistakes(test, b, f"{b}_null", side)
        found += [Mistake(number, id, 0, **{step: formula}) for number, id, step, formula in wrong]
    return found
