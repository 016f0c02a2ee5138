"""What only an onlooker is sent: the event's other tables, and a replay."""

from bot.features.match.rules.programme import OtherTable, Programme
from bot.features.match.rules.view import Frame, MatchView, Replay
from bot.features.match.service.onlookers import Scene
from bot.features.match.web.payloads.hands import laid_out, names_in_sentences, optional
from bot.features.match.web.payloads.reveal import reveal
from bot.features.match.web.payloads.table import public_table
from bot.features.match.words.play import last_step, whole_turn
from bot.features.people.rules.names import plain
from bot.game import Action
from bot.locale import Locale
from bot.web.gate import Json


def onlookers_table(t: Locale, scene: Scene) -> Json:
    """All but `now`, so that it can be kept."""
    match = scene.match
    table = public_table(t, match)
    return table | {
        "round": table["round"] and table["round"] | {"moves": _moves(t, match)},
        "id": match.id,
        "rev": scene.rev,
        "ticket": match.ticket,
        "others": _others(t, scene.programme, match.ticket) if scene.programme else None,
    }


def _moves(t: Locale, match: MatchView) -> list[str]:
    """The round's turns in words, oldest first. Play from memory has none."""
    history = match.public.history if match.public and not match.terms.by_memory else ()
    names, told = names_in_sentences(t, match), []
    for place, step in enumerate(history):
        if step.action is Action.PASS:
            told.append(t("{name} passes", name=names[step.seat]))
        elif step.action is Action.DISCARD and step.card is not None:
            told.append(whole_turn(t, names[step.seat], history[place - 1].card, step.card))
    return told


def _others(t: Locale, programme: Programme, ticket: str | None) -> Json:
    def note(table: OtherTable) -> str | None:
        return t("🏆 This match can decide the title") if table.decides_title else None

    champions = plain(t, [player for _, player in programme.podium])
    return {
        "note": next((note(one) for one in programme.tables if one.ticket == ticket), None),
        "tables": [
            {"ticket": one.ticket, "names": plain(t, one.players), "scores": one.scores, "note": note(one)}
            for one in programme.tables
            if one.ticket != ticket
        ],
        "is_over": programme.is_over,
        "podium": [
            {"place": place, "name": name}
            for (place, _), name in zip(programme.podium, champions, strict=True)
        ],
    }


def replay(t: Locale, match: MatchView, round_: Replay) -> Json:
    names = names_in_sentences(t, match)
    return {
        "index": round_.index,
        "rounds": round_.rounds,
        "scores": match.sheet.running_scores[round_.index],
        "frames": [_frame(t, frame, names) for frame in round_.frames],
        "reveal": reveal(t, *round_.end) if round_.end else None,
    }


def _frame(t: Locale, frame: Frame, names: list[str]) -> Json:
    public = frame.public
    step = public.history[-1] if public.history else None
    return {
        "seat": step and step.seat,
        "action": step and step.action.name.lower(),
        "card": optional(frame.card),
        "words": last_step(t, frame.public, frame.card, names),
        "stock": public.stock_size,
        "upcard": optional(public.upcard),
        "pile_size": len(public.discards),
        "hands": frame.hands and list(map(laid_out, frame.hands)),
    }
