"""Learn the house voice from articles, and the house style from art."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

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
from copydesk.rules.findings import rule_counts
from copydesk.rules.language import is_english
from copydesk.rules.voice import voice_file
from copydesk.rules.voice.learn import learn_voice, save_voice
from copydesk.runs.options import RunOptions
from copydesk.tools.printout import Printout, Section

T = TypeVar("T")
Log = Callable[[str], None]

_ENOUGH = 10
_FEWEST_WORDS = 30


def learn_house_voice(options: RunOptions, paths: Sequence[Path]) -> Printout:
    """Save a voice profile of these articles. One that cannot be read is reported and left out."""
    workspace, log = options.workspace, options.progress
    _require(paths, "voice")
    selection = select_articles(paths, workspace)
    for remark in selection.remarks():
        log(remark)
    read, problems = _read_each(selection.articles, Draft.read)
    drafts = []
    for draft in read:
        if draft.prose.word_count < _FEWEST_WORDS:
            log(f"{draft.path}: left out, as it has under {_FEWEST_WORDS} words of prose")
        elif not is_english(draft):
            log(f"{draft.path}: left out, as it is not in English")
        else:
            drafts.append(draft)
    if not drafts:
        cause = "every file was left out" if read else "Markdown, text, HTML or Word"
        empty = f"{paths[0]}: holds no articles to learn from ({cause})"
        raise BadInput("; ".join([*problems, empty]))
    profile = learn_voice(drafts, [rule_counts(draft, workspace.policy) for draft in drafts])
    if replaced := save_voice(profile, workspace):
        log(f"The profile that it replaces, with any edits, is in {os.path.relpath(replaced)}.")
    lines = []
    if profile.habits:
        lines.append(f"House habits, now free at the house's own rate: {', '.join(profile.habits)}")
    if not (sentences := profile.sentences).are_enough:
        log(f"With only {count(sentences.count, 'sentence')}, no sentence is charged as a stray.")
    elif sentences.foreign:
        lines.append(f"Foreign to the house, and now charged: {', '.join(sentences.foreign)}")
    what = f"the voice of {count(profile.articles, 'article')} ({count(profile.words, 'word')})"
    return _learned(what, voice_file(workspace), profile.articles, lines, problems, log)


def learn_house_art(options: RunOptions, paths: Sequence[Path], only: Path | None) -> Printout:
    """Save a style profile of these images, for the folder `only` or else the whole workspace."""
    workspace, log = options.workspace, options.progress
    _require(paths, "art")
    folder = only.resolve() if only else workspace.root
    if not folder.is_dir() or not folder.is_relative_to(workspace.root):
        raise BadInput(f"{only}: is not a folder in the workspace, {workspace.root}")
    skip = [folder / COPIES_FOLDER, folder / PREVIOUS_FOLDER]
    files = find_articles(paths, skip=skip, suffixes=SUFFIXES)
    if len(files) > MOST_REFERENCES:
        log(f"Using {MOST_REFERENCES} of the {len(files):,} images, evenly spaced.")
        files = [files[n * len(files) // MOST_REFERENCES] for n in range(MOST_REFERENCES)]
    references, problems = _read_each(files, read_reference)
    if not references:
        empty = f"{paths[0]}: holds no images to learn from (PNG, JPEG, GIF, WebP or AVIF)"
        raise BadInput("; ".join([*problems, empty]))
    learned = learn_art(references, folder, log)
    used = len(learned.profile.references)
    return _learned(f"the style of {count(used, 'image')}", learned.file, used, [], problems, log)


def _require(paths: Sequence[Path], subject: str) -> None:
    if not paths:
        raise BadInput(f"name a folder to learn from, as in `copydesk learn {subject} DIR`")
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110, as `exists` raises on a name that is too long
            raise BadInput(f"{path}: no such file or folder")


def _read_each(paths: Sequence[Path], read: Callable[[Path], T]) -> tuple[list[T], list[str]]:
    """What `read` makes of each path, and a message for each that it could not read."""
    results, problems = [], []
    for path in paths:
        try:
            results.append(read(path))
        except BadInput as error:
            problems.append(str(error))
    return results, problems


def _learned(
    what: str, file: Path, used: int, lines: list[str], problems: list[str], log: Log
) -> Printout:
    if used < _ENOUGH:
        log(f"With fewer than {_ENOUGH} to learn from, matches are rough.")
    lines = [f"Learned {what}. It is in use now, from {os.path.relpath(file)}.", *lines]
    return Printout({"profile": str(file), "learned_from": used}, [Section(lines=lines)], problems)
