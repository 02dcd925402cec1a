"""`copydesk learn`: take the house voice from articles, and the house style from art."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from copydesk.article import Draft
from copydesk.article.discover import find_articles
from copydesk.core.errors import BadInput
from copydesk.core.text import count
from copydesk.files.selection import select_articles
from copydesk.gates.images.house_art import COPIES_FOLDER
from copydesk.gates.images.learn import (
    MOST_REFERENCES,
    PREVIOUS_FOLDER,
    SUFFIXES,
    learn_art,
    read_reference,
)
from copydesk.policy.workspace import Workspace
from copydesk.rules.findings import rule_counts
from copydesk.rules.language import is_english
from copydesk.rules.voice import save_voice, voice_file
from copydesk.rules.voice.learn import learn_voice
from copydesk_cli.articles import read_each
from copydesk_cli.console import complain, say, say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared

_ENOUGH = 10
_FEWEST_WORDS = 30

command = App(help="Learn the house voice from articles, or the house style from art.")


@command.command
def voice(*paths: Path, shared: Shared = DEFAULTS, format: Format = "text") -> int:
    """Learn the house voice from a publication's own articles, and start using it.

    Args:
        paths: Folders or files of articles that sound right. Ten or more work best.
    """
    workspace = _workspace(paths, shared, "voice")
    selection = select_articles(paths, workspace)
    for remark in selection.remarks():
        complain(remark)
    files = selection.articles
    read = read_each(files, Draft.read)
    drafts = [draft for draft in read if _can_teach(draft)]
    if not drafts:
        cause = "every file was left out" if files else "Markdown, text, HTML or Word"
        raise BadInput(f"{paths[0]}: holds no articles to learn from ({cause})")
    profile = learn_voice(drafts, [rule_counts(draft, workspace.policy) for draft in drafts])
    replaced = save_voice(profile, workspace)
    summary = f"{count(profile.articles, 'article')} ({count(profile.words, 'word')})"
    _report(voice_file(workspace), profile.articles, f"the voice of {summary}", format)
    if profile.habits and format == "text":
        say(f"House habits, now free at the house's own rate: {', '.join(profile.habits)}")
    if not (sentences := profile.sentences).are_enough:
        tell(f"With only {count(sentences.count, 'sentence')}, no sentence is charged as a stray.")
    elif sentences.foreign and format == "text":
        say(f"Foreign to the house, and now charged: {', '.join(sentences.foreign)}")
    if replaced:
        tell(f"The profile that it replaces, with any edits, is in {os.path.relpath(replaced)}.")
    return 0 if len(read) == len(files) else 2


@command.command
def art(
    *paths: Path,
    only: Annotated[Path | None, Parameter(name="--for")] = None,
    shared: Shared = DEFAULTS,
    format: Format = "text",
) -> int:
    """Learn the house style from reference art, and start using it.

    Args:
        paths: Folders or files of images in one style. Ten or more work best.
        only: Apply this style only to the images under this folder.
    """
    workspace = _workspace(paths, shared, "art")
    folder = only.resolve() if only else workspace.root
    if not folder.is_dir() or not folder.is_relative_to(workspace.root):
        raise BadInput(f"{only}: is not a folder in the workspace, {workspace.root}")
    skip = [folder / COPIES_FOLDER, folder / PREVIOUS_FOLDER]
    files = find_articles(paths, skip=skip, suffixes=SUFFIXES)
    if len(files) > MOST_REFERENCES:
        tell(f"Using {MOST_REFERENCES} of the {len(files):,} images, evenly spaced.")
        files = [files[n * len(files) // MOST_REFERENCES] for n in range(MOST_REFERENCES)]
    references = read_each(files, read_reference)
    if not references:
        raise BadInput(f"{paths[0]}: holds no images to learn from (PNG, JPEG, GIF, WebP or AVIF)")
    learned, stray, replaced = learn_art(references, folder)
    used = len(learned.profile.references)
    _report(learned.file, used, f"the style of {count(used, 'image')}", format)
    if stray:
        tell(
            f"{stray} is unlike the other references, so much more will pass."
            " If it is not in the house style, learn again without it."
        )
    if replaced:
        tell(f"The style that it replaces, with any edits, is in {os.path.relpath(replaced)}.")
    return 0 if len(references) == len(files) else 2


def _workspace(paths: Sequence[Path], shared: Shared, subject: str) -> Workspace:
    if not paths:
        raise BadInput(f"name a folder to learn from, as in `copydesk learn {subject} DIR`")
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110, as `exists` raises on a name that is too long
            raise BadInput(f"{path}: no such file or folder")
    return shared.workspace()


def _can_teach(draft: Draft) -> bool:
    if draft.prose.word_count < _FEWEST_WORDS:
        tell(f"{draft.path}: left out, as it has under {_FEWEST_WORDS} words of prose")
    elif not is_english(draft):
        tell(f"{draft.path}: left out, as it is not in English")
    else:
        return True
    return False


def _report(profile: Path, used: int, learned: str, format: Format) -> None:
    if format == "json":
        say_json({"schema": 1, "profile": str(profile), "learned_from": used})
    else:
        say(f"Learned {learned}. It is in use now, from {os.path.relpath(profile)}.")
    if used < _ENOUGH:
        tell(f"With fewer than {_ENOUGH} to learn from, matches are rough.")
