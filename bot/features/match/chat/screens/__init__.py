"""Messages as pure functions of a view."""
