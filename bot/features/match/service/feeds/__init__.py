"""Keeps the Mini App's open pages up to date, and records who is at a table there."""
