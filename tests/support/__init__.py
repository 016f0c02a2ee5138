"""Real servers and scripted players for the tests."""
