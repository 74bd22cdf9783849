"""A host's Markdown as HTML. Raw HTML stays text, and links to scripts are dropped."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# The content security policy would block a picture from elsewhere.
_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")


def to_html(text: str) -> SafeString:
    tokens = _markdown.parse(text.removeprefix("\ufeff"))
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the policy would block too
        if token.tag == "h1":  # the page's title is the only one
            token.tag = "h2"
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))
