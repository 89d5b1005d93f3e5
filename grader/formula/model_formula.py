"""R-style model formulas as users type them: `y ~ x + I(x^2) + group * log(z) - 1`. The text is never run."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.errors import suggest
from grader.formula.model_tokens import Tokens
from grader.formula.model_variable import FACTOR, FUNCTIONS, Call, Column, Number, Variable, column_names, label
from grader.tables.table import Table

MOST_OPERATIONS = 50
"""In one variable."""
MOST_TERMS = 200

Term = tuple[Variable, ...]
"""The product of one or more variables."""

_Terms = list[frozenset[Variable]]

_RESERVED_IN_R = re.compile(r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_\w+_")
_R_NAME = re.compile(r"`((?:[^`\\]|\\.)+)`|[^\W\d][\w.]*")
_CALLS = {name.casefold(): name for name in ("I", FACTOR, *FUNCTIONS)} | {"as.factor": FACTOR}


@dataclass(frozen=True, slots=True)
class ModelFormula:
    response: Variable
    terms: tuple[Term, ...]
    """Single variables first, then pairs, and so on."""
    intercept: bool

    @property
    def text(self) -> str:
        """The formula with its terms written out, as R would read it."""
        right = " + ".join(":".join(label(variable, _as_r_name) for variable in term) for term in self.terms)
        return f"{label(self.response, _as_r_name)} ~ {right}{'' if self.intercept else ' - 1'}"

    @property
    def predictors(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(variable for term in self.terms for variable in term))


def term_label(term: Term) -> str:
    return ":".join(map(label, term))


def parse_model_formula(text: str, table: Table) -> ModelFormula:
    """The formula, with each name spelled as in the table's header."""
    return _Parser(text, table).formula()


def spelled_as_in(formula: str) -> Callable[[str], str]:
    """What puts into a coefficient's name the back quotes that its columns have in a `ModelFormula.text`."""
    spellings = {re.sub(r"\\(.)", r"\1", found[1] or found[0]): found[0] for found in _R_NAME.finditer(formula)}
    # The longest first, since one name may begin another. A level follows its column's name directly.
    names = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})")
    return lambda name: names.sub(lambda found: spellings[found[0]], name)


def _as_r_name(name: str) -> str:
    is_plain = name[:1].isalpha() and all(char.isalpha() or char in "0123456789._" for char in name)
    if is_plain and not _RESERVED_IN_R.fullmatch(name):
        return name
    return "`" + re.sub(r"[`\\]", r"\\\g<0>", name) + "`"


