"""The `lfl` command. Each module of `lfl.cli.commands` is a subcommand."""
