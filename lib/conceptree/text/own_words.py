"""What the writer of a text wrote: no quoted message, no signature and no LaTeX commands."""

import html
import re
import unicodedata

import quotequail

from conceptree.text.clean import clean

_HTML_BREAK = re.compile(r"(?i)<br\b[^<>]*>|</(?:p|div)>")
_HTML_QUOTE = re.compile(r"(?i)<blockquote\b[^<>]*>")
_QUOTED_LINE = re.compile(r"[ \t]*>(?![=\d])")
#: A mail program gives a message's time or sender. Prose such as "On it he wrote:" does not.
_STAMP = re.compile(r"\w@\w|\d:\d\d|\b20\d\d\b|\d[/.]\d+[/.]\d|^[-_]{3}", re.MULTILINE)
#: How a quotation starts in Outlook, and where an export has joined the lines of a message.
_QUOTE_START = re.compile(
    r"\bOn \w[^\n]{0,40}?\d:\d\d[^\n]{0,120}? wrote:|-{3,5} ?Original Message ?-{3}"
    r"|\bFrom: [^\n]{1,120}? Sent: [^\n]{1,80}? To: "
    # A journey has a "From:" and a date too, but only a message has a subject or an address.
    r"|\n\W{0,2}(?:From|Von|De|Da|Van|Från|Fra|Od|От) ?:(?=(?:.*\n){0,5}?"
    r"(?:.*\w@\w|\W{0,2}(?:Subject|Betreff|Objet|Asunto|Assunto|Oggetto|Onderwerp|Ämne|Emne|Temat"
    r"|Тема) ?:)).*\n(?:.*:.*\n){0,2}.{2,15}:.*\b20\d\d\b"
)
_SIGNATURE = re.compile(
    r"(?im)^[ \t]*(?:--|(?:sent from my|get outlook for|envoyé de mon|enviado desde mi) .{1,25}"
    r"|von meinem .{1,20} gesendet|(?:best|kind|warm|with) (?:regards|wishes)|regards|cordialement"
    r"|(?:yours )?(?:sincerely|faithfully)|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?"
    r"|saludos|un saludo|atentamente|atenciosamente|cordiali saluti|met vriendelijke groet(?:en)?"
    r"|(?:(?:many )?thanks|thank you|best|cheers)(?=,))[,.!]?[ \t]*$"
)
_DASHES, _POSTSCRIPT = re.compile(r"(?m)^-- ?$"), re.compile(r"(?m)^P\.? ?S\b.*(?:\n.+)*")
_GREETING, _SENTENCE_END = re.compile(r"\s*\w+( [\w.]+){0,2},\s*"), re.compile(r"[a-z]{3}[.?!]$")
_TOP_LINES, _SIGNATURE_LINES, _SIGNATURE_CHARACTERS = 300, 15, 3000

#: A dollar sign opens a formula only as Pandoc has it, so "$5 or $10" is none.
_FORMULA = re.compile(
    r"\$\$[^$]{0,2000}\\[^$]{1,2000}\$\$|\\\(.{1,500}?\\\)|\\\[.{1,2000}?\\\]"
    r"|\\begin\{(equation|align|eqnarray|gather)\*?\}.{0,5000}?\\end\{\1\*?\}"
    r"|(?<![\\$\d])\$(?![\s$])[^$]{1,500}(?<![\s\\])\$(?![\w$])",
    re.DOTALL,
)
_LATEX = re.compile(r"""\\[a-zA-Z]+\*?[{\[]|\{\\[a-zA-Z]|\\['"`^~]\{?[a-zA-Z]\}?[a-z]|\\%""")
_ACCENTS = {
    **{"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"},
    **{"c": "\u0327", "v": "\u030c", "u": "\u0306", "H": "\u030b", "r": "\u030a", "k": "\u0328"},
}
_ACCENT = re.compile(r"""\\(['`^"~]|[cvuHrk](?=\{))\{?\\?([a-zA-Z])\}?""")
#: A command, with its argument if that is a key or an address and so holds no words.
_COMMAND = re.compile(
    r"\\(?:\w{0,8}(?:cite[a-z]{0,8}|ref)|label|url|begin|end|(?:text)?color|[hv]space)\*?"
    r"(?:\[[^\]]{0,80}\])*\{[^{}]*\}|\\[a-zA-Z]+\*?|\\[\\,;! ]|~"
)


