"""Text out of values that may hold HTML."""

import html
import re

_HIGHLIGHT = re.compile(r"</?(?:em|b|i|u|strong|mark|span)(?: [\w-]+=[^<>]*)?>")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)(\s[^<>]*)?/?>")
_ESCAPED_AGAIN = re.compile(r"&(?:amp;)+")
_CODE = re.compile(r"&(?<!\w&)[A-Z]{2,3};")
"""Of a wire service."""
_INLINE = "a", "abbr", "b", "cite", "code", "em", "font", "i", "mark", "small", "span", "strong", "sub", "sup", "u"


def plain(text: str) -> str:
    """Without tags, scripts and style rules. Text such as `a<b and c>d` or `List<String>` stays as it is."""
    if "<" in text:
        text = _HIGHLIGHT.sub("", text)
        if "<" in text and any(map(_is_surely_html, _TAG.finditer(text))):
            text = _text_of_html(text)
    return _CODE.sub(" ", html.unescape(_ESCAPED_AGAIN.sub("&", text))) if "&" in text else text


def _is_surely_html(tag: re.Match[str]) -> bool:
    closing, name, attributes = tag.groups("")
    return (
        bool(closing)
        or '="' in attributes
        or "='" in attributes
        or (name in ("br", "BR", "hr", "p") and not attributes.strip(" /"))
    )


def _text_of_html(text: str) -> str:
    from lxml import etree

    root = etree.HTML(
        f"<body>{text}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8", remove_comments=True)
    )
    etree.strip_elements(root, "script", "style", with_tail=False)
    etree.strip_tags(root, *_INLINE)
    return " ".join(" ".join(root.itertext()).split())
