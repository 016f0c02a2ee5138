"""Keeps the import paths, names and arguments of the first release working. Nothing in the bot uses them.

`MOVES` is the whole table. The rest is the import hook that applies it, and adapters for the few calls whose
arguments changed shape.
"""

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from html import unescape
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any


class Move:
    """The modules that now hold a released module's names, and its renamed words as `old="new"`.

    A word is the name of a class, function, attribute or argument. `_adapted` marks one with an adapter here.
    """

    def __init__(self, *homes: str, **words: str) -> None:
        self.homes, self.words = homes, words


def _each(old: str, new: str, modules: str, **words: str) -> dict[str, Move]:
    return {f"{old}.{name}": Move(f"{new}.{name}", **words) for name in modules.split()}


_IN, _OUT, _UI = "bot.telegram.inbound", "bot.telegram.outbound", "bot.telegram.ui"
_LOCAL = "bot.local_telegram"
_PARTS = {"post": "sender", "outbox": "replies", "voices": "locales"}
_IDS = {"match_id": "subject_id", "match_ids": "subject_ids"}
_VIEWS = {"record": "match", "records": "matches"}

MOVES: dict[str, Move] = {
    "benchmarks.fitting": Move("training"),
    **_each("benchmarks.fitting", "training", "__main__ learning simulator weights"),
    "bot.app": Move("bot.app", outbox="replies"),
    "bot.demo": Move("bot.demo", _LOCAL),
    **_each(
        "bot.demo",
        _LOCAL,
        "changes faults groups keyboards markup messages methods people photos posting profile queries "
        "recent server text updates webhook wire",
    ),
    "bot.demo.chats": Move(f"{_LOCAL}.chats", f"{_LOCAL}.people"),
    "bot.demo.world": Move(f"{_LOCAL}.world", f"{_LOCAL}.hub", f"{_LOCAL}.monitor"),
    **_each("bot.service", "bot.match", "alarms offers refusals turns"),
    "bot.service.coaching": Move("bot.service.coaching", record="match"),
    **_each("bot.store", "bot.database", "binary clients connection download embedded"),
    "bot.store.notation": Move("bot.match.notation"),
    "bot.store.notes": Move("bot.store.deliveries", Note="DeliveryState", NOTES="DELIVERY_STATES"),
    "bot.store.queue": Move("bot.store.queue", Lane="JobKind", lane="kind", note="state", note_of="state_of"),
    "bot.store.record": Move("bot.match.record", "bot.match.outline", "bot.match.players", "bot.match.terms"),
    "bot.store.records": Move("bot.store.matches", **_IDS),
    # A program gets its `Records` from a store, perhaps without importing their module.
    "bot.store.store": Move("bot.store.store", "bot.store.matches", **_IDS),
    "bot.telegram.delivery": Move(f"{_OUT}.delivery", **_PARTS),
    "bot.telegram.handlers": Move(f"{_IN}.handlers", reception="middleware"),
    **_each(
        "bot.telegram.handlers",
        f"{_IN}.handlers",
        "chats coach guide inline routes settings",
        visit="context",
        record="match",
    ),
    "bot.telegram.handlers.challenges": Move(
        f"{_IN}.handlers.challenges", f"{_IN}.handlers.play_command", visit="context", record="match"
    ),
    "bot.telegram.handlers.play": Move(f"{_IN}.handlers.play", visit="context", own_matches="_adapted"),
    "bot.telegram.handlers.records": Move(f"{_IN}.handlers.results", visit="context"),
    **_each("bot.telegram", _IN, "intake polling signer webhook"),
    "bot.telegram.menus": Move(f"{_OUT}.menus", **_PARTS),
    "bot.telegram.names": Move(f"{_UI}.names", "bot.match.names"),
    "bot.telegram.outbox": Move(f"{_OUT}.replies", Outbox="Replies"),
    **_each("bot.telegram", _UI, "play_words presses screen"),
    "bot.telegram.post": Move(f"{_OUT}.sender", Post="Sender"),
    "bot.telegram.reception": Move(f"{_IN}.middleware", Reception="Middleware", **_PARTS),
    "bot.telegram.screens": Move(_UI),
    **_each(
        "bot.telegram.screens",
        _UI,
        "guide lessons questions refusals review scores settings standings terms_menu tutorial",
        **_VIEWS,
    ),
    "bot.telegram.screens.advice": Move("bot.words.advice"),
    "bot.telegram.screens.phrases": Move(f"{_UI}.rich", "bot.words.phrases", **_VIEWS),
    "bot.telegram.screens.terms": Move("bot.words.terms", f"{_UI}.rich", **_VIEWS),
    "bot.telegram.screens.boards": Move(
        f"{_UI}.boards", announcements="_adapted", private_board="_adapted", **_VIEWS
    ),
    "bot.telegram.screens.challenge": Move(f"{_UI}.challenge", f"{_UI}.opening", **_VIEWS),
    "bot.telegram.screens.reveal": Move(f"{_UI}.reveal", "bot.words.results", reveal="_adapted", **_VIEWS),
    "bot.telegram.screens.table": Move(
        f"{_UI}.table", f"{_UI}.table_buttons", Table="_adapted", table="_adapted"
    ),
    "bot.telegram.visit": Move(f"{_IN}.context", Visit="Context", own_voice="own_locale", **_PARTS),
    "bot.telegram.voice": Move("bot.words.locale", Voice="Locale", Voices="Locales"),
}


