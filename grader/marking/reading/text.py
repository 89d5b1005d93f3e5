"""One spelling for what keyboards spell in many ways, and the answer at the end of a label or a shown working."""

import re
import unicodedata

MOST_CHARACTERS = 500
"""Characters in one typed answer. Longer text is unreadable."""

INVISIBLE = "\u00ad\u061c\u2060\ufe0f\ufeff" + "".join(
    map(chr, [*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
)
"""Joiners, zero-width spaces and direction marks, which come along when text is pasted."""

_SPELLINGS = {
    "": INVISIBLE,
    "-": "−‐‑‒–—―➖˗ー",
    "*": "×✕✖∗∙⋅",
    "/": "÷⁄∕",
    "'": "’‘ʼ′`٬",
    '"': "“”„",
    ".": "٫。",
    ",": "،、",
    ";": "؛",
    "%": "٪",
    "=": "≈≃≅≒∈",
    "<": "≤⩽≦",
    ">": "≥⩾≧",
    "E": "ᴇ⏨",
}
_PLAIN = str.maketrans({other: plain for plain, others in _SPELLINGS.items() for other in others})
_SUPERSCRIPT = re.compile(r"([⁺⁻]?[⁰¹²³⁴-⁹]+)(\d?)")
_SUBSCRIPT_OR_FRACTION = re.compile(r"([₀-₉]+)|[¼-¾⅐-⅞]")
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_LINE_BREAK = re.compile(r" ?[\t\n\r]\s*")
_DIGRAPHS = {"**": "^", "+/-": "±", "<=": "<", "=<": "<", ">=": ">", "!=": "≠", "=/=": "≠", "<>": "≠", "~=": "="}


def normalise(text: str) -> str:
    """Text with ASCII digits and signs, ^ before superscripts and single spaces. Empty if it is too long to read."""
    if len(text) > MOST_CHARACTERS:
        return ""
    if not text.isascii():
        # NFKC alone would turn 10² into 102, and 1½ into 11/2.
        text = _SUPERSCRIPT.sub(lambda match: f"^{match[1]} {match[2]}".rstrip(), text)
        text = _SUBSCRIPT_OR_FRACTION.sub(lambda match: ("_" if match[1] else " ") + match[0], text)
        text = unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_PLAIN)
        text = _FOREIGN_DIGIT.sub(lambda match: str(int(match[0])), text)
    for digraph, sign in _DIGRAPHS.items():
        text = text.replace(digraph, sign)
    text = " ".join(_LINE_BREAK.sub("; ", text.strip()).split())
    # Spreadsheets put an apostrophe before a number that is to stay text.
    return text.lstrip("'\" ").rstrip("'\".,; ")


_BRACKETED = re.compile(r"\([^()]*\)")
_EQUALS = re.compile(r"=>?|->|[~→⇒]|(?<=[^\W\d]|\)) ?:|(?<=[^\W\d]\d) ?:|\b(?:is|equals)\b", re.IGNORECASE)
_NOT_WORKING = re.compile(r"[<>≠#]|\b(?:or|and|not|than|err)\b", re.IGNORECASE)
_ANSWER_THEN_LABEL = re.compile(r" ?[-+]?\$?[\d.,]+ ?%?(?: [^\W\d]\w*)+(?:\^2)?(?:\(\))? ?")
_NEXT_LABEL = re.compile(r"[,;] ?[^\W\d]")


def sides(text: str) -> list[str]:
    """The sides of `label = working = value` in normalised text. None at all if it holds several statements."""
    masked = _BRACKETED.sub(lambda match: "(" + "_" * (len(match[0]) - 2) + ")", text)
    found: list[str] = []
    start = 0
    for equals in _EQUALS.finditer(masked):
        side = re.sub(r"\(_*\)", "()", masked[start : equals.start()])
        is_label = not found and not re.match(r"[-+.]?\d", side)
        starts_another = _NEXT_LABEL.search(side) or _ANSWER_THEN_LABEL.fullmatch(side)
        if _NOT_WORKING.search(side) or (starts_another and not is_label):
            return []
        found.append(text[start : equals.start()].strip())
        start = equals.end()
    return [*found, text[start:].strip()]


def last_side(text: str) -> str:
    """The value that normalised text ends in, or nothing if it holds several statements."""
    return "".join(sides(text)[-1:])
