"""Policy keys under `checks`."""

from copydesk.policy.section import Section


class ChecksPolicy(Section):
    """House checks. Each is off until it is set."""

    sections: list[str] = []
    forbidden: list[str] = []
