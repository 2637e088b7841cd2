"""A student's Markdown as HTML. Nothing in it can run, fetch, or escape into the page."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

import mistune
from latex2mathml.converter import convert_to_element

from course.grading.written import PICTURE

MAX_MATHS = 5000  # characters in one formula
_BARE_MATHS = re.compile(  # which Jupyter shows without dollars, unless it is in code
    r"^(```|\$\$).*?(?:\1|\Z)|^(\\begin\{([a-z]+\*?)\}.{0,5000}?\\end\{\3\})",
    re.MULTILINE | re.DOTALL,
)
_ATTRIBUTES = ("display", "mathvariant", "stretchy", "fence", "accent", "linethickness")


def _mathml(element: Element) -> str:
    """The converter passes on any markup in `\\text`, and any address in `\\href`."""
    tag = element.tag if element.tag.isalpha() and element.tag.startswith("m") else "mrow"
    settings = "".join(f' {k}="{escape(v)}"' for k, v in element.items() if k in _ATTRIBUTES)
    inside = escape(unescape(element.text or "")) + "".join(map(_mathml, element))
    return f"<{tag}{settings}>{inside}</{tag}>"


def _maths(latex: str, display: str) -> str:
    try:
        if len(latex) <= MAX_MATHS:
            return _mathml(convert_to_element(latex, display=display))
    except Exception:  # the converter's errors have no class in common
        pass
    return f"<code>{escape(latex)}</code>"


class _Untrusted(mistune.HTMLRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        if PICTURE.fullmatch(url):
            return f'<img src="{url}" alt="{escape(mistune.util.striptags(text))}">'
        return (
            f"<strong>[A picture cannot be shown: {escape(url[:80])}. See the notebook.]</strong>"
        )

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url[:200])})"

    def heading(self, text: str, level: int, **attributes: object) -> str:
        return f"<p><strong>{text}</strong></p>\n"

    def inline_math(self, text: str) -> str:
        return _maths(text, "inline")

    def block_math(self, text: str) -> str:
        return _maths(text, "block")


def as_html(markdown: str) -> str:
    plugins = ["table", "math", "strikethrough"]
    markdown = _BARE_MATHS.sub(lambda m: f"\n$$\n{m[2]}\n$$\n" if m[2] else m[0], markdown)
    try:
        return str(mistune.create_markdown(renderer=_Untrusted(), plugins=plugins)(markdown))
    except RecursionError:
        return f"<pre>{escape(markdown)}</pre>"
