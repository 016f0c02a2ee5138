"""The JSON that the page gets."""
