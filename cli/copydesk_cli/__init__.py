"""The `copydesk` command, a module per subcommand."""
