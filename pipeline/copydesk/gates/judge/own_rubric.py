"""A publication's own rubric, from its policy or from a weighted checklist."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from copydesk.article.source import read_text
from copydesk.core.errors import BadInput, PolicyError
from copydesk.policy.load import describe
from copydesk.policy.workspace import Workspace
from copydesk.scoring.rubric import STANDARD, Category, Rubric

_MEANINGS = {name: category.description for name, category in STANDARD.categories.items()}


class _Item(BaseModel):
    name: str = Field(min_length=1)
    description: str = ""
    max_score: float = Field(gt=0, allow_inf_nan=False)


class _Checklist(BaseModel):
    context: str = ""
    type: Literal["weighted_checklist"] = "weighted_checklist"
    checklist: list[_Item] = Field(min_length=1)


def load_rubric(workspace: Workspace) -> Rubric:
    """The rubric that the judge grades by: the standard one, unless the policy gives its own."""
    policy = workspace.policy.judge
    hard_fails = STANDARD.hard_fails
    if policy.hard_fails is not None:
        hard_fails = {
            kind: meaning or STANDARD.hard_fails.get(kind, kind.replace("_", " "))
            for kind, meaning in policy.hard_fails.items()
        }
    if policy.checklist:
        checklist = _read_checklist(workspace.root / policy.checklist)
        total = sum(item.max_score for item in checklist.checklist)
        scaled = {
            item.name: Category(round(100 * item.max_score / total, 4), item.description)
            for item in checklist.checklist
        }
        return Rubric(scaled, hard_fails, checklist.context)
    if policy.categories is None:
        return Rubric(STANDARD.categories, hard_fails)
    categories = {
        name: Category(own.cap, own.description or _MEANINGS.get(name, name.replace("_", " ")))
        for name, own in policy.categories.items()
    }
    return Rubric(categories, hard_fails)


def standard_categories(rubric: Rubric) -> set[str]:
    """Return the rubric's categories that have a standard name and description, with any cap."""
    return {name for name, c in rubric.categories.items() if c.description == _MEANINGS.get(name)}


def _read_checklist(path: Path) -> _Checklist:
    try:
        checklist = _Checklist.model_validate(json.loads(read_text(path)))
    except BadInput as error:
        raise PolicyError(f"judge.checklist: {error}") from None
    except json.JSONDecodeError as error:
        raise PolicyError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except ValidationError as error:
        raise PolicyError(f"{path}: {describe(error, _Checklist)}") from None
    names = [item.name for item in checklist.checklist]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise PolicyError(f"{path}: two items are named {repeated!r}")
    return checklist
