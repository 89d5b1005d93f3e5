"""Mathematics as one line of Unicode text, for workbooks, the terminal and screen readers."""

from grader.formula.maths import (
    Accent,
    Digits,
    Fenced,
    Fraction,
    Letter,
    Maths,
    Matrix,
    Prose,
    Root,
    Row,
    Script,
    Sign,
    Upright,
)

_LOWERED = dict(zip("0123456789i", "₀₁₂₃₄₅₆₇₈₉ᵢ", strict=True))
_RAISED = dict(zip("0123456789−T′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ′*", strict=True))
_COMBINING = {"bar": "\u0304", "hat": "\u0302"}


def plain(text: str | Maths | Prose) -> str:
    """Brackets are added wherever a fraction, root or script could otherwise be read in two ways."""
    match text:
        case str():
            return text
        case tuple():
            return "".join(map(plain, text))
        case Digits() | Letter() | Upright():
            return text.text
        case Sign():
            return f" {text.text} " if text.spaced else text.text + " " * (text.text in (",", ";", ":"))
        case Row():
            return "".join([_in_row(text.items, at) for at in range(len(text.items))])
        case Fraction(top, bottom):
            return f"{_operand(top)}/{_operand(bottom)}"
        case Root(inner):
            return "√" + (_bracketed(inner) if isinstance(inner, Script) and inner.sup else _operand(inner))
        case Script():
            return _script(text)
        case Accent(base, mark):
            return _operand(base) + _COMBINING[mark]
        case Fenced(inner, left, right):
            return left + plain(inner) + right
        case Matrix(rows):
            return _matrix([list(map(plain, cells)) for cells in rows])


def plain_line(sides: tuple[Maths, ...]) -> str:
    """Sides that are equal to one another."""
    return " = ".join(map(plain, sides))


def _matrix(rows: list[list[str]]) -> str:
    has_commas = any("," in cell for cells in rows for cell in cells)
    between_cells, between_rows = ("; ", " | ") if has_commas else (", ", "; ")
    return f"[{between_rows.join(map(between_cells.join, rows))}]"


def _bracketed(maths: Maths) -> str:
    return f"({plain(maths)})"


def _operand(maths: Maths) -> str:
    negative = isinstance(maths, Digits) and maths.text.startswith("−")
    return _bracketed(maths) if negative or isinstance(maths, Row | Fraction) else plain(maths)


def _in_row(items: tuple[Maths, ...], at: int) -> str:
    item = items[at]
    text = plain(item)
    if isinstance(item, Fraction):
        neighbours = items[max(at - 1, 0) : at] + items[at + 1 : at + 2]
        return text if all(map(_binds_loosely, neighbours)) else f"({text})"
    # Without a gap, √n followed by x would read as the root of nx, and SS_xy followed by b as one subscript.
    open_ended = isinstance(item, Root) or (isinstance(item, Script) and text[-1:].isascii())
    return text + " " if open_ended and at + 1 < len(items) and not isinstance(items[at + 1], Sign | Fenced) else text


def _binds_loosely(neighbour: Maths) -> bool:
    return isinstance(neighbour, Sign) and neighbour.spaced and neighbour.text not in ("×", "·")


def _script(script: Script) -> str:
    text = _bracketed(script.base) if isinstance(script.base, Root) else _operand(script.base)
    if script.sub is not None:
        index = plain(script.sub)
        text += _shifted(index, _LOWERED) or (f"_{index}" if index.isalnum() else f"({index})")
    if script.sup is not None:
        text += _shifted(plain(script.sup), _RAISED) or f"^{_operand(script.sup)}"
    return text


def _shifted(text: str, forms: dict[str, str]) -> str:
    """Empty unless every character has a raised or lowered form."""
    return "".join(forms[char] for char in text) if set(text) <= forms.keys() else ""
