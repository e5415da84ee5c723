#!/usr/bin/python3
"""Write the character and locale tables under src/system. They are committed, so no build runs this.

The facts are the Unicode Consortium's: its Character Database and code page mappings as Python
carries them, and CLDR as Babel carries it (Debian's python3-babel).
"""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import regions

SYSTEM = Path(__file__).resolve().parents[2] / "src/system"
CHARACTERS = [chr(code) for code in range(0x110000)]
UCD = f"the Unicode Character Database {unicodedata.unidata_version}"

KINDS = {"Cc": "CONTROL", "Cn": "NONE", "Cs": "NONE", "Lu": "UPPER", "Lt": "UPPER", "Ll": "LOWER",
         "Lm": "LETTER", "Lo": "LETTER", "Mc": "LETTER", "Nl": "LETTER", "Nd": "LETTER",
         "Mn": "MARK", "Me": "MARK", "Cf": "MARK", "Zs": "BLANK", "Zl": "BREAK", "Zp": "BREAK"}

# Each code page's names, the first being Python's for it. Case and punctuation do not matter.
LATIN_NUMBERS = {1: 1, 2: 2, 3: 3, 4: 4, 9: 5, 10: 6, 13: 7, 14: 8, 15: 9, 16: 10}
OTHER_NAMES = {1: " CP819 IBM819", 5: " CYRILLIC", 6: " ARABIC", 7: " GREEK", 8: " HEBREW", 11: " TIS-620"}
CODE_PAGES = [
    "US-ASCII ASCII ANSI_X3.4-1968 ISO646-US 646 US",
    *(f"ISO-8859-{part}"
      + (f" LATIN{LATIN_NUMBERS[part]} L{LATIN_NUMBERS[part]}" if part in LATIN_NUMBERS else "")
      + OTHER_NAMES.get(part, "") for part in range(1, 17) if part != 12),
    *(f"CP{number} WINDOWS-{number}" for number in (874, *range(1250, 1259))),
    *(f"CP{number} IBM{number} {number}" for number in (437, 850, 852, 866)),
    "KOI8-R", "KOI8-U", "MACROMAN MACINTOSH MAC", "MACCYRILLIC", "MACCENTRALEUROPE",
]

ACCENT_SIGNS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"', "\u030b": '"'}
SPELLINGS = dict(pair.split(":") for pair in """
    ¡:! ¢:c £:lb ¥:yen ¦:| §:SS ©:(c) «:<< ¬:not \u00ad:- ®:(R) °:^0 ±:+/- ´:' µ:u ¶:P ·:. »:>> ¿:? ×:x
    Æ:AE æ:ae Ð:D ð:d Ø:O ø:o Þ:Th þ:th ß:ss Đ:D đ:d Ħ:H ħ:h ı:i Ł:L ł:l Œ:OE œ:oe ƒ:f ‐:- ‑:- ‒:- –:-
    —:- ―:- ‘:' ’:' ‚:, “:" ”:" „:" †:+ •:o ‹:< ›:> €:EUR ←:<- →:-> −:- ≠:!= ≤:<= ≥:>=""".split())


def kind_of(character: str) -> str:
    kind = KINDS.get(unicodedata.category(character), "SYMBOL")
    if character == "\u00ad":  # the soft hyphen shows on a terminal
        return "SYMBOL"
    if "\u1160" <= character <= "\u11ff":  # Hangul vowels and finals join the letter before them
        return "JOINING"
    if kind == "NONE" or unicodedata.east_asian_width(character) not in "WF":
        return kind
    if unicodedata.name(character, "").startswith("CJK") and kind == "LETTER":
        return "IDEOGRAM"
    return kind if kind == "MARK" else f"WIDE_{kind}"


def kind_ranges() -> Iterator[str]:
    previous = None
    for character in CHARACTERS[0x80:]:
        kind = kind_of(character)
        # Alternating capitals and small letters would take a range each; the case tables tell them apart.
        if (kind == "UPPER" and lower(character) != character
                or kind == "LOWER" and upper(character) != character):
            kind = "CASED"
        if kind != previous:
            yield f"R({ord(character):#x},{kind}),"
        previous = kind


def lower(character: str) -> str:
    return character.lower()[0]


def upper(character: str) -> str:
    return next(text for text in (character.upper(), character.title(), character) if len(text) == 1)


def case_runs(mapped: Iterable[str]) -> Iterator[str]:
    runs: list[list[int]] = []
    for code, partner in enumerate(mapped):
        distance = ord(partner) - code
        if distance == 0:
            continue
        first, last, step, run_distance = runs[-1] if runs else (0, 0, 0, 0)
        if distance == run_distance and code - last in ((1, 2) if first == last else (step,)):
            runs[-1] = [first, code, code - last, distance]
        else:
            runs.append([code, code, 1, distance])
    return (f"{{{first:#x},{last:#x},{step},{distance}}}," for first, last, step, distance in runs)


def ascii_spellings() -> Iterator[str]:
    for character in CHARACTERS[0x80:0x2300] + CHARACTERS[0xfb00:0xfb07]:
        parts = unicodedata.normalize("NFKD", character)
        letters = "".join(part for part in parts if not unicodedata.combining(part))
        signs = "".join(ACCENT_SIGNS.get(part, "") for part in parts)
        text = SPELLINGS.get(character) or signs + letters
        if letters and text.isascii() and len(text) <= 4:
            yield f"{{{ord(character):#x},{regions.quoted(text)}}},".replace(" ", r"\40")


def code_page(names: str) -> str:
    codec = names.split()[0].replace("MACCENTRALEUROPE", "mac_latin2")
    high = (bytes([byte]).decode(codec, "ignore") or "\0" for byte in range(0x80, 0x100))
    return f'{{"{names}", {{\n' + filled(f"{ord(character):#x}," for character in high) + "}},"


def filled(words: Iterable[str]) -> str:
    return textwrap.fill(" ".join(words), 160, break_long_words=False, break_on_hyphens=False)


def write(path: str, source: str, text: str) -> None:
    (SYSTEM / path).write_text(f"// Generated by tools/tables/generate.py from {source}.\n{text}\n")


write("locale/tables/kinds.inc", UCD, filled(kind_ranges()))
write("locale/tables/to_lower.inc", UCD, filled(case_runs(map(lower, CHARACTERS))))
write("locale/tables/to_upper.inc", UCD, filled(case_runs(map(upper, CHARACTERS))))
write("locale/tables/spellings.inc", UCD, filled(ascii_spellings()))
write("locale/tables/code_pages.inc", "the Unicode Consortium's mappings",
      "\n".join(map(code_page, CODE_PAGES)))
write("locale/tables/regions.inc", "the Unicode Common Locale Data Repository", "\n".join(regions.rows()))
