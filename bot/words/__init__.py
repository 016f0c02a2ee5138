"""Plain-text words that both front ends use, in the reader's language."""
