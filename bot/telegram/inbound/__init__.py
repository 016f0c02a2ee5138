"""From Telegram to the services: updates, the middleware and the handlers."""
