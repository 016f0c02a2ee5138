"""What the bot does, a folder for each feature. docs/architecture.md says which may use which."""
