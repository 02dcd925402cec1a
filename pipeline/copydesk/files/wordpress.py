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
from typing import Any, NamedTuple

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.files.wordpress_api import Json, WordPressError, connect
from copydesk.policy.workspace import Workspace

_TAG_PREFIX = "copydesk-"
_UNPUBLISHED = ("pending", "draft")
_EMBED: Json = {"_embed": "wp:featuredmedia"}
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
    def of(cls, stored: Json) -> "Text":
        """The text in a post's or an autosave's JSON."""
        return cls(*(stored.get(field, {}).get("raw", "") for field in cls._fields))

    @property
    def hash(self) -> str:
        """The same for two texts that differ only by what a save itself adds."""
        return _hash(*(_REL.sub("", part) for part in self))


@dataclass(frozen=True)
class Post:
    """A post as it was just read."""

    site: str
    stored: Json

    @property
    def text(self) -> Text:
        """Its title, excerpt and body."""
        return Text.of(self.stored)

    @property
    def is_live(self) -> bool:
        """Whether it is published, scheduled or private, so that readers may see a change."""
        return self.stored["status"] not in _UNPUBLISHED

    @property
    def version(self) -> str:
        """Changes with its words, its picture, or its being published, but not with its tags."""
        return _hash(self.site, self.text.hash, str(self.is_live), *self._featured().values())

    def as_file(self, author: str = "") -> bytes:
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

    def revised(self, draft: Draft) -> Text:
        """The text that a version of `as_file` stands for. Unchanged parts keep their bytes."""
        settings, was = draft.front_matter, self.text
        if settings.error:
            raise BadInput(f"{draft.path}: was not written to, since {settings.error}")
        if not settings.end:  # a person sent in the body alone
            return was._replace(content=draft.text)
        title, excerpt = (str(settings.data.get(key, "")) for key in ("title", "excerpt"))
        return Text(_raw(title, was.title), _raw(excerpt, was.excerpt), draft.text[settings.end :])

    def alt_text_note(self, draft: Draft) -> str:
        """What to tell an editor if the featured image's alt text changed, which is never saved."""
        was = self._featured().get("featured_image_alt", "")
        if (alt := draft.front_matter.data.get("featured_image_alt", was)) == was:
            return ""
        return f" Set the featured image's alt text in the media library yourself: “{alt}”."

    def _featured(self) -> dict[str, str]:
        media = self.stored.get("_embedded", {}).get("wp:featuredmedia", [{}])[0]
        fields = {"featured_image": "source_url", "featured_image_alt": "alt_text"}
        return {key: media[field] for key, field in fields.items() if media.get(field)}


