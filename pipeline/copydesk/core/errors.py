"""Failures that a user can act on. Each message is one line that names the cause."""


class CopydeskError(Exception):
    """Something could not be read or run."""


class BadInput(CopydeskError):
    """A file or an argument cannot be used."""


class DoesNotFit(BadInput):
    """A change cannot be written into the article's file, as one to a Word table's rows."""


class NoSuchRun(BadInput):
    """The store holds no finished run with this id."""


class AlreadyDecided(BadInput):
    """The review is closed: somebody has decided it, or it was superseded."""


class PolicyError(CopydeskError):
    """The policy, or a file that it names, is wrong."""


class StoreError(CopydeskError):
    """The store or a run's folder cannot be read or written."""


class ProviderError(CopydeskError):
    """A model call failed, and retrying did not help."""


class AccessDenied(ProviderError):
    """The key is missing or refused, or the quota is spent: no later call can succeed."""


class BadReply(ProviderError):
    """The model answered, but refused, was cut off or broke the schema. Asking again may help."""


class CutOff(BadReply):
    """The reply ran out of tokens at the highest limit there is, so asking again would not help."""


class LimitReached(CopydeskError):
    """The next model call could overspend the budget, so it was not made."""
