"""The text of a model formula as tokens, and a reader's place among them."""

import re
from collections.abc import Callable, Iterator
from typing import NoReturn, TypeVar

from grader.errors import InputError

MOST_CHARACTERS = 4_000
MOST_NESTING = 20

_Inside = TypeVar("_Inside")

_LETTER = r"[^\s~+\-*/:^(),=`'\"|%$]"
_TOKEN = re.compile(
    rf"\s*(?:`(?P<quoted>[^`]+)`|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?)(?!{_LETTER})"
    rf"|(?P<name>(?!\.(?!{_LETTER})){_LETTER}+)|(?P<symbol>\*\*|\S))"
)
_SYMBOL_SPELLINGS = {"**": "^"}
_LOOKALIKES = str.maketrans("−–∼˜～×", "--~~~*")


class Tokens:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"A formula may be at most {MOST_CHARACTERS} characters long. Write . for all columns.")
        self._text = text
        self._tokens = list(_split(text))
        self._position = 0
        self.depth = 0
        """How many brackets are open."""

    @property
    def next(self) -> tuple[str, str]:
        """Its kind and its text."""
        return self._tokens[self._position]

    def include(self, kind: str) -> bool:
        return any(each == kind for each, _ in self._tokens)

    def bracketed(self, inside: Callable[[], _Inside]) -> _Inside:
        self.depth += 1
        if self.depth > MOST_NESTING:
            self.fail(f"brackets are nested more than {MOST_NESTING} deep. Remove some.")
        found = inside()
        self.expect(")")
        self.depth -= 1
        return found

    def accept(self, *kinds: str) -> str:
        """The next token's kind if it is one of these, which moves past it; otherwise nothing."""
        kind = self.next[0]
        self._position += kind in kinds
        return kind if kind in kinds else ""

    def expect(self, kind: str) -> str:
        text = self.next[1]
        if not self.accept(kind):
            self.unexpected("an operator such as +" if kind == "end" else f"'{kind}'")
        return text

    def unexpected(self, wanted: str) -> NoReturn:
        kind, text = self.next
        found = "the formula ends" if kind == "end" else f"there is '{text}'"
        after = f" after '{self._tokens[self._position - 1][1]}'" if self._position else ""
        advice = "" if kind == "end" else " A name with spaces or signs goes in back quotes: `floor area`."
        self.fail(f"{wanted} should come{after}, but {found}.{advice}")

    def fail(self, fault: str) -> NoReturn:
        raise InputError(f'The formula "{self._text}" cannot be used: {fault}')


def _split(text: str) -> Iterator[tuple[str, str]]:
    """Each token's kind and text. A symbol is its own kind."""
    for match in _TOKEN.finditer(text.translate(_LOOKALIKES).rstrip()):
        kind = str(match.lastgroup)
        typed = text[match.start(kind) : match.end(kind)]
        yield _SYMBOL_SPELLINGS.get(match[kind], match[kind]) if kind == "symbol" else kind, typed
    yield "end", ""
