"""Turning a text file's bytes into text."""

from dataclasses import dataclass

from grader.errors import InputError

# What Windows, Excel and the LMSs save. With every known encoding allowed, short files are taken for exotic ones.
# cp1250 is left out because Muñoz would be taken for Muńoz. Without cp1254, a near twin of cp1252, chardet weighs a
# short Western file against Cyrillic or Chinese instead, and can read Sofía as Sofнa.
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1254 cp1251 gb18030 cp932 cp949 big5"
WRITTEN_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8"}


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    bom: bool


def decode(content: bytes, source: str) -> Decoded:
    from chardet import detect

    found = detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS.split(), compat_names=False)
    if not (encoding := found["encoding"]) or "\0" in (text := content.decode(encoding, "replace")):
        raise InputError(f"{source}: this is not a text file or an .xlsx workbook. Save it as 'CSV UTF-8' or .xlsx.")
    return Decoded(text, WRITTEN_AS.get(encoding, encoding), encoding in ("utf-8-sig", "utf-16", "utf-32"))