class _Parser:
    """Recursive descent over two grammars: terms on the right of `~`, and arithmetic on its left and in functions."""

    def __init__(self, text: str, table: Table) -> None:
        self.tokens, self.table = Tokens(text), table
        self.operations = 0
        self.intercept = True
        self.response_columns: list[str] = []
        self.order: dict[Variable, int] = {}

    def formula(self) -> ModelFormula:
        if not self.tokens.include("~"):
            self.tokens.fail("it has no ~. Write the response, then ~, then the predictors: y ~ x1 + x2.")
        response = self.arithmetic()
        self.response_columns = column_names(response)
        if not self.response_columns:
            self.tokens.fail("the left of ~ must name the response's column. Put a name such as `2020` in back quotes.")
        self.tokens.expect("~")
        found = self.term_sum()
        self.tokens.expect("end")
        if not found:
            self.tokens.fail("it has no predictor. Name at least one other column after the ~.")
        if any(response in term for term in found):
            self.tokens.fail(f"{label(response)} is on both sides of the ~. Remove it from the right.")
        terms = (tuple(sorted(term, key=self.order.__getitem__)) for term in found)
        return ModelFormula(response, tuple(sorted(terms, key=len)), self.intercept)

    def term_sum(self) -> _Terms:
        terms: _Terms = []
        sign = self.tokens.accept("+", "-") or "+"
        while sign:
            kind, text = self.tokens.next
            if kind == "number" and text in ("0", "1") and self.tokens.depth == 0:
                self.tokens.expect("number")
                self.intercept = (text == "1") == (sign == "+")
            elif sign == "+":
                terms = self.distinct(terms + self.term_crossing())
            else:
                removed = self.term_crossing()
                terms = [term for term in terms if term not in removed]
            sign = self.tokens.accept("+", "-")
        return terms

    def term_crossing(self) -> _Terms:
        terms = self.term_interaction()
        while self.tokens.accept("*"):
            right = self.term_interaction()
            terms = self.distinct(terms + right + self.interact(terms, right))
        return terms

    def term_interaction(self) -> _Terms:
        terms = self.term_power()
        while self.tokens.accept(":"):
            terms = self.interact(terms, self.term_power())
        return terms

    def term_power(self) -> _Terms:
        """`(a + b + c)^2` stands for the three variables and each pair of them."""
        terms = base = self.term_group()
        if self.tokens.accept("^"):
            # R silently reads x^2 as x, which is never what was meant.
            if len(base) < 2 or self.tokens.next not in [("number", str(power)) for power in range(1, 10)]:
                self.tokens.fail("a power of a variable goes inside I(), as in I(x^2).")
            for _ in range(int(self.tokens.expect("number")) - 1):
                terms = self.distinct(terms + self.interact(terms, base))
        if self.tokens.accept("/"):
            self.tokens.fail("a quotient goes inside I(), as in I(x/z).")
        return terms

    def term_group(self) -> _Terms:
        if self.tokens.accept("("):
            return self.tokens.bracketed(self.term_sum)
        variables: list[Variable]
        if self.tokens.accept("."):
            variables = [Column(name) for name in self.table.header if name and name not in self.response_columns]
        else:
            self.operations = 0
            variables = [self.operand()]
            if not column_names(variables[0]):
                self.tokens.fail(
                    f"{label(variables[0])} is not a column. Put arithmetic inside I(), as in I(2 * x), "
                    "and a name such as `2020` in back quotes."
                )
        for variable in variables:
            self.order.setdefault(variable, len(self.order))
        return [frozenset([variable]) for variable in variables]

    def interact(self, left: _Terms, right: _Terms) -> _Terms:
        return self.distinct([first | second for first in left for second in right])

    def distinct(self, terms: _Terms) -> _Terms:
        kept = list(dict.fromkeys(terms))
        if len(kept) > MOST_TERMS:
            self.tokens.fail(f"it has more than {MOST_TERMS} terms. Use fewer columns or interactions.")
        return kept

    def arithmetic(self) -> Variable:
        value = self.product()
        while operator := self.tokens.accept("+", "-"):
            value = Call(operator, (value, self.product()))
        return value

    def product(self) -> Variable:
        value = self.power()
        while operator := self.tokens.accept("*", "/"):
            value = Call(operator, (value, self.power()))
        return value

    def power(self) -> Variable:
        self.operations += 1
        if self.operations > MOST_OPERATIONS:
            self.tokens.fail(
                f"one variable has more than {MOST_OPERATIONS} operations. Work it out in a column of its own."
            )
        if self.tokens.accept("-"):
            return Call("neg", (self.power(),))
        base = self.operand()
        return Call("^", (base, self.power())) if self.tokens.accept("^") else base

    def operand(self) -> Variable:
        if self.tokens.accept("("):
            return Call("", (self.tokens.bracketed(self.arithmetic),))
        kind, text = self.tokens.next
        if not self.tokens.accept("number", "name", "quoted"):
            self.tokens.unexpected("a column's name")
        if kind == "number":
            return Number(text)
        if kind == "name" and self.tokens.accept("("):
            return self.call(text)
        if kind == "name" and self.tokens.next[0] in ("name", "number"):
            self.tokens.unexpected("an operator such as +")
        return Column(self.table.header[self.table.position(text)])

    def call(self, name: str) -> Variable:
        function = _CALLS.get(name.casefold())
        if function is None:
            advice = "Write x + I(x^2) for a polynomial." if name == "poly" else suggest(name, _CALLS.values())
            self.tokens.fail(f"there is no function '{name}'. {advice}")
        nested = self.operations > 0
        argument = self.tokens.bracketed(self.arithmetic)
        if function == FACTOR and (nested or not isinstance(argument, Column)):
            self.tokens.fail("factor() takes one column and is a predictor by itself, as in y ~ factor(group).")
        return Call(function, (argument,))
