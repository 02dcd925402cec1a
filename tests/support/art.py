"""Shortcuts for tests of the images gate."""

from functools import cache
from pathlib import Path

from copydesk.article import Draft
from copydesk.gates import images
from copydesk.gates.images.learn import learn_art, read_reference
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context
from support.drawings import draw

drawn = cache(draw)


def save(path, style="outlined", subject=20):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    drawn(style, subject).save(path)
    return Path(path)


def originals(style="outlined", count=10):
    return [save(f"originals/{style}/{n}.png", style, n) for n in range(count)]


def learn(style="outlined", count=10):
    references = [read_reference(file) for file in originals(style, count)]
    return learn_art(references, Path.cwd(), lambda remark: None)


def context(policy=None, root=".", **fields):
    return Context(Workspace(Path(root).resolve(), Policy(images=policy)), **fields)


def grade(text, policy=None, path="post.md", **fields):
    return images.grade(Draft(text, Path(path)), context(policy, **fields))
