"""Running and reaching Redis: the embedded server, the clients, and snapshots."""
