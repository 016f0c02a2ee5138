"""Taking updates, by polling or webhook, and routing them to handlers."""
