"""How long the referee keeps a table waiting: `python -m tests.benchmarks.referee`."""

import contextlib
import io
import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import rulelang
from rulelang.cli.impossible.referee import Referee
from rulelang.cli.prompt import Prompt
from rulelang.games.store import Store, _checksum, _insert, _row
from tests.benchmarks.timing import IMPORT, RULES, against_import, process, report
from tests.games import table_for

# All but the first look at the rest of the round, so no table can answer for them.
SECRETS = (
    "add 2 to red cards",
    "only paired cards can win",
    "the majority suit always wins. multiply hearts by 2. closest to the median wins",
    "if more red cards than black cards are played, second lowest wins. clubs cannot win",
)
QUESTIONS = (
    "does the suit matter?",
    "does it depend on the other cards?",
    "are spades special?",
    "are all four suits treated the same?",
    "can a club win?",
    "is there a card that can never win?",
    "is it closest to some number?",
    "is there a trump suit?",
    "do clubs always lose?",
    "does red beat black?",
    "is there always a winner?",
    "can a card be worth more than 40?",
    "are aces high?",
    "if a king is played, does the lowest card win?",
)


def waits(folder, secret, players):
    """Each line is timed as the prompt obeys it, saving included, and then taken back."""
    names = [f"P{seat}" for seat in range(players)]
    prompt, store = Prompt(), Store(folder)
    table = Referee(table_for(secret, names, blind=False, cooperative=True, store=store), prompt)
    lines = [("round", " ".join(map(str, rulelang.DECK[::5][:players])))]
    lines += [("question", f"ask P0 {question}") for question in QUESTIONS]
    lines += [("guess", f"guess P0 {guess}") for guess in SECRETS if guess != secret]
    # A correct guess in other words, which has to be tried on every round.
    lines.append(("guess", f"guess P0 {secret}. add 0 to clubs"))
    for kind, line in lines:
        with contextlib.redirect_stdout(io.StringIO()):
            began = time.perf_counter()
            prompt.obey(table, line)
            took = time.perf_counter() - began
            if table.view.turns and not table.view.over:
                prompt.obey(table, "undo")
        yield kind, took


def saved_games(folder, count=5_000):
    """`rules history` and `--resume` as whole processes, among many games of 13 rounds."""
    store = Store(folder)
    first = store.game(table_for(rounds=13, store=store).id)
    with store.file.writing() as database:
        for number in range(2, count + 1):
            head = replace(first.head, id=number)
            row = _row(head)
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", (*row, _checksum(*row)))
            for at, event in enumerate(first.events, 1):
                _insert(database, replace(head, actions=at), event)
    os.environ["RULES_HOME"] = str(folder)
    for command in (["history"], ["referee", "--resume"]):
        took = against_import([[RULES, *command]] * 5)
        report(f"`rules {' '.join(command)}` among {count:,} games", took)


def main():
    with tempfile.TemporaryDirectory() as folder:
        saved_games(Path(folder))
    baseline = statistics.median(process(IMPORT)[0] for _ in range(9))
    with tempfile.TemporaryDirectory() as folder:
        times = [t for n in (4, 5, 6) for s in SECRETS for t in waits(Path(folder), s, n)]
    for kind, limit in (("round", 0.1), ("question", 1), ("guess", 1)):
        slowest = max(took for own, took in times if own == kind)
        figure = f"{slowest / baseline:.2f}× the import ({slowest * 1000:.0f} ms)"
        report(f"slowest {kind}, 4 to 6 players", figure, f"{limit} s", slowest <= limit)


if __name__ == "__main__":
    main()
