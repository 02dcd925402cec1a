"""What the readers of Markdown, HTML and Word share in building a layout."""

import html
import re

from copydesk.article.formats import tags
from copydesk.article.formats.fields import add_field, without_fields
from copydesk.article.formats.layout import SHOWN_KEY, Aside, Field, FieldStyle, FrontMatter, Layout
from copydesk.article.formats.tags import Mask
from copydesk.article.prose import ProseBuilder
from copydesk.core.spans import Span, starting_in
from copydesk.core.text import count

_CAPTION = re.compile(rf"""(?<![\w-]){SHOWN_KEY}\s*=\s*(["'])(.*?)\1""", re.IGNORECASE | re.DOTALL)
_COMMENT = re.compile(
    r"(?:<!--|\{/\*|%%|\{::comment\})(.*)(?:-->|\*/\}|%%|\{:/comment\})", re.DOTALL
)


class Reader:
    """Reads the front matter. A subclass then walks the body, and calls `finish`."""

    def __init__(self, text: str, front: FrontMatter) -> None:
        self.text, self.layout, self.out = text, Layout(), ProseBuilder(text)
        for field in front.fields:
            self.read_field(field)
        if front.end:
            self.keep(0, front.end)
        if front.error:
            self.layout.unread.append("the front matter, as it is not valid")

    def read_field(self, field: Field) -> None:
        """Add a title, description or alt text."""
        self.layout.fields.append(field)
        add_field(self.out, field)

    def keep(self, start: int, end: int) -> None:
        """Add a stretch of source to the skeleton, so that edits can change only its fields."""
        self.layout.skeleton.append(without_fields(self.text, start, end, self.layout.fields))

    def record_mask(self, mask: Mask) -> None:
        """Add to the layout whatever one masked stretch holds."""
        layout, (start, end, kind, name) = self.layout, mask
        self.keep(start, end)
        if kind in ("url", "off"):
            return
        layout.raw.append(Span(start, start + len(self.text[start:end].rstrip())))
        if comment := kind == "comment" and _COMMENT.match(self.text, start, end):
            layout.comments.append(Aside(start, end, comment[1].strip()))
        elif name == "sup" or (kind == "template" and name.startswith(("cite", "ref"))):
            layout.references.append(Aside(start, end, ""))
        elif kind not in ("comment", "directive") and not re.match(r"/|h[1-6]", name):
            layout.embeds.append(Span(start, end))
        if kind in ("tag", "template"):
            self.record_picture(mask)

    def record_picture(self, mask: Mask) -> None:
        """Add the image that a tag or shortcode shows, and the captions that are not fields."""
        if image := tags.is_picture(self.text, mask) and tags.image_in(self.text, mask):
            self.layout.images.append(image)
        for found in _CAPTION.finditer(self.text, mask.start, mask.end):
            if not self.layout.field_at(found.start(2)):
                self.layout.captions.append(Aside(*found.span(2), html.unescape(found[2])))

    def read_picture_fields(self, mask: Mask) -> bool:
        """Add the alt text and caption of a picture's tag or shortcode. Say if it had either."""
        style: FieldStyle = "attribute" if mask.kind == "tag" else "shortcode"
        fields = list(tags.attribute_fields(self.text, *mask[:2], ("alt", "caption"), style))
        for field in fields:
            self.read_field(field)
        return any(self.text[field.start : field.end].strip() for field in fields)

    def finish(self) -> Layout:
        """The layout. Alt text that is not in the prose, such as an icon's, is listed as unread."""
        layout = self.layout
        layout.prose = self.out.finish()
        layout.links.sort()
        alts = (i.alt for i in layout.images if i.alt and not starting_in(layout.fields, *i[:2]))
        if unread := sum(" ".join(alt.split()) not in layout.prose.written for alt in alts):
            layout.unread.append(f"the alt text of {count(unread, 'image')}")
        return layout
