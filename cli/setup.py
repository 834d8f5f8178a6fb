"""Starting a refereed game: the players, the mode and the secret."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulelang.checking.check import check
from rulelang.checking.generate import generate
from rulelang.errors import GameError, RuleError, RuleLangError, counted, listed, problems_of
from rulelang.games.names import new_name, parse_players, require_table
from rulelang.games.store import Event, SavedGame, Store
from rulelang.impossible.game import HAND, TOKENS, Game, replay, start_event
from rulelang.language.reading.parser import parse
from rulelang.language.ruleset import RuleSet

from . import terminal
from .check import reasons
from .files import read_text
from .prompt import ANY_OTHER, Prompt
from .render import numbered
from .sources import explained
from .terminal import say


@dataclass(frozen=True)
class Options:
    players: str | None = None
    rule: str | None = None
    difficulty: int | None = None
    seed: int | None = None
    cooperative: bool = False
    blind: bool = False
    allow_unguessable: bool = False


def first_game(prompt: Prompt, options: Options) -> SavedGame:
    if options.rule is not None and (options.difficulty or options.seed is not None):
        raise GameError("--rule gives the secret, so it cannot go with --difficulty or --seed.")
    # Before anyone is asked anything, in case the file is one that cannot be saved to.
    Store().games()
    cooperative = options.cooperative
    if options.players is None:
        who = "Who is playing" + ("?" if options.blind else ", apart from the RuleMaster?")
        players = prompt.ask(f"{who} Give their names, or a number.", parse_players, default="4")
        if not cooperative:
            cooperative = prompt.confirm("Play cooperatively, with every answer heard by all?")
    else:
        players = parse_players(options.players)
    secret = _secret(prompt, options, len(players))
    return _start(start_event(players, secret, cooperative=cooperative, blind=options.blind))


def next_game(prompt: Prompt, last: SavedGame, game: Game) -> SavedGame | None:
    """Names the next RuleMaster, gives the night's score, and offers another game."""
    start = last.events[0]
    score = Counter[str](start.get("score", {}))
    score.update((game.players if game.cooperative else [game.winner]) if game.winner else [])
    rulemaster = start.get("rulemaster")
    if not game.blind:
        say(
            f"{game.winner} is the next RuleMaster."
            if game.winner
            else f"{rulemaster or 'The RuleMaster'} stays on."
        )
    if score:
        say(f"Wins tonight: {', '.join(f'{name} {wins}' for name, wins in score.most_common())}")
    try:
        if not prompt.interactive or not prompt.confirm("Play another game?", default=True):
            return None
        players = list(game.players)
        if game.winner and not game.blind:
            players = _after_handover(prompt, players, game.winner, rulemaster)
            rulemaster = game.winner
        secret = _secret(prompt, Options(blind=game.blind), len(players))
    except (KeyboardInterrupt, EOFError):
        return None
    event = start_event(players, secret, cooperative=game.cooperative, blind=game.blind)
    return _start(event | {"rulemaster": rulemaster, "score": dict(score)})


def _after_handover(
    prompt: Prompt, players: list[str], winner: str, rulemaster: str | None
) -> list[str]:
    def seated(name: str) -> list[str]:
        others = [player for player in players if player != winner]
        others += [new_name(name, players)] if name else []
        require_table(len(others))
        return others

    if rulemaster and rulemaster not in players:
        return seated(rulemaster)
    return prompt.ask(
        f"The last RuleMaster takes {winner}'s seat. Their name, or Enter if they sit out:", seated
    )


def _start(event: Event) -> SavedGame:
    game = replay([event])
    saved = Store().start("referee", event)
    say(f"\nGame {saved.id}: {listed(game.players)}", "bold")
    say("Tell the table:")
    announce(game)
    spare = game.deck % len(game.hands)
    say(
        f"Deal {HAND} cards and {TOKENS} tokens to each player, and fill the hands up after each "
        f"round. There are {game.rounds_left} rounds"
        + (f", with {counted(spare, 'card')} never dealt." if spare else ".")
    )
    say(f"\nType each round's {len(game.hands)} cards, like kh 10s. `help` lists the commands.")
    return saved