class Posts:
    """The posts of the workspace's site, by name: `wp:` and the id."""

    def __init__(self, workspace: Workspace) -> None:
        if (settings := workspace.policy.wordpress) is None:
            raise BadInput("to use WordPress, set url, user and password_env under `wordpress`")
        self._workspace, self._settings, self._site = workspace, settings, connect(settings)

    def names(self) -> list[str]:
        """The posts that a night takes."""
        return [f"wp:{id}" for id in dict.fromkeys(self._site.post_ids())]

    def get(self, name: str) -> Post:
        """The post as it is now. Raises `BadInput` if it is gone or cannot be read."""
        try:
            post = Post(self._site.url, self._site.get(_route(name), **_EMBED))
        except WordPressError as error:
            raise BadInput(f"{name}: {error}") from None
        if post.stored["status"] == "trash":
            raise BadInput(f"{name}: is in the trash")
        return post

    def versions(self, names: Collection[str]) -> dict[str, str | None]:
        """Each post's version, or None if it is gone. It takes one request for each hundred."""
        found: dict[str, str | None] = dict.fromkeys(names)
        ids = [name.removeprefix("wp:") for name in names]
        for start in range(0, len(ids), 100):
            query = {"include": ",".join(ids[start : start + 100]), "status": "any", **_EMBED}
            for stored in self._site.get("posts", per_page=100, **query):
                found[f"wp:{stored['id']}"] = Post(self._site.url, stored).version
        return found

    def read(self, name: str) -> tuple[Draft, str]:
        """The post as a draft, with its images fetched from the site, and its version."""
        post = self.get(name)
        author = self._site.author_name(post.stored["author"])
        draft = Draft.from_bytes(post.as_file(author), Path(name))
        most = int(self._workspace.for_article(draft.path).policy.images.max_megabytes * 2**20)
        for address, file in image_files(self._workspace, draft):
            if not file.is_file() and (data := self._site.download(address, most)):
                self._workspace.made_state()
                write_atomically(file, data)
        return draft, post.version

    def tag(self, kept: Draft, version: str, outcome: str, *, write: bool) -> None:
        """Make the outcome the post's only tag of ours. Raises `BadInput` if that is not safe.

        A live post is never tagged, as its tags are public. Nor is one whose delivery will fail.
        """
        name = str(kept.path)
        post = self.get(name)
        if post.is_live or not self._settings.tags:
            return
        present = self._site.get("tags", post=post.stored["id"], per_page=100)
        ours = {tag["name"]: tag["id"] for tag in present if tag["name"].startswith(_TAG_PREFIX)}
        if list(ours) != [_TAG_PREFIX + outcome]:
            self._refuse_if_unsafe(name, post, version, post.text)
            text = post.revised(kept) if outcome in ("passed", "approved") else post.text
            will_offer = text != post.text and not self._will_save(name, post, version, text, write)
            tags = [id for id in post.stored["tags"] if id not in ours.values()]
            self._site.post(_route(name), {"tags": [*tags, self._tag_id(_TAG_PREFIX + outcome)]})
            # WordPress's editor offers an autosave only if it is from a later second than this.
            time.sleep(1 if will_offer else 0)

    def deliver(
        self, name: str, version: str, data: bytes, *, write: bool, backup: Path | None
    ) -> tuple[str | None, str]:
        """Offer or save a revised text. Returns the post's version if it was saved, and a note."""
        post, draft = self.get(name), Draft.from_bytes(data, Path(name))
        text, by_hand = post.revised(draft), post.alt_text_note(draft)
        if text == post.text:
            return None, f"The post needed no change.{by_hand}"
        if self._will_save(name, post, version, text, write):
            saved = self._save(name, post, text, backup)
            return saved.version, f"The text was saved to the post.{by_hand}"
        self._record(name, text).touch()
        if self._autosave(name, text)["modified_gmt"] <= post.stored["modified_gmt"]:
            time.sleep(1)
            self._autosave(name, text)
        return None, f"The text is offered in WordPress's editor, as an autosave.{by_hand}"

    def overwrite(self, name: str, data: bytes) -> Path | None:
        """Save this version to the post, and return where its former text is if that differed."""
        post = self.get(name)
        if (text := post.revised(Draft.from_bytes(data, Path(name)))) == post.text:
            return None
        self._refuse_if_unsafe(name, post, post.version, text)
        self._save(name, post, text, None)
        return self._copy(name, post)

    def withdraw(self, name: str, backup: Path) -> str:
        """Put back the text from before a save, or else take back the offer, and say which."""
        post = self.get(name)
        if backup.is_file():
            if not self._record(name, post.text).exists():
                return f"{name} was changed after it was saved, so it was left alone."
            self.overwrite(name, backup.read_bytes())
            return f"{name} holds what it held before."
        for autosave in self._newer_autosaves(name, post):
            if self._record(name, Text.of(autosave)).exists():
                # An autosave cannot be deleted, but one that equals the post is dropped.
                with suppress(WordPressError):
                    self._autosave(name, post.text)
        return f"The text is no longer offered for {name}."

    def check_rights(self) -> Iterator[str]:
        """Raise if the site cannot be used, and yield a warning for each right that is missing."""
        next(self._site.post_ids(), None)
        rights = self._site.user["capabilities"]
        if not rights.get("edit_others_posts"):
            yield "sees only their own posts; use an Editor's account"
        if not rights.get("unfiltered_html"):
            yield "may not save all HTML, so a post with an embed or a style is not written to"

    def _will_save(self, name: str, post: Post, version: str, text: Text, write: bool) -> bool:
        """True to save the text and false to offer it. Raises `BadInput` if neither is safe."""
        self._refuse_if_unsafe(name, post, version, text)
        # A live post that a night would take cannot be known to have been named.
        is_named = not post.is_live or post.stored["status"] not in self._settings.statuses
        if write or (self._settings.deliver == "save" and is_named):
            return True
        if post.stored["status"] == "draft" and post.stored["author"] == self._site.user["id"]:
            raise BadInput(
                f"{name}: is {self._settings.user}'s own draft, which an autosave would overwrite;"
                " submit it for review, use --write, or give copydesk an account of its own"
            )
        return False

    def _refuse_if_unsafe(self, name: str, post: Post, version: str, text: Text) -> None:
        if post.version != version:
            raise BadInput(f"{name}: changed while it was being revised, so it was left alone")
        for autosave in self._newer_autosaves(name, post):
            if not self._record(name, Text.of(autosave)).exists():
                raise BadInput(f"{name}: has somebody's newer autosave, so it was left alone")
        if "wp:action-unfiltered-html" in post.stored["_links"]:
            return
        if risky := re.search(r"<.{0,30}", _ALWAYS_KEPT.sub("", " ".join(text))):
            raise BadInput(
                f"{name}: was left alone, as WordPress could strip “{risky[0]}” when"
                f" {self._settings.user} saves it; use an account that may post any HTML"
            )

    def _newer_autosaves(self, name: str, post: Post) -> list[Json]:
        return [
            autosave
            for autosave in self._site.get(f"{_route(name)}/autosaves")
            if autosave["modified_gmt"] >= post.stored["modified_gmt"]
            and Text.of(autosave).hash != post.text.hash
        ]

    def _autosave(self, name: str, text: Text) -> Any:
        stored = self._site.post(f"{_route(name)}/autosaves", text._asdict())
        self._record(name, Text.of(stored)).touch()  # WordPress may have respelled an ampersand
        return stored

    def _save(self, name: str, post: Post, text: Text, backup: Path | None) -> Post:
        """The post after the save. Its revisions may not hold the former text, so a copy does."""
        self._record(name, text).touch()
        for copy in filter(None, (self._copy(name, post), backup)):
            write_atomically(copy, post.as_file())
        saved = Post(post.site, post.stored | self._site.post(_route(name), text._asdict()))
        self._record(name, saved.text).touch()
        return saved

    def _tag_id(self, tag: str) -> int:
        try:
            return int(self._site.post("tags", {"name": tag})["id"])
        except WordPressError as error:
            if error.reply.get("code") != "term_exists":
                raise
            return int(error.reply["data"]["term_id"])

    def _record(self, name: str, text: Text) -> Path:
        """An empty file that exists if copydesk wrote this text, which tells it from a person's."""
        folder = self._workspace.made_state() / "wordpress" / name.removeprefix("wp:")
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"wrote-{text.hash[:16]}"

    def _copy(self, name: str, post: Post) -> Path:
        return self._record(name, post.text).with_name(f"before-{post.text.hash[:8]}.html")


def with_images(workspace: Workspace, draft: Draft) -> Draft:
    """The draft with the copies of its images that have been fetched."""
    found = {address: file for address, file in image_files(workspace, draft) if file.is_file()}
    return replace(draft, downloads=found)


def image_files(workspace: Workspace, draft: Draft) -> Iterator[tuple[str, Path]]:
    """Each image's address, and where its copy is kept."""
    for use in draft.images:
        suffix = re.search(r"\.\w{2,4}(?=[?#]|\Z)|\Z", use.path)
        name = f"{_hash(use.path)[:16]}{suffix[0] if suffix else ''}"
        yield use.path, workspace.state / "wordpress" / "media" / name


def _route(name: str) -> str:
    return f"posts/{name.removeprefix('wp:')}"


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
