"""The Mini App's routes and payloads."""
