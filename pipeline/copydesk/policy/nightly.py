"""Policy keys under `nightly`."""

from copydesk.policy.section import Section


class NightlyPolicy(Section):
    """The scheduled batch."""

    folder: str = "articles"
    cron: str = "0 2 * * *"
    timezone: str = "UTC"
