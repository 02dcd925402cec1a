"""A WordPress post as an article: read it, tag it, and offer or save a revised text.

WordPress has no way to make a write conditional, so each write is preceded by a fresh read. It
also filters the whole post on any write by a user without `unfiltered_html`, even one of tags.
"""

import hashlib
import html
import json
import re
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.policy.workspace import Workspace

if TYPE_CHECKING:
    from copydesk.files.wordpress_api import Site

_TAG_PREFIX = "copydesk-"
_FEATURED = "wp:featuredmedia"
_REL = re.compile(r"""\srel=(["']).*?\1""")
"""Some versions add `rel="noopener"` to links on every save, which is no change to the article."""
_ALWAYS_KEPT = re.compile(
    r"""<!--\ /?wp:[^<>&]*?-->|&(?:\#\d+|[a-z]+);
      | </?(?:a|b|blockquote|br|caption|cite|code|del|div|em|figcaption|figure|h[1-6]|hr|i|img|li
            |ol|p|pre|s|span|strong|sub|sup|table|tbody|td|tfoot|th|thead|tr|ul)
        (?:\ (?:alt|class|height|id|rel|target|title|width)="[^"<>]*"
          |\ (?:href|src)="(?:https?:|mailto:|[/\#])[^"<>]*")*\ ?/?>""",
    re.VERBOSE,
)
"""Markup that WordPress leaves alone for any user. Whatever else there is, it may strip."""


class Text(NamedTuple):
    """What a writer wrote, as WordPress stores it. A post and an autosave each have these."""

    title: str
    excerpt: str
    content: str

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Text":
        """The text in a post's or an autosave's JSON."""
        return cls(*(stored.get(field, {}).get("raw", "") for field in cls._fields))

    @property
    def hash(self) -> str:
        """A hash that ignores `rel` attributes, which WordPress may add to links on a save."""
        return _hash(*(_REL.sub("", part) for part in self))


