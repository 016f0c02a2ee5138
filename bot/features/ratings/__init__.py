"""What finished matches add up to: /stats, /top and /history."""
