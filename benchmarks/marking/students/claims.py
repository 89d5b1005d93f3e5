"""The t test of one coefficient, and its mistakes, for the exercises that name its steps `<test>_t` and so on."""

from .catalogue import Mistake
from .sheet import Step, Steps
from .textbook import always, conclusion, decision

_REJECTS = {"two-sided": "abs({t}) > t_crit", "above": "{t} > t_crit_claim", "below": "{t} < t_crit_claim"}


def rejects(test: str, side: str) -> str:
    return _REJECTS[side].format(t=f"{test}_t")


def t_test(test: str, b: str, null: str = "", side: str = "two-sided") -> Steps:
    """`null` names the claimed value, unless that is zero."""
    return {
        f"{test}_hypotheses": always(side),
        f"{test}_t": Step(f"w({b} - {null}) / se_{b}" if null else f"{b} / se_{b}"),
        f"{test}_decision": decision(rejects(test, side)),
        f"{test}_conclusion": conclusion(f"{test}_decision"),
    }


def wrong_decision(number: int, id: str, test: str, rule: str) -> Mistake:
    return Mistake(number, id, 0, **{f"{test}_decision": decision(rule).routes[0]})


def t_test_mistakes(test: str, b: str, null: str = "", side: str = "two-sided") -> list[Mistake]:
    distance = f"({b} - {null})" if null else b
    wrong_t = [(49, "t-extra-root-n", f"{distance} / w(se_{b} / w(sqrt(n)))")]
    if b != "b0":
        wrong_t += [(50, "t-divides-by-s", f"{distance} / s"), (52, "t-of-intercept", "b0 / se_b0")]
    if null:
        wrong_t += [(51, "null-ignored", f"{b} / se_{b}"), (0, "null-minus-estimate", f"({null} - {b}) / se_{b}")]
    return [
        *(Mistake(number, id, 0, **{f"{test}_t": formula}) for number, id, formula in wrong_t),
        wrong_decision(61, "decision-reversed", test, f"not {rejects(test, side)}"),
        wrong_decision(62, "signed-t-compared", test, f"{test}_t > t_crit")
        if side == "two-sided"
        else wrong_decision(0, "direction-ignored", test, f"abs({test}_t) > abs(t_crit_claim)"),
    ]
