"""Data that comes from a backup or from another bot, and what must be done before play goes on."""
