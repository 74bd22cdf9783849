"""Rendering a host's Markdown as HTML. Raw HTML is escaped, and `javascript:` links are dropped."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# Images are disabled, because the content security policy would block those from other sites.
# A line break is kept, because a host types an address on several lines and expects to see it so.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)


def to_html(text: str) -> SafeString:
    tokens = _markdown.parse(text.removeprefix("\ufeff"))
    for token in tokens:
        token.attrs.pop("style", None)  # this is a table's alignment, which the policy would block too
        if token.tag == "h1":  # the page's title must be its only h1
            token.tag = "h2"
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))
