"""From the services to Telegram: delivery, replies and the one sender."""
