"""Real servers and processes for tests to run against."""
