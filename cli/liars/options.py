"""The house rules, as options."""

import click

anyone_calls_option = click.option(
    "--anyone-calls", is_flag=True, help="Anyone may call, not only the next player."
)
rank_suits_option = click.option(
    "--rank-suits",
    is_flag=True,
    help="Suits rank clubs, diamonds, hearts, spades (the highest), so a flush can raise a flush.",
)
quick_option = click.option(
    "--quick", is_flag=True, help="End the game when the first player is out. The fewest cards win."
)
