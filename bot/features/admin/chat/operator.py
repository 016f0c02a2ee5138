"""What /admin, /ban and /unban show, and the alarm about backups."""

from datetime import datetime
from html import escape

from babel.dates import format_date

from bot.features.admin.rules import BackupState, Figures
from bot.features.admin.service.inquiries import ChatFile, MatchFile, Reach
from bot.features.match.chat.screens import rich
from bot.features.match.rules.outline import Alarm, Ending, Inline
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.players import Group, Player
from bot.features.terms import words as terms
from bot.locale import Locale
from bot.phrases import date, dotted, duration, lines
from bot.telegram import text
from bot.telegram.screen import Screen, folded, paragraphs


def overview(t: Locale, figures: Figures, backups: BackupState | None) -> Screen:
    totals = t(
        "Players: {players}\nGroups: {groups}\nRunning matches: {running}\nFinished matches: {finished}",
        players=figures.players,
        groups=figures.groups,
        running=figures.running,
        finished=figures.finished,
    )
    days = (
        f"{format_date(one.day, 'd MMM', t.language)}: {one.finished} · {one.players}" for one in figures.days
    )
    commands = t(
        "<code>/admin ID</code> — a match, a player or a group\n"
        "<code>/ban ID</code>, <code>/unban ID</code> — a player or a group\n"
        "<code>/announce text</code> — tell everyone who is playing"
    )
    caveat = None if figures.is_complete else t("Earlier matches are still being counted.")
    by_day = lines(t("<b>By day</b>: finished matches · players"), folded(lines(*days)))
    backup = lines(_last_backup(t, backups), _backup_trouble(t, backups) if backups else None)
    return Screen(paragraphs(lines(totals, caveat), backup, by_day, commands))


def backup_alarm(t: Locale, backups: BackupState) -> Screen:
    once = t("I won't repeat this until a backup has succeeded. /admin shows how things stand.")
    return Screen(paragraphs(_backup_trouble(t, backups), _last_backup(t, backups), once))


def match_file(t: Locale, file: MatchFile) -> Screen:
    match = file.match
    shown = names.shown(t, match.players)
    title = t("Challenge {id}", id=_code(match.id)) if match.offer else t("Match {id}", id=_code(match.id))
    people = [_player(t, match, *one) for one in zip(shown, match.players, file.reach, strict=True)]
    if match.offer and (invitee := match.offer.invitee) and invitee.id:
        whom = f"{text.html(invitee.name)} {_code(invitee.id)}"
        people.append(t("Invited: {whom}", whom=whom))
    elif match.offer and match.offer.username:
        people.append(t("Invited: {whom}", whom=_handle(match.offer.username)))
    times = lines(
        t("Began: {when}", when=_moment(t, file.began_at)) if file.began_at else None,
        t("Ended: {when}", when=_moment(t, match.ended_at)) if match.ending else None,
    )
    head = lines(f"<b>{title}</b>", _place(t, match), terms.summary(t, match.terms))
    return Screen(paragraphs(head, lines(*people), lines(_state(t, file, shown), times)))


def chat_file(t: Locale, file: ChatFile) -> Screen:
    reach = {True: t("The private chat is closed to the bot."), False: t("The private chat is open.")}
    head = lines(
        f"<b>{_who(t, file)}</b>",
        t("Former id: {id}", id=_code(file.former_id)) if file.former_id else None,
        t("🚫 Banned since {when}", when=_moment(t, file.banned_at)) if file.banned_at else None,
        t("Their data is being erased.") if file.is_being_erased else None,
        None if file.is_closed is None else reach[file.is_closed],
        None if file.is_known else _unknown(t, file),
    )
    live = file.live and lines(t("<b>Going on</b>"), *(_entry(t, match) for match in file.live))
    finished = file.finished and lines(
        t("<b>Finished</b>, in all: {total}", total=file.total),
        *(_entry(t, match) for match in file.finished),
    )
    return Screen(paragraphs(head, live or None, finished or None))


def banned(t: Locale, file: ChatFile, *, is_new: bool) -> Screen:
    if not is_new:
        return Screen(t("{who}: already banned.", who=_who(t, file)))
    effect = (
        t("Their matches and challenges end, and they leave their tournaments.")
        if file.id > 0
        else t(
            "I write there no more. Its challenges and tournaments end, and other matches go on in private."
        )
    )
    return Screen(
        lines(
            t("🚫 {who}: banned.", who=_who(t, file)),
            effect if file.is_known else _unknown(t, file),
            t("To undo: {command}", command=_code("/unban " + str(file.id))),
        )
    )