@dataclass(frozen=True)
class Post:
    """A post as it was just read. A method that cannot safely write to it raises `BadInput`."""

    workspace: Workspace
    site: "Site"
    stored: dict[str, Any]

    @property
    def name(self) -> str:
        """Its name as an article."""
        return f"wp:{self.stored['id']}"

    @property
    def text(self) -> Text:
        """Its title, excerpt and body."""
        return Text.of(self.stored)

    @property
    def is_live(self) -> bool:
        """Whether it is published, scheduled or private, so that readers may see a change."""
        return self.stored["status"] not in ("pending", "draft")

    @property
    def version(self) -> str:
        """Changes with its words, its picture, or its being published, but not with its tags."""
        return _hash(self.site.url, self.text.hash, str(self.is_live), *self._featured().values())

    def draft(self) -> Draft:
        """The post as a draft, with its images fetched from the site."""
        author = self.site.author_name(self.stored["author"])
        draft = Draft.from_bytes(self._as_file(author), Path(self.name))
        most = int(self.workspace.for_article(draft.path).policy.images.max_megabytes * 2**20)
        for address, file in _image_files(self.workspace, draft):
            if not file.is_file() and (data := self.site.download(address, most)):
                self.workspace.made_state()
                write_atomically(file, data)
        return with_images(self.workspace, draft)

    def tag(self, kept: Draft, version: str, outcome: str, *, write: bool) -> None:
        """Make the outcome the post's only tag of ours.

        A live post is never tagged, as its tags are public. Nor is one whose delivery will fail.
        """
        if self.is_live or not self.site.settings.tags:
            return
        present = self.site.get("tags", post=self.stored["id"], per_page=100)
        ours = {tag["name"]: tag["id"] for tag in present if tag["name"].startswith(_TAG_PREFIX)}
        if list(ours) != [_TAG_PREFIX + outcome]:
            self._refuse_if_unsafe(version, self.text)
            text = self._revised(kept) if outcome in ("passed", "approved") else self.text
            will_offer = text != self.text and not self._will_save(version, text, write)
            tags = [id for id in self.stored["tags"] if id not in ours.values()]
            self.site.post(self._route, {"tags": [*tags, self.site.tag_id(_TAG_PREFIX + outcome)]})
            # WordPress's editor offers an autosave only if it is from a later second than this.
            time.sleep(1 if will_offer else 0)

    def deliver(
        self, data: bytes, version: str, *, write: bool, backup: Path | None
    ) -> tuple[str | None, str]:
        """Offer or save a revised text. Returns the post's version if it was saved, and a note."""
        draft = Draft.from_bytes(data, Path(self.name))
        text, by_hand = self._revised(draft), ""
        was = self._featured().get("featured_image_alt", "")
        if (alt := draft.front_matter.data.get("featured_image_alt", was)) != was:
            by_hand = f" Set the featured image's alt text in the media library yourself: “{alt}”."
        if text == self.text:
            return None, f"The post needed no change.{by_hand}"
        if self._will_save(version, text, write):
            return self._save(text, backup).version, f"The text was saved to the post.{by_hand}"
        self._marker(text).touch()
        if self._autosave(text)["modified_gmt"] <= self.stored["modified_gmt"]:
            time.sleep(1)
            self._autosave(text)
        return None, f"The text is offered in WordPress's editor, as an autosave.{by_hand}"

    def overwrite(self, data: bytes) -> Path | None:
        """Save this version to the post, and return where its former text is if that differed."""
        if (text := self._revised(Draft.from_bytes(data, Path(self.name)))) == self.text:
            return None
        self._refuse_if_unsafe(self.version, text)
        self._save(text, None)
        return self._copy()

    def withdraw(self, backup: Path) -> str:
        """Put back the text from before a save, or else take back the offer, and say which."""
        if backup.is_file():
            if not self._marker(self.text).exists():
                return f"{self.name} was changed after it was saved, so it was left alone."
            self.overwrite(backup.read_bytes())
            return f"{self.name} holds what it held before."
        if any(self._marker(text).exists() for text in self._newer_autosaves()):
            with suppress(BadInput):  # WordPress drops an autosave that equals the post
                self._autosave(self.text)
        return f"The text is no longer offered for {self.name}."

    @property
    def _route(self) -> str:
        return f"posts/{self.stored['id']}"

    def _featured(self) -> dict[str, str]:
        media = self.stored.get("_embedded", {}).get(_FEATURED, [{}])[0]
        fields = {"featured_image": "source_url", "featured_image_alt": "alt_text"}
        return {key: media[field] for key, field in fields.items() if media.get(field)}

    def _as_file(self, author: str = "") -> bytes:
        """The body, under front matter that holds the title, the excerpt and the picture."""
        settings = {
            "title": _plain(self.text.title),
            "excerpt": _plain(self.text.excerpt),
            **self._featured(),
            "author": author,
            "url": self.stored.get("link", ""),
        }
        lines = (f"{key}: {_yaml_string(value)}\n" for key, value in settings.items() if value)
        return f"---\n{''.join(lines)}---\n{self.text.content}".encode(errors="replace")

    def _revised(self, draft: Draft) -> Text:
        """Split a revised draft back into title, excerpt and body: the reverse of `_as_file`.

        Unchanged fields keep their exact bytes.
        """
        settings, was = draft.front_matter, self.text
        if settings.error:
            raise BadInput(f"{self.name}: was not written to, since {settings.error}")
        if not settings.end:  # a person sent in the body alone
            return was._replace(content=draft.text)
        title, excerpt = (str(settings.data.get(key, "")) for key in ("title", "excerpt"))
        return Text(_raw(title, was.title), _raw(excerpt, was.excerpt), draft.text[settings.end :])

    def _will_save(self, version: str, text: Text, write: bool) -> bool:
        """True to save the text and false to offer it. Raises `BadInput` if neither is safe."""
        self._refuse_if_unsafe(version, text)
        settings, status = self.site.settings, self.stored["status"]
        # A live post in `statuses` may have been picked by a night, and not named by a person.
        is_named = not self.is_live or status not in settings.statuses
        if write or (settings.deliver == "save" and is_named):
            return True
        if status == "draft" and self.stored["author"] == self.site.user["id"]:
            raise BadInput(
                f"{self.name}: is {settings.user}'s own draft, which an autosave would overwrite;"
                " submit it for review, use --write, or give copydesk an account of its own"
            )
        return False

    def _refuse_if_unsafe(self, version: str, text: Text) -> None:
        if self.version != version:
            raise BadInput(f"{self.name}: changed while it was being revised, so it was left alone")
        if not all(self._marker(autosave).exists() for autosave in self._newer_autosaves()):
            raise BadInput(f"{self.name}: has somebody's newer autosave, so it was left alone")
        if "wp:action-unfiltered-html" in self.stored["_links"]:
            return
        if risky := re.search(r"<.{0,30}", _ALWAYS_KEPT.sub("", " ".join(text))):
            raise BadInput(
                f"{self.name}: was left alone, as WordPress could strip “{risky[0]}” when"
                f" {self.site.settings.user} saves it; use an account that may post any HTML"
            )

    def _newer_autosaves(self) -> list[Text]:
        autosaves, modified = self.site.get(f"{self._route}/autosaves"), self.stored["modified_gmt"]
        newer = (Text.of(one) for one in autosaves if one["modified_gmt"] >= modified)
        return [text for text in newer if text.hash != self.text.hash]

    def _autosave(self, text: Text) -> Any:
        stored = self.site.post(f"{self._route}/autosaves", text._asdict())
        self._marker(Text.of(stored)).touch()  # WordPress may have respelled an ampersand
        return stored

    def _save(self, text: Text, backup: Path | None) -> "Post":
        """Save the text to the post, and return the updated post.

        The old text is first copied to a file, as WordPress's revisions may not hold it.
        """
        self._marker(text).touch()
        for copy in filter(None, (self._copy(), backup)):
            write_atomically(copy, self._as_file())
        saved = replace(self, stored=self.stored | self.site.post(self._route, text._asdict()))
        self._marker(saved.text).touch()
        return saved

    def _marker(self, text: Text) -> Path:
        """Return the path of an empty marker file, which exists if copydesk wrote this text."""
        folder = self.workspace.made_state() / "wordpress" / str(self.stored["id"])
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"wrote-{text.hash[:16]}"

    def _copy(self) -> Path:
        return self._marker(self.text).with_name(f"before-{self.text.hash[:8]}.html")


