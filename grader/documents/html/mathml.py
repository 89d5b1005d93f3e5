"""Mathematics as MathML Core, which browsers draw and screen readers speak."""

from functools import lru_cache
from html import escape

from grader.documents.appearance import terms
from grader.documents.model import Text
from grader.formula.maths import (
    Accent,
    Digits,
    Fenced,
    Fraction,
    Letter,
    Maths,
    Matrix,
    Root,
    Row,
    Script,
    Sign,
    Upright,
    row,
)
from grader.formula.plain import plain

_MARKS = {"bar": "¯", "hat": "ˆ"}
_LONGEST_UNBROKEN = 30


@lru_cache(maxsize=4096)
def write_text(text: Text) -> str:
    if isinstance(text, str):
        return escape(text).replace("\n", "<br>")
    return "".join([write_text(part) if isinstance(part, str) else _in_sentence(part) for part in text])


@lru_cache(maxsize=4096)
def write_side(side: Maths, after_equals: bool = False) -> str:
    """One side of an equation, at full size."""
    return _math(row(Sign("="), side) if after_equals else side, '<math displaystyle="true">')


@lru_cache(maxsize=1024)
def _in_sentence(maths: Maths) -> str:
    return _math(maths, "<math>")


def _math(maths: Maths, opening: str) -> str:
    """Browsers never break a formula, so one that may be wider than a phone is written in pieces."""
    long = isinstance(maths, Row) and len(plain(maths)) > _LONGEST_UNBROKEN
    if not long:
        return f"{opening}{_element(maths)}</math>"
    return "<wbr>".join(f"{opening}{_element(piece)}</math>" for piece in terms(maths, whole_products=False))


def _element(maths: Maths) -> str:
    """Exactly one element, as the parts of fractions and scripts must be."""
    match maths:
        case Digits():
            return f"<mn>{escape(maths.text)}</mn>"
        case Sign():
            return _sign(maths.text, maths.spaced)
        case Row():
            return f"<mrow>{''.join(map(_element, maths.items))}</mrow>"
        case Letter(text):
            # Only single letters are set in italics.
            letters = "".join(f"<mi>{escape(letter)}</mi>" for letter in text)
            return letters if len(text) == 1 else f"<mrow>{letters}</mrow>"
        case Upright(text):
            return "<mtext>" + escape(text).replace(" ", "\u00a0") + "</mtext>"
        case Fraction(top, bottom):
            return f"<mfrac>{_element(top)}{_element(bottom)}</mfrac>"
        case Root(inner):
            return f"<msqrt>{_element(inner)}</msqrt>"
        case Script(base, sub, sup):
            tag = "m" + "sub" * (sub is not None) + "sup" * (sup is not None) if sub or sup else "mrow"
            return f"<{tag}>{''.join(_element(part) for part in (base, sub, sup) if part)}</{tag}>"
        case Accent(base, mark):
            return f'<mover accent="true">{_element(base)}<mo stretchy="false">{_MARKS[mark]}</mo></mover>'
        case Fenced(inner, left, right):
            return _fenced(left, _element(inner), right)
        case Matrix(rows):
            cells = ("".join(f"<mtd>{_element(cell)}</mtd>" for cell in cells) for cells in rows)
            return _fenced("[", f"<mtable>{''.join(f'<mtr>{line}</mtr>' for line in cells)}</mtable>", "]")


@lru_cache(maxsize=256)
def _sign(text: str, spaced: bool) -> str:
    after = "0.2em" if text in (",", ";", ":") else "0"
    spacing = 'form="infix"' if spaced else f'lspace="0" rspace="{after}" stretchy="false"'
    return f"<mo {spacing}>{escape(text)}</mo>"


def _fenced(left: str, inner: str, right: str) -> str:
    grows = "true" if "<mfrac>" in inner or "<mtable>" in inner else "false"
    opening, closing = (f'<mo stretchy="{grows}" lspace="0" rspace="0">{escape(side)}</mo>' for side in (left, right))
    return f"<mrow>{opening}{inner}{closing}</mrow>"
