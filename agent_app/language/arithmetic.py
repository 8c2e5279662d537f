"""Sums as people write them, in words or signs, as Python expressions."""

import re
import unicodedata

from agent_app.core.errors import Message, ToolRefusal
from agent_app.core.text import folded
from agent_app.language.numbers import in_digits

_NUMBER = r"\d+(?:\.\d+)?"
_OPERAND = rf"({_NUMBER}|\([^()]*\))"
_DATE = re.compile(r"(?<![\d.])(?:(?:19|20)\d\d([-/])[01]?\d\1[0-3]?\d|[0-3]?\d([-/])[0-3]?\d\2(?:19|20)\d\d)(?!\.?\d)")
_SPELLINGS = [
    (r"^multiply (.+) (?:by|and|with) (.+)", r"(\1)*(\2)"),
    (r"^divide (.+) by (.+)", r"(\1)/(\2)"),
    (r"^add (.+) (?:to|and) (.+)", r"(\1)+(\2)"),
    (r"^subtract (.+) from (.+)", r"(\2)-(\1)"),
    (rf"(?:(?:the )?square root of|√|根号)\s*{_OPERAND}", r"sqrt(\1)"),
    (rf"{_OPERAND}\s*的平方根", r"sqrt(\1)"),
    (rf"的\s*{_OPERAND}\s*次[方幂]", r"**\1"),
    (r"squared|的平方", "**2"),
    (r"cubed|的立方", "**3"),
    (r"\^|(?:raised )?to the power(?: of)?", "**"),
    (rf"百分之({_NUMBER})", r"\1%"),
    (r"percent|per cent", "%"),
    # The sign stays until `as_python` has checked how the percentage is used.
    (rf"({_NUMBER})\s*%(?!\s*[\d(])", r"(\1/100%)"),
    (r"×|·|∗|times|multiplied by|\bof\b|乘以?|的|(?<=[\d)\s])x(?=[\d(\s])", "*"),
    (r"÷|divided by|\bover\b|除以", "/"),
    (r"plus|加上?", "+"),
    (r"−|–|minus|减去?", "-"),
    (r"\bmod(?:ulo)?\b", "%"),
    (r"(?<=[\d)])(?<!log10)(?<!log2)\s*\(", "*("),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"math\.|[$¥€£]|\s*=\s*\??$", ""),
    ("π", "pi"),
]


def as_python(expression: str) -> str:
    text = unicodedata.normalize("NFKC", expression.replace("²", "^2").replace("³", "^3")).lower().strip()
    text = in_digits(folded(text))
    if date := _DATE.search(text):
        raise ToolRefusal(
            Message("{} looks like a date, and I work with numbers only. If it is a sum, add brackets.", date[0])
        )
    if not re.search(r"(min|max|round|log)\s*\(", text):
        text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])", lambda match: match[0].replace(",", ""), text)
    for spelling, replacement in _SPELLINGS:
        text = re.sub(spelling, replacement, text)
    # "200 plus 10%" and "add 10% to 200" mostly mean 220, but by their signs 200.1.
    share = rf"\(?\({_NUMBER}/100%\)\)?"
    if re.search(rf"[\d)]\s*[-+]\s*{share}\s*($|[-+)])|^{share}\s*\+", text):
        raise ToolRefusal("Adding a percentage can mean two things. Write 200 * 1.1 or 200 + 0.1.")
    return text.replace("/100%", "/100").strip()
