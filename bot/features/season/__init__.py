"""A chat's season: a month's points for tournaments, daily deals and matches, and its podium."""
