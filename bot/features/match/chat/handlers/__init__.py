"""Handlers parse, call a service and answer. A match's own messages are sent by its jobs."""
