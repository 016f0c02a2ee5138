"""Speaking to Telegram: `inbound` takes updates, `outbound` sends, and `screen` describes a message."""

from bot.telegram.quick_import import import_aiogram

import_aiogram()
