"""One module for each subcommand, named after it, whose `command` is a click command. Only the one run is imported."""
