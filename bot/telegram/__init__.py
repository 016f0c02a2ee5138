"""Everything that speaks to Telegram: intake, handlers, screens and delivery."""

from bot.telegram.quick_import import import_aiogram

import_aiogram()
