"""Running and reaching Redis. What is kept in it is `bot.store`'s business."""
