"""Plain phrases for both front ends."""
