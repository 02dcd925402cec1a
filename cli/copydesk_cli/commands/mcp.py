"""`copydesk mcp`."""

from copydesk_cli.options import DEFAULTS, Shared


def command(*, shared: Shared = DEFAULTS) -> int:
    """Serve writing agents over MCP, on stdio. It spends money only with --engine models."""
    from copydesk_cli.mcp_server import create_server  # or --help would import the SDK

    create_server(shared.policy, shared.engine, shared.gate_names()).run()
    return 0
