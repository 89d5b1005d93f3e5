"""Algebraic answers: a bounded parser that never runs the text, and a test of equivalence."""

import random
from collections.abc import Collection, Mapping
from typing import Any

from grader.formula.expression import Apply, Constant, Expression, Name
from grader.marking.reading.symbols import Symbols, Token, tokenise
from grader.marking.reading.text import last_side, normalise

MOST_DEPTH = 20
MOST_TOKENS = 200
HIGHEST_POWER = 12


class _UnreadableError(Exception):
    pass


def read_algebra(text: str, symbols: Symbols) -> Expression | None:
    """The tree of the expression after the last equals sign, or None if it is unreadable or ambiguous."""
    tokens = tokenise(last_side(normalise(text)), symbols)
    try:
        return _Parser(tokens).whole() if len(tokens) <= MOST_TOKENS else None
    except _UnreadableError:
        return None


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._ahead = [Token("operator", "end"), *reversed(tokens)]

    def whole(self) -> Expression:
        expression = self._sum(0)
        self._expect("end")
        return expression

    def _is_at(self, *operators: str) -> bool:
        return self._ahead[-1].kind == "operator" and self._ahead[-1].text in operators

    def _take(self, *operators: str) -> str | None:
        return self._ahead.pop().text if self._is_at(*operators) else None

    def _expect(self, operator: str) -> None:
        if not self._take(operator):
            raise _UnreadableError

    def _is_at_factor(self) -> bool:
        """Whether a factor follows with no sign. A number cannot: x2 is more likely a name or a square than 2x."""
        return self._ahead[-1].kind in ("symbol", "sum") or self._is_at("(", "sqrt")

    def _sum(self, depth: int) -> Expression:
        total = self._product(depth)
        while operator := self._take("+", "-"):
            total = Apply(operator, (total, self._product(depth)))
        return total

    def _product(self, depth: int) -> Expression:
        product = self._factor(depth)
        while (operator := self._take("*", "/")) or self._is_at_factor():
            is_one = isinstance(product, Constant) and product.value == 1
            product = Apply(operator or "*", (product, self._factor(depth)))
            # People mean either thing by a/bc, but only one by 1/n Σx.
            if operator == "/" and self._is_at_factor() and not (is_one and self._ahead[-1].kind == "sum"):
                raise _UnreadableError
        return product

    def _factor(self, depth: int) -> Expression:
        if depth > MOST_DEPTH:
            raise _UnreadableError
        if sign := self._take("+", "-"):
            operand = self._factor(depth + 1)
            return Apply("neg", (operand,)) if sign == "-" else operand
        base = self._base(depth)
        return Apply("**", (base, self._exponent())) if self._take("^") else base

    def _base(self, depth: int) -> Expression:
        if self._take("("):
            inner = self._sum(depth + 1)
            self._expect(")")
            return inner
        if self._take("sqrt"):
            if self._is_at("("):
                return Apply("sqrt", (self._base(depth),))
            root = Apply("sqrt", (self._factor(depth + 1),))
            # Nothing shows where the bar over √ab would end.
            if self._is_at_factor() and not self._is_at("sqrt"):
                raise _UnreadableError
            return root
        if self._ahead[-1].kind in ("symbol", "sum"):
            return Name(self._ahead.pop().text)
        return Constant(self._number())

    def _number(self) -> float:
        if self._ahead[-1].kind != "number":
            raise _UnreadableError
        return float(self._ahead.pop().text)

    def _exponent(self) -> Expression:
        is_bracketed = self._take("(")
        sign = self._take("+", "-")
        numerator = self._number()
        denominator = self._number() if is_bracketed and self._take("/") else 1.0
        if is_bracketed:
            self._expect(")")
        if not denominator or numerator > HIGHEST_POWER * denominator:
            raise _UnreadableError
        power: Expression = Constant(numerator)
        if denominator != 1:
            power = Apply("/", (power, Constant(denominator)))
        return Apply("neg", (power,)) if sign == "-" else power


_DIGITS = 80
_CANCELLED = 1e-50
"""A sum this small beside its terms is what rounding leaves of zero."""
_AGREEMENTS = 12
_ATTEMPTS = 200


class _UndefinedError(Exception):
    pass


def equivalent(
    a: Expression, b: Expression, identities: Mapping[str, Expression] | None = None, signed: Collection[str] = ()
) -> bool:
    """Whether two expressions have the same value wherever both are real.

    `identities` define symbols in terms of others, without cycles. Symbols are taken to be positive, so that
    √(σ²) is σ, except those in `signed`. The two are compared to 50 digits at fixed, scattered points: unlike
    symbolic simplification, that takes time in proportion to their length.
    """
    agreements = 0
    for attempt in range(_ATTEMPTS):
        point = _Point(attempt, identities or {}, signed)
        try:
            if point.value(Apply("-", (a, b))):
                return False
        except _UndefinedError:
            continue
        agreements += 1
        if agreements == _AGREEMENTS:
            break
    return agreements > 0


class _Point:
    """One value for every symbol, and the values of expressions there as SymPy floats."""

    def __init__(self, seed: int, identities: Mapping[str, Expression], signed: Collection[str]) -> None:
        from sympy import Float

        self._float = Float
        self._draw = random.Random(seed)
        self._identities = identities
        self._signed = signed
        self._known: dict[str, Any] = {}

    def value(self, expression: Expression, is_under_root: bool = False) -> Any:
        match expression:
            case Constant(value):
                return self._float(repr(value), _DIGITS)
            case Name(name):
                value = self._symbol(name)
                # Scattered values can make a defined symbol, such as SSxx, negative where real data could not.
                if is_under_root and name not in self._signed and value < 0:
                    raise _UndefinedError
                return value
            case Apply("neg", (operand,)):
                return -self.value(operand, is_under_root)
            case Apply("sqrt", (operand,)):
                return self._power(operand, Constant(0.5), is_under_root)
            case Apply("**", (base, exponent)):
                return self._power(base, exponent, is_under_root)
            case Apply("+" | "-" | "*" | "/" as operator, (left, right)):
                return _arithmetic(operator, self.value(left, is_under_root), self.value(right, is_under_root))
        raise ValueError(f"algebra is limited to arithmetic, powers and roots, not {expression}")

    def _symbol(self, name: str) -> Any:
        if name in self._known:
            return self._known[name]
        if name in self._identities:
            value = self.value(self._identities[name])
        else:
            sign = self._draw.choice((-1, 1)) if name in self._signed else 1
            value = self._float(sign * 10 ** self._draw.uniform(-2, 2), _DIGITS)
        return self._known.setdefault(name, value)

    def _power(self, base: Expression, exponent: Expression, is_under_root: bool) -> Any:
        power = self.value(exponent)
        if abs(power) > HIGHEST_POWER:
            raise _UndefinedError
        is_root = not float(power).is_integer()
        value = self.value(base, is_under_root or is_root)
        if (is_root and value < 0) or (not value and power <= 0):
            raise _UndefinedError
        return self._float(value ** (power if is_root else int(power)), _DIGITS)


def _arithmetic(operator: str, left: Any, right: Any) -> Any:
    if operator == "*":
        return left * right
    if operator == "/":
        if not right:
            raise _UndefinedError
        return left / right
    total = left + right if operator == "+" else left - right
    return total if abs(total) > abs(left) * _CANCELLED else total * 0
