"""Run the user's own Vale, and turn its alerts into findings."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import AliasPath, BaseModel, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_pascal

from copydesk.article import Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.article.edits import OffsetMap
from copydesk.article.formats.markdown import as_markdown
from copydesk.article.source import read_text
from copydesk.core.errors import BadInput, PolicyError
from copydesk.core.result import Finding
from copydesk.core.text import one_line
from copydesk.english.quotes import Folded
from copydesk.policy.workspace import Workspace
from copydesk.rules.fitting import recased

_POINTS = {"error": 4.0, "warning": 2.0, "suggestion": 0.5}
_TIMEOUT_SECONDS = 120
_STYLES_PATH = re.compile(r"(?m)^\s*StylesPath\s*=\s*[\"']?([^\r\n#;\"']+)")
_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".mdx")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SECTION = re.compile(r"(?m)^\s*\[(.+)\]")


class Alert(BaseModel, alias_generator=to_pascal):
    """One entry of Vale's JSON. `span` has the first and last column, counted from 1."""

    check: str
    severity: str
    message: str
    match: str
    line: int
    span: tuple[int, int]
    description: str = ""
    action: str = Field(default="", validation_alias=AliasPath("Action", "Name"))
    offers: list[str] | None = Field(default=None, validation_alias=AliasPath("Action", "Params"))


_ALERTS = TypeAdapter(dict[str, list[Alert]])


def vale_findings(draft: Draft, workspace: Workspace) -> list[Finding] | None:
    """Each alert as a finding, which is blocking if Vale calls it an error.

    None if no section of the `.vale.ini` covers the article, so that it does not look clean.
    """
    config = workspace.root / str(workspace.policy.tells.vale)
    if (name := _covered_name(draft, config)) is None:
        return None
    is_as_written = name.suffix == draft.path.suffix
    text, plain = (draft.text, None) if is_as_written else as_markdown(draft.prose)
    output = _run(config, name, text, "JSON")
    try:
        alerts = chain(*_ALERTS.validate_json(output).values())
    except ValidationError:
        reply = one_line(output.decode(errors="replace"), 300)
        raise PolicyError(f"tells.vale: Vale's reply could not be read: {reply}") from None
    starts = [0, *(end.end() for end in LINE_END.finditer(text))]
    placed = [(a, starts[min(a.line, len(starts)) - 1] + max(0, a.span[0] - 1)) for a in alerts]
    return [_finding(draft, alert, span) for alert, span in _quotes(draft, placed, plain)]


def vale_files(workspace: Workspace) -> list[Path]:
    """The `.vale.ini` and its styles."""
    if not workspace.policy.tells.vale:
        return []
    config = workspace.root / workspace.policy.tells.vale
    with suppress(PolicyError, OSError):  # the gate reports it
        if styles := _STYLES_PATH.search(_settings(config)):
            return [config, *sorted((config.parent / styles[1].strip()).rglob("*.*"))]
    return [config]


def _settings(config: Path) -> str:
    try:
        return read_text(config)
    except BadInput as error:
        raise PolicyError(f"tells.vale: {error}") from None


def _covered_name(draft: Draft, config: Path) -> Path | None:
    """Return a file name, relative to the `.vale.ini`, under which Vale will check the article.

    It is the article's own name if a section of the config covers that, or else the name with
    another suffix. Returns None if no suffix is covered.
    """
    path, top = Path(os.path.realpath(draft.path)), config.parent.resolve()
    name = path.relative_to(top) if path.is_relative_to(top) else Path(path.name)
    own, sections = draft.path.suffix, " ".join(_SECTION.findall(_settings(config)))
    # Under `[*]`, Vale would read a page's menus too, so HTML goes as it is only where it is named.
    is_named_html = own in (".html", ".htm") and re.search(rf"\b{own[1:]}\b", sections)
    suffixes = [own] if own in _TEXT_SUFFIXES or is_named_html else []
    failure = None
    for candidate in map(name.with_suffix, dict.fromkeys([*suffixes, *_TEXT_SUFFIXES])):
        try:  # only Vale's summary says whether it read a file
            if b" in 0 files" not in _run(config, candidate, "Text.\n", "CLI"):
                return candidate
        except PolicyError as error:  # such as MDX, for which Vale needs another program
            failure = failure or error
    if failure:
        raise failure
    return None


def _run(config: Path, name: Path, text: str, output: str) -> bytes:
    """What Vale prints for a file of this name and text. A failure is a `PolicyError`."""
    if (program := shutil.which("vale")) is None:
        raise PolicyError("tells.vale is set, but `vale` is not on PATH; install Vale, or unset it")
    with TemporaryDirectory() as folder:  # the version being graded is in no file
        (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
        (Path(folder) / name).write_bytes(LINE_END.sub("\n", text).encode(errors="replace"))
        options = [f"--config={config}", f"--output={output}", "--no-exit"]
        command = [program, *options, "--", str(name)]
        try:
            ran = subprocess.run(command, cwd=folder, capture_output=True, timeout=_TIMEOUT_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise PolicyError(f"tells.vale: Vale could not be run: {error}") from None
    if not ran.returncode:
        return ran.stdout
    message = _COLOUR.sub("", (ran.stderr or ran.stdout).decode(errors="replace"))
    raise PolicyError(f"tells.vale: Vale failed with {config}: {one_line(message, 300)}")


def _quotes(
    draft: Draft, alerts: list[tuple[Alert, int]], plain: OffsetMap | None
) -> Iterator[tuple[Alert, Span | None]]:
    """Each alert with its span in the source, given the offset that Vale reports.

    Vale finds its place by searching, and may land in a tag or in code. Such an alert gets the
    nearest match in the prose that its rule has not claimed.
    """
    prose, folded = draft.prose, Folded(draft.prose.text)
    claimed: set[tuple[str, Span]] = set()
    adrift = []
    for alert, at in alerts:
        near = (plain.back(Span(at, at + 1)) if plain else prose.from_source(at, at + 1)).start
        named = Span(at, at + len(alert.match))
        is_there = not plain and draft.text.startswith(alert.match, at)
        place = Span(near, near + len(alert.match))
        if not alert.match.strip():
            yield alert, None
        elif is_there and at < draft.front_matter.end:
            yield alert, named
        elif prose.written.startswith(alert.match, near):
            claimed.add((alert.check, place))
            yield alert, prose.to_source(*place)
        else:
            adrift.append((alert, near, named if is_there else None))
    for alert, near, fallback in adrift:
        free = [place for place in folded.find(alert.match) if (alert.check, place) not in claimed]
        if nearest := min(free, key=lambda place: abs(place.start - near), default=None):
            claimed.add((alert.check, nearest))
        yield alert, prose.to_source(*nearest) if nearest else fallback


def _finding(draft: Draft, alert: Alert, span: Span | None) -> Finding:
    is_speech = bool(span and draft.speech.covers(*draft.prose.from_source(*span)))
    place = draft.place(*span) if span else {}
    offers = alert.offers if alert.action == "replace" else None
    offer = None
    if span and offers and not is_speech and place["quote"] == alert.match:
        offer = recased(draft, *draft.prose.from_source(*span), offers[0], shouted=False)
    return Finding(
        gate="tells",
        rule=alert.check,
        category="voice",
        points=0 if is_speech else _POINTS.get(alert.severity, 0),
        why=alert.message,
        fix=alert.description or "Reword it as Vale's message says.",
        suggestion=offer.wording if offer else None,
        blocking=alert.severity == "error" and not is_speech,
        **place,
    )
