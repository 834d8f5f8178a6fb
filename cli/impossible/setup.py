"""Starting a refereed game, and the next one: the RuleMaster, the players and the mode."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulelang import GameError
from rulelang.games import kinds
from rulelang.games.names import does, find_player, parse_players, seated
from rulelang.games.store import Store
from rulelang.impossible import engine, score, telling
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.state import HAND, TOKENS
from rulelang.impossible.view import View
from rulelang.wording import counted, listed

from ..prompt import Prompt
from ..terminal import say
from . import secret
from .secret import Options as Options


def first_game(prompt: Prompt, options: Options) -> engine.Table:
    if options.by_hand and (options.blind or options.seed is not None):
        raise GameError("--by-hand is for a person's own secret, so not for --blind or --seed.")
    draws = (options.difficulty and not options.by_hand) or options.seed is not None
    if options.rule is not None and draws:
        raise GameError("--rule gives the secret, so it cannot go with --difficulty or --seed.")
    if (options.rule is not None or options.by_hand) and options.wish != Wish():
        raise GameError("--style, --with and --without are for a secret that is drawn.")
    # Before anyone is asked anything, in case the file is one that cannot be saved to.
    Store().require_sound()
    if options.players is not None:
        return _start(prompt, options, parse_players(options.players))
    if prompt.interactive and not (options.blind or options.by_hand or options.rule):
        options = replace(options, blind=_is_blind(prompt, default=True))
    who = "Who is playing" + ("?" if options.blind else ", apart from the RuleMaster?")
    players = prompt.ask(f"{who} Give their names, or a number.", parse_players, default="4")
    if not options.cooperative:
        options = replace(options, cooperative=_is_cooperative(prompt, default=False))
    return _start(prompt, options, players)


def _is_blind(prompt: Prompt, *, default: bool) -> bool:
    choices = ("computer", "person")
    question = "Who is the RuleMaster? With the computer, everyone plays."
    return prompt.choose(question, choices, default=choices[not default]) == choices[0]


def _is_cooperative(prompt: Prompt, *, default: bool) -> bool:
    return prompt.confirm("Play cooperatively, with every answer heard by all?", default=default)


def next_game(prompt: Prompt, last: View, wish: Wish) -> engine.Table | None:
    """Names the next RuleMaster, gives the night's score, and offers another game."""
    was, wins, rulemaster = last.settings, score.wins(last), score.next_rulemaster(last)
    if not was.blind:
        stays = f"{does(rulemaster or 'The RuleMaster', 'stays')} on."
        say(
            f"{does(rulemaster, 'is')} the next RuleMaster."
            if last.winner and rulemaster
            else stays
        )
    if wins:
        say(f"Wins tonight: {', '.join(f'{name} {count}' for name, count in wins.items())}")
    if not prompt.interactive:
        return None
    try:
        question = "Play another game? To play it another way, say change."
        answer = prompt.choose(question, ("yes", "change", "no"), default="yes")
        if answer == "no":
            return None
        options = Options(
            blind=was.blind, cooperative=was.cooperative, helpful=was.helpful, wish=wish
        )
        if answer == "change":
            options = _changed(prompt, options)
        if options.blind:
            rulemaster = None
        elif was.blind and rulemaster is None:
            rulemaster = prompt.ask("Which player?", lambda name: find_player(name, last.players))
        players = _next_players(prompt, last, rulemaster, options.blind)
        return _start(prompt, options, players, rulemaster, wins)
    except (KeyboardInterrupt, EOFError):
        return None


def _changed(prompt: Prompt, was: Options) -> Options:
    blind = _is_blind(prompt, default=was.blind)
    cooperative = _is_cooperative(prompt, default=was.cooperative)
    usual = bool(was.helpful) if cooperative == was.cooperative else cooperative
    helpful = prompt.confirm("Tell a wrong guess how much it has right?", default=usual)
    return replace(was, blind=blind, cooperative=cooperative, helpful=helpful)


def _next_players(
    prompt: Prompt, last: View, rulemaster: str | None, blind: bool
) -> tuple[str, ...]:
    players = score.next_players(last, rulemaster)

    def with_one_more(name: str) -> tuple[str, ...]:
        return seated([*players, name] if name else players)

    is_unnamed = not last.settings.blind and last.settings.rulemaster is None
    if is_unnamed and (blind or rulemaster):
        question = "The last RuleMaster takes a seat. Their name, or Enter if they sit out:"
        return prompt.ask(question, with_one_more)
    try:
        return seated(players)
    except GameError as error:
        return prompt.ask(f"{error} Who is playing?", parse_players)


def _start(
    prompt: Prompt,
    options: Options,
    players: Sequence[str],
    rulemaster: str | None = None,
    wins: Mapping[str, int] | None = None,
) -> engine.Table:
    setup = engine.Setup(
        players=players,
        secret=secret.choose(prompt, options, len(players)),
        blind=options.blind,
        real_deck=True,
        cooperative=options.cooperative,
        helpful=options.helpful,
        rulemaster=rulemaster,
        earlier_wins=wins or {},
    )
    table = engine.start(setup, Store(), kinds.REFEREE)
    view = table.view()
    say(f"\nGame {table.id}: {listed(view.players)}", "bold")
    say("Tell the table:")
    announce(view)
    spare = view.deck % len(players)
    say(
        f"Deal {HAND} cards and {TOKENS} tokens to each player, and fill the hands up after each "
        f"round. There are {view.rounds_left} rounds"
        + (f", with {counted(spare, 'card')} never dealt." if spare else ".")
    )
    like = "best first, like kh > 10s = 10c" if view.settings.by_hand else "like kh 10s"
    say(f"\nType each round's {len(players)} cards, {like}. `help` lists the commands.")
    return table


def announce(view: View) -> None:
    say("\n".join(telling.announcement(view.settings)), indent=2)
