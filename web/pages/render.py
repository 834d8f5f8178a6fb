"""The templates, and the few pictures that are drawn often enough to keep."""

import zlib
from collections.abc import Callable, Iterable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rulelang import DECK, Card, GameError, Ranker, RuleSet, parse_cards
from rulelang.cards import RANK_LETTERS, RANK_NAMES, SUIT_SYMBOLS, SUITS, colour_of
from rulelang.catalogue.choices import STYLES, TOPICS
from rulelang.checker.authors_examples import judged_examples
from rulelang.checker.effort_rating import effort_in_words
from rulelang.checker.telling import headline, how_often, is_hard
from rulelang.escaping import printable
from rulelang.games import score
from rulelang.games.names import verb_for, whose
from rulelang.games.ready_made import READY_MADE
from rulelang.impossible.hosting import has_last_call, is_helpful
from rulelang.impossible.telling import how_it_fits
from rulelang.impossible.theories import surprises
from rulelang.language.blanks import worded
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.ranking.why import why
from rulelang.wording import counted, listed, percent

from .bid_pictures import bid_picture, small_card
from .lenses import lenses, lit_by
from .lesson import example, lesson
from .moments import latest_moments, replayed
from .visits import Fields, Reply

STATIC = Path(__file__).parent.parent / "static"
STYLESHEETS = (
    "base.css",
    "cards.css",
    "layout.css",
    "liars.css",
    "lobby.css",
    "editor.css",
    "thinking.css",
    "puzzle.css",
    "score.css",
    "pad.css",
    "paper.css",
    "class.css",
    "moments.css",
    "screen.css",
)


def _as_text(value: object) -> object:
    """Users' text can neither reorder the line around it nor fail to encode."""
    return printable(value.replace("\t", " ")) if type(value) is str else value


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which it walks at every import: a tenth of a page's work."""
        return {**self.globals, **(d or {})}


_templates = _Templates(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    # A cache with no limit has no lock, for which the threads that draw pages would queue.
    cache_size=-1,
    finalize=_as_text,
)


def keep_templates_in(folder: Path) -> Environment:
    """Templates are compiled into this folder, and read from it if they are there."""
    folder.mkdir(parents=True, exist_ok=True)
    _templates.bytecode_cache = FileSystemBytecodeCache(str(folder))
    return _templates


def render(template: str, **context: Any) -> str:
    return _templates.get_template(f"{template}.html").render(context)


@lru_cache(maxsize=4096, typed=True)
def kept(macro: Callable[..., Markup], *arguments: object) -> Markup:
    """For a piece that every phone at a table is sent, move after move."""
    return macro(*arguments)


def sheet(template: str, **context: Any) -> Reply:
    return Reply(sheet=render(template, **context))


def confirm(fields: Fields, question: str, yes: str, *, is_final: bool = True) -> Reply | None:
    """A sheet that asks, unless this is its answer. If the question has changed, it asks again."""
    mark = str(zlib.crc32(question.encode(errors="replace")))
    if fields["sure"] and fields["asked"] in ("", mark):
        return None
    kept = {key: fields[key] for key in ("name", "at", "say", "turn", "answer") if fields[key]}
    kept |= {"sure": "1", "asked": mark} | ({"final": ""} if is_final else {})
    return sheet("confirm", question=question, yes=yes, do=fields["do"], kept=kept)


def why_sheet(revealed: RuleSet | None, fields: Fields) -> Reply:
    """The reasons for a stack that was tapped. They give the secret away."""
    if revealed is None:
        raise GameError("The reasons are shown once the secret is.")
    if not (cards := parse_cards(fields["cards"])):
        raise GameError("Tap a stack to see its reasons.")
    return sheet("why", secret=revealed, cards=cards)


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[card.rank]} of {card.suit}"


def card_label(card: Card) -> str:
    """A control's name holds what is printed on it, so that it can be tapped by voice."""
    letter = RANK_LETTERS[card.rank]
    return f"{letter} of {card.suit}" if letter.isdigit() else f"{card_name(card)} ({letter})"


def cards_text(cards: Iterable[Card]) -> str:
    # The selector keeps a phone from drawing a suit as an emoji.
    return " ".join(f"{RANK_LETTERS[c.rank]}{SUIT_SYMBOLS[c.suit]}\ufe0e" for c in cards)


def stack_text(stack: Stack) -> str:
    return " > ".join(" = ".join(cards_text([card]) for card in tier) for tier in stack)


def spoken(stack: Stack) -> str:
    return ", then ".join(" tied with ".join(map(card_name, tier)) for tier in stack)


@cache
def face(card: Card, classes: str = "") -> Markup:
    suit = f'<i class="{card.suit}"></i>'
    return Markup(
        f'<span class="card {colour_of(card.suit)}{classes}">{suit}'
        f"<b>{RANK_LETTERS[card.rank]}{suit}</b></span>"
    )


@lru_cache(maxsize=1024)
def stack_picture(stack: Stack) -> Markup:
    surprising = surprises(stack)

    def picture(card: Card) -> Markup:
        return face(card, f" {lit_by(card, is_surprise=card in surprising)}")

    tiers = (f'<span class="tier">{"".join(map(picture, tier))}</span>' for tier in stack)
    return Markup(
        f'<span class="stack" role="img" aria-label="{spoken(stack)}">{"".join(tiers)}</span>'
    )


@cache
def shape(suit: str) -> Markup:
    """What is inside the suit's picture, for a page that can load no other file."""
    picture = (STATIC / f"{suit}.svg").read_text(encoding="utf-8")
    return Markup(picture.partition("</title>")[2].partition("</svg>")[0])


@lru_cache(maxsize=128)
def qr_code(link: str) -> Markup:
    import segno

    drawn = segno.make_qr(link, error="l").svg_inline(omitsize=True, border=4, light="#fff")
    return Markup(f'<span class="qr" role="img" aria-label="QR code of the link">{drawn}</span>')


_templates.filters |= {
    "bid_picture": bid_picture,
    "small_card": small_card,
    "card_label": card_label,
    "card_name": card_name,
    "cards_of": cards_of,
    "cards_text": cards_text,
    "effort_in_words": effort_in_words,
    "colour_of": colour_of,
    "counted": counted,
    "verb_for": verb_for,
    "whose": whose,
    "worded": worded,
    "face": face,
    "listed": lambda items, last="and": listed(list(items), last),
    "percent": percent,
    "has_last_call": has_last_call,
    "headline": headline,
    "how_it_fits": how_it_fits,
    "how_often": how_often,
    "is_hard": is_hard,
    "is_helpful": is_helpful,
    "places": score.places,
    "qr_code": qr_code,
    "shape": shape,
    "stack": stack_picture,
    "stacked": lambda cards, rules: stack_picture(Ranker(rules)(cards).tiers),
}
_templates.globals |= {"DECK": DECK, "SUITS": SUITS, "RANK_LETTERS": RANK_LETTERS}
_templates.globals |= {
    "judged_examples": judged_examples,
    "kept": kept,
    "latest_moments": latest_moments,
    "lenses": lenses,
    "lesson": lesson,
    "example": example,
    "READY_MADE": READY_MADE,
    "replayed": replayed,
    "spoken": spoken,
    "why": why,
    "STYLESHEETS": STYLESHEETS,
    "SCORE": score,
    "STYLES": STYLES,
    "TOPICS": TOPICS,
}