def own_words(text: str) -> str:
    """Return `clean(text)` without what a mail program or LaTeX has added to the writer's words.

    A message that is all quotation keeps it.
    """
    if "\\" in text or "$" in text:
        text = without_latex(text)
    if "\n" in text or "</" in text or "<br" in text or ": " in text or "---" in text:
        own = clean(_without_signature(_without_quotation(_as_lines(text))))
        if any(map(str.isalpha, own)):
            return own
    return clean(text)


def without_latex(text: str) -> str:
    r"""Drop formulas and commands, and keep the words that commands such as \emph enclose."""

    def gap(found: re.Match[str]) -> str:
        most = 1 if found[0][1].isdigit() else 4
        is_prose = len(found[0].split()) > most and not re.search(r"[\\^_=<>]", found[0])
        return found[0] if is_prose else " "

    has_commands = any("\\" in found[0] for found in _FORMULA.finditer(text))
    text = _FORMULA.sub(gap, text)
    if not (has_commands or _LATEX.search(text)):  # A backslash may also be part of a file's path.
        return text
    text = _ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", re.sub(r"[{}\\]", "", _COMMAND.sub(" ", text)))


def _as_lines(text: str) -> str:
    """Spell HTML's line breaks and quotations as a plain message does."""
    if "<" in text:
        if (start := _HTML_QUOTE.search(text)) and (end := text.rfind("</blockquote>")) > 0:
            text = f"{text[: start.start()]}\n>\n{text[end:]}"
        text = re.sub(
            r"(?i)</?(?:div|p|span|b|a|blockquote)\b[^<>]*>", "", _HTML_BREAK.sub("\n", text)
        )
    return html.unescape(text).replace("\r\n", "\n").replace("\xa0", " ")


def _without_quotation(text: str) -> str:
    lines = text.split("\n")
    quoted = [bool(_QUOTED_LINE.match(line)) for line in lines]
    # Lines that all start with ">>>" are a session of Python.
    if any(is_quoted and ">>>" not in line for is_quoted, line in zip(quoted, lines, strict=True)):
        text = "\n".join(_unquoted(lines, quoted))
    if "\n" in text:
        top = "\n".join(text.split("\n", _TOP_LINES)[:_TOP_LINES])
        (_, own), *rest = quotequail.quote(top, quote_intro_line=True)
        if rest and _STAMP.search("\n".join(rest[0][1].split("\n")[:5])):
            text = own
    return _QUOTE_START.split(text, 1)[0]


def _unquoted(lines: list[str], quoted: list[bool]) -> list[str]:
    """The lines above, between and below the quoted ones, less any that introduce those."""
    kept: list[str] = []
    for line, is_quoted in zip(lines, quoted, strict=True):
        if not is_quoted:
            kept += [line] if line.strip() else []
        elif kept and kept[-1].rstrip().endswith((":", "：")):
            # The introduction may be in any language, and may be wrapped over two lines.
            is_wrapped = len(kept) > 1 and re.search(r"\d:\d\d", kept[-2]) and len(kept[-1]) < 60
            is_wrapped = is_wrapped and not re.search(r"\d:\d\d", kept[-1])
            if is_wrapped or _STAMP.search(kept[-1]) or kept[-1].endswith("wrote:"):
                del kept[-2 if is_wrapped else -1 :]
    return kept


def _without_signature(text: str) -> str:
    """Cut at the line of two dashes, or at a closing phrase that a name follows. A PS stays."""
    for found in _SIGNATURE.finditer(text, max(1, len(text) - _SIGNATURE_CHARACTERS)):
        above, rest = text[: found.start()], text[found.end() :]
        below = [line.strip() for line in rest.split("\n") if line.strip()]
        if found[0].strip() == "--":
            is_end = len(_DASHES.findall(text)) == 1  # Several are rules under headings.
        else:
            is_name = all(len(n.split()) <= 4 and not _SENTENCE_END.search(n) for n in below[:1])
            is_end = is_name and not _GREETING.fullmatch(above)
        if is_end and len(below) <= _SIGNATURE_LINES:
            return above + "".join(_POSTSCRIPT.findall(rest))
    return text
