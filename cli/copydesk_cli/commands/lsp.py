"""`copydesk lsp`."""

from copydesk_cli.options import DEFAULTS, Shared


def command(*, stdio: bool = False, shared: Shared = DEFAULTS) -> int:
    """Serve text editors over LSP, on stdio. It never calls a model or the network.

    Args:
        stdio: Has no effect; some editors always pass it.
    """
    from copydesk_cli.language_server import create_server  # or --help would import pygls

    create_server(shared.policy, shared.gate_names()).start_io()
    return 0
