"""/start, /help, /rules and /learn, the bot's profile, and the answer to whatever nothing else takes."""
