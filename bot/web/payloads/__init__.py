"""What the page is sent: pure functions of a locale and a view."""
