"""Run the command in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from copydesk_cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def articles(self):
        return json.loads(self.out)["articles"]


def copydesk(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = main([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())
