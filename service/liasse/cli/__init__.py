"""The `liasse` command. Each subcommand is a module with `run(settings, arguments)`."""
