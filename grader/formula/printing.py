"""An expression as it is written: with symbols, or with the numbers put in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from grader.formula.expression import Apply, Constant, Expression, Name
from grader.formula.functions import FUNCTIONS
from grader.formula.maths import Digits, Fenced, Fraction, Maths, Row, Script, Sign, Upright, row

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"<": _SUM, ">": _SUM, "+": _SUM, "-": _SUM, "neg": _SUM, "*": _PRODUCT, "/": _PRODUCT, "**": _POWER}
_SIGNS = {text: Sign(text.replace("-", "−")) for text in "+-<>·×"}
_NEGATIVE, _SLASH = Sign("−", spaced=False), Sign("/", spaced=False)


def write(expression: Expression, leaf: Callable[[str], Maths], times: str = "·") -> Maths:
    """`leaf` writes each name: as its symbol, or as its value."""
    return _Writer(leaf, times).write(expression)


@lru_cache(maxsize=1024)
def write_number(text: str) -> Maths:
    """Decimal text, with a true minus sign and any exponent as a power of ten; or a word such as "undefined"."""
    if text.isalpha():
        return Upright(text)
    digits, _, exponent = text.partition("e")
    number = Digits(digits.replace("-", "−"))
    if not exponent:
        return number
    return row(number, Sign("×"), Script(Digits("10"), sup=write_number(str(int(exponent)))))


@dataclass(slots=True)
class _Writer:
    leaf: Callable[[str], Maths]
    times: str
    inline: bool = False
    """Inside a fraction or a script, division is written with a slash."""

    def write(self, expression: Expression) -> Maths:
        if isinstance(expression, Name):
            return self.leaf(expression.name)
        if isinstance(expression, Constant):
            return write_number(f"{expression.value:g}")
        if expression.operator in _BINDING:
            return self._operation(expression)
        function = FUNCTIONS[expression.operator]
        assert function.write, f"{expression.operator} has no written form"
        if expression.operator == "sum":
            # Σx · y could be read as (Σx) · y, so the factors of a summed term stand side by side.
            return function.write(_Writer(self.leaf, "", self.inline)._operand(expression.operands[0], _PRODUCT))
        writer = self if expression.operator in ("sqrt", "ln", "abs") else self._flat()
        return function.write(*map(writer.write, expression.operands))

    def _flat(self) -> "_Writer":
        return self if self.inline else _Writer(self.leaf, self.times, inline=True)

    def _operation(self, expression: Apply) -> Maths:
        left, right = expression.operands[0], expression.operands[-1]
        match expression.operator:
            case "neg":
                return row(_NEGATIVE, self._operand(right, _PRODUCT))
            case "*":
                times = [_SIGNS[self.times]] if self.times else []
                return row(self._operand(left, _PRODUCT), *times, self._operand(right, _PRODUCT))
            case "/" if self.inline:
                return row(self._operand(left, _PRODUCT), _SLASH, self._operand(right, _POWER))
            case "/":
                flat = self._flat()
                return Fraction(flat.write(left), flat.write(right))
            case "**":
                base, power = self._operand(left, _ATOM), self._flat().write(right)
                if isinstance(base, Script) and base.sup is None:
                    return Script(base.base, base.sub, power)
                return Script(Fenced(base) if isinstance(base, Row | Script) else base, sup=power)
            case "<" | ">" as sign:
                return row(self.write(left), _SIGNS[sign], self.write(right))
            case sign:
                return row(self.write(left), _SIGNS[sign], self._operand(right, _PRODUCT))

    def _operand(self, expression: Expression, binding: int) -> Maths:
        """The operand, in brackets if it binds less tightly than its place needs or is a negative number."""
        written = self.write(expression)
        if isinstance(expression, Apply):
            return Fenced(written) if _BINDING.get(expression.operator, _ATOM) < binding else written
        first = written.items[0] if isinstance(written, Row) else written
        signed_or_scaled = isinstance(first, Digits) and (first.text.startswith("−") or first is not written)
        return Fenced(written) if signed_or_scaled else written
