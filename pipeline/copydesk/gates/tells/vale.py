"""Run the user's own Vale, and turn its alerts into findings."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_pascal

from copydesk.article import Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.article.formats.markdown.from_prose import ProseAsMarkdown
from copydesk.article.source import read_text
from copydesk.core.errors import BadInput, PolicyError
from copydesk.core.result import Finding
from copydesk.core.text import one_line
from copydesk.english.quotes import Folded
from copydesk.policy.workspace import Workspace

_POINTS = {"error": 4.0, "warning": 2.0, "suggestion": 0.5}
_TIMEOUT_SECONDS = 120
_STYLES_PATH = re.compile(r"(?m)^\s*StylesPath\s*=\s*[\"']?([^\r\n#;\"']+)")
_SECTION = re.compile(r"(?m)^\s*\[(.+)\]")


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal)


class _Action(_Record):
    name: str = ""
    params: list[str] | None = None


class Alert(_Record):
    """One entry of Vale's JSON. `span` has the first and last column, counted from 1."""

    check: str
    severity: str
    message: str
    match: str
    line: int
    span: tuple[int, int]
    description: str = ""
    action: _Action = _Action()


class _Failure(_Record):
    text: str
    path: str = ""


_ALERTS = TypeAdapter(dict[str, list[Alert]])


def vale_findings(draft: Draft, workspace: Workspace) -> list[tuple[Finding, bool]]:
    """Each alert as a finding, and whether it must be mended, as Vale's errors must."""
    config = workspace.root / str(workspace.policy.tells.vale)
    name = _name_for(draft, config)
    plain = None if _reads_as_it_is(draft, config) else ProseAsMarkdown(draft.prose)
    text = plain.text if plain else draft.text
    line_starts = [0, *(end.end() for end in LINE_END.finditer(text))]
    alerts = [
        (alert, line_starts[min(alert.line, len(line_starts)) - 1] + max(0, alert.span[0] - 1))
        for alert in _run(config, name.with_suffix(".md") if plain else name, text)
    ]
    return [_finding(draft, alert, span) for alert, span in _quotes(draft, alerts, plain)]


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


def _name_for(draft: Draft, config: Path) -> Path:
    """The article's path as the sections of the `.vale.ini` know it."""
    path, top = Path(os.path.realpath(draft.path)), config.parent.resolve()
    return (path.relative_to(top) if path.is_relative_to(top) else Path(path.name)).with_name(
        path.name if path.suffix else "article.md"
    )


def _reads_as_it_is(draft: Draft, config: Path) -> bool:
    """Vale says nothing of a file that no section names, which would look like a clean one."""
    sections = _SECTION.findall(_settings(config))
    suffix = draft.path.suffix
    named = any(re.search(rf"\b{re.escape(suffix[1:])}\b", section) for section in sections)
    return suffix == ".md" or (suffix in (".html", ".htm") and named)


def _run(config: Path, name: Path, text: str) -> list[Alert]:
    if (program := shutil.which("vale")) is None:
        raise PolicyError("tells.vale is set, but `vale` is not on PATH; install Vale, or unset it")
    with TemporaryDirectory() as folder:  # the version being graded is in no file
        (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
        (Path(folder) / name).write_bytes(LINE_END.sub("\n", text).encode(errors="replace"))
        command = [program, f"--config={config}", "--output=JSON", "--no-exit", "--", str(name)]
        try:
            ran = subprocess.run(command, cwd=folder, capture_output=True, timeout=_TIMEOUT_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise PolicyError(f"tells.vale: Vale could not be run: {error}") from None
    with suppress(ValidationError):
        if not ran.returncode:
            return [a for alerts in _ALERTS.validate_json(ran.stdout).values() for a in alerts]
    said = (ran.stderr or ran.stdout).decode(errors="replace")
    with suppress(ValidationError):
        failure = _Failure.model_validate_json(said)
        said = f"{failure.path} {failure.text}"
    raise PolicyError(f"tells.vale: Vale failed with {config}: {one_line(said, 300)}")


def _quotes(
    draft: Draft, alerts: list[tuple[Alert, int]], plain: ProseAsMarkdown | None
) -> Iterator[tuple[Alert, Span | None]]:
    """The source that each alert means, given the offset that Vale names.

    Vale finds its place by searching, and may land in a tag or in code. Such an alert gets the
    nearest match in the prose that its rule has not claimed.
    """
    prose, folded = draft.prose, Folded(draft.prose.text)
    claimed: set[tuple[str, Span]] = set()
    adrift = []
    for alert, at in alerts:
        near = plain.to_prose(at) if plain else prose.from_source(at, at + 1).start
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


def _finding(draft: Draft, alert: Alert, span: Span | None) -> tuple[Finding, bool]:
    is_speech = bool(span and draft.speech.covers(*draft.prose.from_source(*span)))
    place = draft.place(*span) if span else {}
    offers = alert.action.params if alert.action.name == "replace" else None
    can_offer = offers and not is_speech and place.get("quote") == alert.match
    finding = Finding(
        gate="tells",
        rule=alert.check,
        category="voice",
        points=0 if is_speech else _POINTS.get(alert.severity, 0),
        why=alert.message,
        fix=alert.description or "Reword it as Vale's message says.",
        suggestion=offers[0] if offers and can_offer else None,
        **place,
    )
    return finding, alert.severity == "error" and not is_speech