def install() -> None:
    sys.meta_path.insert(0, _Forwarding())


class _Forwarding(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in MOVES:
            return None
        if name not in MOVES[name].homes:
            return ModuleSpec(name, self, is_package=any(other.startswith(f"{name}.") for other in MOVES))
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return None
        run = spec.loader.exec_module

        def run_and_fill(module: ModuleType) -> None:
            run(module)
            _fill(module)

        spec.loader.exec_module = run_and_fill  # type: ignore[method-assign]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _fill(module)

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        run = f"__import__('runpy').run_module({MOVES[name].homes[0]!r}, run_name='__main__', alter_sys=True)"
        return compile(run, name, "exec")


class _OldModule(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """A program that tunes a constant, or patches a function, reaches the real one."""
        move = MOVES[self.__name__]
        if name in vars(self) and not name.startswith("__") and not inspect.ismodule(value):
            for home in map(import_module, move.homes):
                if (new := move.words.get(name, name)) in vars(home):
                    setattr(home, new, value)
        super().__setattr__(name, value)


def _fill(module: ModuleType) -> None:
    """Give a released module its names. One that is still where it was gets those that it has lost."""
    old, names = module.__name__, vars(module)
    move = MOVES[old]
    for home in map(import_module, reversed(move.homes)):
        for name, value in list(vars(home).items()):
            if not (name.startswith("__") or f"{old}.{name}" in MOVES):
                is_own = getattr(value, "__module__", None) in move.homes
                names[name] = _taking_old_words(value, old) if is_own else value
    for word, new in move.words.items():
        if new == "_adapted":
            names[word] = globals()[word]
        elif new in names:
            names[word] = names[new]
            if inspect.isclass(names[new]):
                _serve_subclasses(names[new], move)
    if old in ("bot.telegram.handlers", "bot.telegram.reception"):
        _give_handlers_a_visit()


def _taking_old_words(value: Any, old: str) -> Any:
    """A function gets a wrapper. A class is changed in place, so that `isinstance` goes on working."""
    if inspect.isfunction(value):
        return _with_old_arguments(value, old)
    if inspect.isclass(value):
        for name, method in inspect.getmembers(value, inspect.isfunction):
            if (wrapper := _with_old_arguments(method, old)) is not method:
                setattr(value, name, staticmethod(wrapper) if name == "__new__" else wrapper)
        for word, new in MOVES[old].words.items():
            if hasattr(value, new) or new in getattr(value, "__dataclass_fields__", ()):
                target = getattr(value, new, None)
                is_code = inspect.isfunction(target) or isinstance(target, property)
                setattr(value, word, target if is_code else _alias(new))
        if replace := vars(value).get("_replace"):
            words = MOVES[old].words
            value._replace = lambda self, **new: replace(self, **_renamed(new, words))  # type: ignore[attr-defined]
    return value


def _renamed(arguments: dict[str, Any], words: dict[str, str]) -> dict[str, Any]:
    """The old word wins, since `dataclasses.replace` adds each field's present value under the new one."""
    kept = {name: value for name, value in arguments.items() if name not in words}
    return kept | {words[name]: value for name, value in arguments.items() if name in words}


def _serve_subclasses(base: type, move: Move) -> None:
    """An override is called though it has the old name, and is spared the arguments that it never knew."""

    def adapt(subclass: type) -> None:
        for word, member in list(vars(subclass).items()):
            name = move.words.get(word, word)
            if not name.startswith("_") and hasattr(base, name):
                setattr(
                    subclass, name, _with_known_arguments(member) if inspect.isfunction(member) else member
                )

    if not issubclass(base, Enum):
        base.__init_subclass__ = classmethod(adapt)  # type: ignore[assignment]


def _with_known_arguments(method: Callable[..., Any]) -> Callable[..., Any]:
    if inspect.getfullargspec(method).varkw:
        return method
    known = inspect.signature(method).parameters

    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        return method(*args, **{name: value for name, value in kwargs.items() if name in known})

    return call


def _alias(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


@functools.cache
def _with_old_arguments(function: Callable[..., Any], old: str) -> Callable[..., Any]:
    signature = inspect.signature(function)
    renamed = {word: new for word, new in MOVES[old].words.items() if new in signature.parameters}
    if not renamed:
        return function
    took_records = bool(renamed.keys() & _VIEWS.keys())

    def call(*args: Any, **kwargs: Any) -> Any:
        named = kwargs and _renamed(kwargs, renamed)
        if took_records:
            return function(*map(_as_view, args), **{name: _as_view(value) for name, value in named.items()})
        return function(*args, **named)

    async def await_call(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper = functools.wraps(function)(await_call if inspect.iscoroutinefunction(function) else call)
    was = {new: word for word, new in renamed.items()}
    parameters = [one.replace(name=was.get(one.name, one.name)) for one in signature.parameters.values()]
    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    return wrapper


def _as_view(value: Any) -> Any:
    """Screens took records, and now take views."""
    if isinstance(value, list | tuple) and any(isinstance(one, _module("record").Record) for one in value):
        return [_as_view(one) for one in value]
    return _view(value) if isinstance(value, _module("record").Record) else value


def _module(name: str) -> ModuleType:
    return import_module(f"bot.match.{name}")


def _view(record: Any, seat: int | None = None, after_round: int | None = None) -> Any:
    return _module("view").view(record, seat, after_round)


# The adapters.


@functools.cache
def _give_handlers_a_visit() -> None:
    """Handlers' parameters are filled by name, and what is now `context` was `visit`."""
    import_module("bot.telegram.visit")
    middleware = import_module(f"{_IN}.middleware").Middleware
    real = middleware.__call__

    async def call(self: Any, handler: Any, event: Any, data: dict[str, Any]) -> None:
        await real(self, lambda event, data: handler(event, data | {"visit": data["context"]}), event, data)

    middleware.__call__ = call


@dataclass(frozen=True, slots=True)
class Table:
    match: str
    number: int
    view: Any
    sheet: Any
    names: Sequence[str]
    prefs: Any
    clock: int | None
    alarm: Any
    slip: Any
    hints: bool


def table(t: Any, at: Table) -> Any:
    match = _module("view").MatchView(
        id=at.match,
        terms=_module("terms").Terms(at.sheet.rules, at.clock),
        players=tuple(_module("players").Player(name=unescape(name), prefs=at.prefs) for name in at.names),
        alarm=at.alarm,
        seat=at.view.seat,
        sheet=at.sheet,
        number=at.number,
        turn=at.view.turn,
        round=at.view,
        slip=at.slip,
        hints=at.hints,
    )
    return import_module(f"{_UI}.table").table(t, match)


def reveal(t: Any, record: Any, index: int, *, private: bool) -> Any:
    return import_module(f"{_UI}.reveal").reveal(t, _view(record, None, index), private=private)


def announcements(t: Any, record: Any, *, private: bool) -> Any:
    after_round = functools.partial(_view, record, None)
    return import_module(f"{_UI}.boards").announcements(t, _view(record), after_round, private=private)


def private_board(t: Any, record: Any, seat: int) -> Any:
    return import_module(f"{_UI}.boards").private_board(t, _view(record, seat))


async def own_matches(visit: Any, matches: Any) -> list[Any]:
    views = await import_module(f"{_IN}.handlers.play").own_matches(visit, matches)
    return [await matches.get(match.id) for match in views]
