"""Everything that speaks to Telegram: `inbound` takes updates, `outbound` sends, `ui` is what people see."""

from bot.telegram.quick_import import import_aiogram

import_aiogram()