def announce(game: Game) -> None:
    mode = (
        "Everyone hears each answer, and you win together."
        if game.cooperative
        else "Each answer is for the asker alone, and the first correct guess wins."
    )
    say(f"The secret has {counted(len(game.secret), 'rule')}.", indent=2)
    say(
        "Where it says nothing, the high card wins. "
        "A, J, Q, K are 1, 11, 12, 13, and jokers are out.",
        indent=2,
    )
    say(mode, indent=2)


def _secret(prompt: Prompt, options: Options, players: int) -> RuleSet:
    if options.rule is not None:
        return _vetted(prompt, _from_file(options.rule), options, players)
    if options.difficulty or options.seed is not None or not prompt.interactive:
        return generate(difficulty=options.difficulty or 2, seed=options.seed, players=players)
    if options.blind:
        return _drawn(prompt, options, players)
    while True:
        ways = ("generate", "type", "file")
        way = prompt.choose("Where does the secret come from?", ways, default="generate")
        if way == "generate":
            return _drawn(prompt, options, players)
        texts = _typed(prompt) if way == "type" else [prompt.ask("Which file?", _from_file)]
        for text in texts:
            if secret := _confirmed(prompt, text, options, players):
                return secret


def _typed(prompt: Prompt) -> Iterator[str]:
    """Try after try at the hidden prompt, where retyping the secret after a slip cannot show it."""
    question = "Type the secret, which will not show. Enter alone goes back."
    while (text := prompt.hidden(question)).strip():
        yield text


def _confirmed(prompt: Prompt, text: str, options: Options, players: int) -> RuleSet | None:
    try:
        secret = _vetted(prompt, text, options, players)
    except RuleLangError as error:
        terminal.complain(error)
        return None
    keys = {"n": "start again", ANY_OTHER: "that is my secret"}
    answer = prompt.private(f"The secret was read as:\n{numbered(secret)}", keys)
    return None if answer == "n" else secret


def _drawn(prompt: Prompt, options: Options, players: int) -> RuleSet:
    difficulty = int(prompt.choose("How many rules?", ("1", "2", "3"), default="1"))
    while True:
        secret = generate(difficulty=difficulty, players=players)
        keys = {"n": "draw again", ANY_OTHER: "accept it"}
        if options.blind or prompt.private(f"The secret:\n{numbered(secret)}", keys) != "n":
            return secret


def _from_file(path: str) -> str:
    if path == "-":
        raise GameError("Standard input is for the game's commands, so the secret needs a file.")
    # A file may be named after its secret, or be the secret itself typed by mistake.
    return read_text(os.path.expanduser(path), "The secret's file")


def _vetted(prompt: Prompt, text: str, options: Options, players: int) -> RuleSet:
    """Whatever quotes the secret is shown privately, or in a blind game not at all."""
    try:
        secret = parse(text)
    except RuleError as error:
        if not options.blind:
            prompt.private(explained(error))
        line = problems_of(error)[0].line
        cause = f"line {line} is at fault" if line else "it is empty, or too long"
        raise GameError(f"The secret could not be read: {cause}.") from None
    report = check(secret, players=players)
    if report.guessable:
        return secret
    repair = report.findings[0].repair
    why = ["This secret is not guessable.", *reasons(report)]
    why += [f"Try instead:\n{numbered(repair)}"] if repair else []
    if not options.blind and not (options.allow_unguessable and prompt.interactive):
        prompt.private("\n".join(why))
    if options.allow_unguessable or prompt.confirm("That secret is not guessable. Play it anyway?"):
        return secret
    raise GameError("The secret is not guessable. Choose another, or pass --allow-unguessable.")