def unbanned(t: Locale, file: ChatFile, *, was_banned: bool) -> Screen:
    who = _who(t, file)
    return Screen(t("{who}: the ban is lifted.", who=who) if was_banned else t("{who}: not banned.", who=who))


def no_id(t: Locale, command: str) -> Screen:
    of_match = t("A match's id has 16 letters and digits.") if command == "admin" else None
    advice = t(
        "Put one id after the command: <code>/{command} 123456789</code> for a person, "
        "<code>/{command} -1001234567890</code> for a group. A @username works if I know it.",
        command=command,
    )
    return Screen(lines(advice, of_match))


def no_username(t: Locale, username: str) -> Screen:
    return Screen(
        t(
            "I don't know {username}. I keep the usernames of those who use the private chat, for 30 days.",
            username=_handle(username),
        )
    )


def no_match(t: Locale, match_id: str) -> Screen:
    return Screen(
        t(
            "There is no match {id}. A dead challenge is deleted, and so is a match whose players are all "
            "forgotten.",
            id=_code(match_id),
        )
    )


def _last_backup(t: Locale, backups: BackupState | None) -> str:
    if backups is None or backups.made is None:
        return t("💾 No good backup is on record.")
    return t("💾 Last good backup: {when}", when=_moment(t, backups.made))


def _backup_trouble(t: Locale, backups: BackupState) -> str | None:
    if failure := backups.failure:
        cause = _code(escape(failure.cause, quote=False))
        return lines(t("⚠️ The backup failed: {when}", when=_moment(t, failure.at)), cause)
    if backups.is_overdue:
        return t(
            "⚠️ The daily backup is overdue: it didn't run, was cut short, or couldn't reach Redis. "
            "See its schedule and its log on the server."
        )
    return None


def _who(t: Locale, file: ChatFile) -> str:
    kind = t("Player") if file.id > 0 else t("Group")
    parts = kind, text.html(file.name), file.username and _handle(file.username), _code(file.id)
    return " ".join(filter(None, parts))


def _unknown(t: Locale, file: ChatFile) -> str:
    if file.id > 0:
        return t("I know of no such player. A group's id starts with a minus.")
    return t("I know of no match in this group. A supergroup's id starts with -100.")


def _place(t: Locale, match: MatchView) -> str:
    contest = match.origin.contest
    if contest and contest.kind == "daily":
        return t("The daily deal")
    if isinstance(match.venue, Group):
        group = f"{text.html(match.venue.title)} {_code(match.venue.club)}"
        return (
            t("A tournament in {group}", group=group) if contest else t("In the group {group}", group=group)
        )
    return t("By an inline message") if isinstance(match.venue, Inline) else t("In private")


def _player(t: Locale, match: MatchView, name: str, player: Player, reach: Reach | None) -> str:
    if reach is None:
        return f"{name} · {phrases.level(t, player.level)}" if player.level else name
    notes = (
        t("the chat is closed to the bot") if reach.is_closed else None,
        t("has had no cards") if not (reach.has_cards or match.offer) else None,
        t("banned") if reach.is_banned else None,
    )
    return dotted(f"{name} {_code(player.id)}", *notes)


def _state(t: Locale, file: MatchFile, shown: list[str]) -> str:
    match, waited = file.match, duration(t, file.waited)
    if match.is_open:
        return t("It is open. Waiting: {time}", time=waited)
    if match.offer:
        endings = {Ending.DECLINED: t("It was declined."), Ending.EXPIRED: t("It has expired.")}
        return endings.get(match.ending or Ending.CANCELLED) or t("It was cancelled.")
    score = lines(
        phrases.score(shown, match.sheet.scores),
        t("Rounds played: {rounds}, moves: {moves}", rounds=len(match.sheet.lines), moves=match.number),
    )
    if match.ending:
        return lines(score, rich.verdict(t, match, shown))
    turn = t("To move: {name}. Waiting: {time}", name=shown[match.turn], time=waited)
    return lines(score, turn, t("The turn's time is up.") if match.alarm is Alarm.OVERDUE else None)


def _entry(t: Locale, match: MatchView) -> str:
    what = (
        t("a challenge") if match.offer else phrases.score(names.shown(t, match.players), match.sheet.scores)
    )
    when = date(t, match.ended_at) if match.ending else None
    return dotted(_code(match.id), what, when)


def _moment(t: Locale, moment: float) -> str:
    return f"{date(t, moment)} {datetime.fromtimestamp(moment, t.zone):%H:%M %Z}"


def _handle(username: str) -> str:
    return text.html(f"@{username}")


def _code(value: object) -> str:
    """Show a value so that a tap copies it."""
    return f"<code>{value}</code>"
