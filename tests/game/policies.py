"""Ways to play a round through, from careless to careful."""

from bot.game import Action, Move, deadwood


def at_random(view, rng):
    return rng.choice(view.legal_moves())


def knocking_at(limit):
    """Keep the deadwood low, and knock once it is down to `limit`."""

    def choose(view, rng):
        if view.new_card is None:
            moves = view.legal_moves()
            helps = deadwood((*view.hand, view.upcard)) < deadwood(view.hand)
            return next((move for move in moves if (move.action is Action.TAKE) == helps), moves[0])
        if view.has_big_gin():
            return Move(Action.BIG_GIN)
        left = view.deadwood_by_discard()
        card = min(left, key=lambda card: (left[card], rng.random()))
        return Move(Action.KNOCK if left[card] <= min(limit, view.knock_limit) else Action.DISCARD, card)

    return choose


POLICIES = (at_random, knocking_at(10), knocking_at(10), knocking_at(4), knocking_at(0), knocking_at(0))
