"""The operator's commands, one to a module. `bot.cli` imports each only when it is run."""