def site_of(workspace: Workspace) -> "Site":
    """The policy's site. Its HTTP client is imported only now, as most workspaces have none."""
    from copydesk.files.wordpress_api import connect

    if (settings := workspace.policy.wordpress) is None:
        raise BadInput("to use WordPress, set url, user and password_env under `wordpress`")
    return connect(settings)


def read_post(workspace: Workspace, name: str) -> Post:
    """The post `wp:ID` as it is now. Raises `BadInput` if it is gone or cannot be read."""
    site = site_of(workspace)
    try:
        stored = site.get(f"posts/{name.removeprefix('wp:')}", _embed=_FEATURED)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    if stored["status"] == "trash":
        raise BadInput(f"{name}: is in the trash")
    return Post(workspace, site, stored)


def post_versions(workspace: Workspace, names: Collection[str]) -> dict[str, str | None]:
    """Each post's version, or None if it is gone. It takes one request for each hundred."""
    found: dict[str, str | None] = dict.fromkeys(names)
    site, ids = site_of(workspace), [name.removeprefix("wp:") for name in names]
    for start in range(0, len(ids), 100):
        some = ",".join(ids[start : start + 100])
        for stored in site.get("posts", include=some, per_page=100, status="any", _embed=_FEATURED):
            found[f"wp:{stored['id']}"] = Post(workspace, site, stored).version
    return found


def with_images(workspace: Workspace, draft: Draft) -> Draft:
    """The draft with the copies of its images that have been fetched."""
    found = {address: file for address, file in _image_files(workspace, draft) if file.is_file()}
    return replace(draft, downloads=found)


def _image_files(workspace: Workspace, draft: Draft) -> Iterator[tuple[str, Path]]:
    """Each image's address, and where its copy is kept."""
    for use in draft.images:
        suffix = re.search(r"\.\w{2,4}(?=[?#]|\Z)|\Z", use.path)
        name = f"{_hash(use.path)[:16]}{suffix[0] if suffix else ''}"
        yield use.path, workspace.state / "wordpress" / "media" / name


def _plain(raw: str) -> str:
    """A title or excerpt as it reads. One that holds tags is left as HTML."""
    return raw if "<" in raw else html.unescape(raw)


def _raw(words: str, was: str) -> str:
    """The reverse of `_plain`, for a field that used to hold `was`."""
    if words == _plain(was):
        return was
    return words if "<" in was else html.escape(words, quote=False)


def _yaml_string(value: str) -> str:
    return re.sub(
        r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]",
        lambda unsafe: f"\\u{ord(unsafe[0]):04x}",
        json.dumps(value, ensure_ascii=False),
    )


def _hash(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
