"""A quiz: the limits that Telegram sets on one, and its votes."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.local_telegram.accounts import Account
from bot.local_telegram.text import Text, utf16_length
from bot.local_telegram.wire import Json, Params, bad_request, present

MAX_QUESTION = 300
MAX_OPTIONS = 12
MAX_OPTION = 100
MAX_EXPLANATION = 200
MAX_LINE_FEEDS = 2

# Telegram has these too. To ignore one would pass a call as if it had been tried.
_UNKNOWN_HERE = (
    *("allows_multiple_answers", "allows_revoting", "shuffle_options", "allow_adding_options"),
    *("hide_results_until_closes", "members_only", "country_codes", "open_period", "close_date", "is_closed"),
    *("description", "media", "explanation_media", "question_parse_mode", "question_entities"),
)


class Vote(NamedTuple):
    """What a voter learns."""

    is_right: bool
    explanation: str


@dataclass(eq=False, slots=True)
class Poll:
    id: str
    question: str
    options: list[str]
    correct: list[int]
    explanation: Text
    is_anonymous: bool
    votes: dict[Account, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return "\n".join([f"(quiz) {self.question}", *(f"( ) {option}" for option in self.options)])

    @property
    def counts(self) -> list[int]:
        chosen = list(self.votes.values())
        return [chosen.count(place) for place in range(len(self.options))]

    def take(self, voter: Account, place: int) -> Vote:
        if voter in self.votes:
            raise ValueError(f"{voter.name} has answered this quiz, and an answer is final")
        if place not in range(len(self.options)):
            raise ValueError(f"The quiz has no option {place}: its options are {self.options}")
        self.votes[voter] = place
        return Vote(place in self.correct, self.explanation.plain)

    def updates(self, voter: Account) -> list[Json]:
        """What the bot hears of a vote: the new counts, and unless it is anonymous, who chose what."""
        place = self.votes[voter]
        answer = {"poll_id": self.id, "user": voter.wire()}
        choice = {"option_ids": [place], "option_persistent_ids": [str(place)]}
        return [{"poll": self.wire()}, *([] if self.is_anonymous else [{"poll_answer": answer | choice}])]

    def wire(self) -> Json:
        return present(
            id=self.id,
            question=self.question,
            options=[
                {"persistent_id": str(place), "text": text, "voter_count": count}
                for place, (text, count) in enumerate(zip(self.options, self.counts, strict=True))
            ],
            total_voter_count=len(self.votes),
            is_closed=False,
            is_anonymous=self.is_anonymous,
            type="quiz",
            allows_multiple_answers=False,
            allows_revoting=False,
            members_only=False,
            correct_option_ids=self.correct,
            explanation=self.explanation.plain or None,
            explanation_entities=self.explanation.entities or None,
        )


def parse_poll(poll_id: str, params: Params, explanation: Text) -> Poll:
    if params.text("type") != "quiz":
        raise bad_request("this local server knows quizzes only")
    for name in _UNKNOWN_HERE:
        if params.text(name).lower() not in ("", "false"):
            raise bad_request(f"this local server knows no {name} in a poll")
    question = _within(params.text("question"), MAX_QUESTION, "poll question")
    options = _options(params)
    # Telegram publishes the explanation's limits, but not its words for a breach of them.
    if utf16_length(explanation.plain) > MAX_EXPLANATION:
        raise bad_request(f"quiz explanation length must not exceed {MAX_EXPLANATION}")
    if explanation.plain.count("\n") > MAX_LINE_FEEDS:
        raise bad_request(f"quiz explanation can't have more than {MAX_LINE_FEEDS} line feeds")
    is_anonymous = "is_anonymous" not in params or params.flag("is_anonymous")
    return Poll(poll_id, question, options, _correct(params, len(options)), explanation, is_anonymous)


def _within(text: str, longest: int, what: str) -> str:
    if not (text := text.strip()):
        raise bad_request(f"{what} must be non-empty")
    if utf16_length(text) > longest:
        raise bad_request(f"{what} length must not exceed {longest}")
    return text


def _options(params: Params) -> list[str]:
    options = params.array("options")
    if not options:
        raise bad_request("poll must have at least one answer option")
    if len(options) > MAX_OPTIONS:
        raise bad_request(f"poll can't have more than {MAX_OPTIONS} options")
    if not all(isinstance(option, dict) and option.keys() == {"text"} for option in options):
        raise bad_request("can't parse InputPollOption: this local server knows objects with a text only")
    return [_within(str(option["text"]), MAX_OPTION, "poll options") for option in options]


def _correct(params: Params, count: int) -> list[int]:
    if not (places := params.array("correct_option_ids")):
        raise bad_request("correct quiz option list must be non-empty")
    if not all(type(place) is int and 0 <= place < count for place in places):
        raise bad_request("wrong quiz correct_option_id")
    if any(earlier >= later for earlier, later in pairwise(places)):
        raise bad_request("correct quiz option list must be increasing")
    return places
