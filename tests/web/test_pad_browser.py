"""A RuleMaster referees a real deck on the smallest phone, and every tap is counted."""

import re

import rulelang
from rulelang.cards import RANK_NAMES

SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
COUNT_TAPS = """
  addEventListener("pointerdown", () => { sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1 });
  navigator.wakeLock.request = async () => {
    window.isAwake = true;
    return { release() { window.isAwake = false } };
  };
"""
CUT_OFF = """[...document.querySelectorAll(".tick, .laid .card, .dock button")].filter((part) => {
  const box = part.getBoundingClientRect();
  return box.bottom > innerHeight || box.right > innerWidth || box.height < 38;
}).length + (document.documentElement.scrollHeight > innerHeight)"""


def test_six_rounds_and_two_guesses_take_at_most_36_taps(server, device):
    phone = device("about:blank", SMALL)
    page = phone.page
    page.add_init_script(COUNT_TAPS)
    page.goto(server.own)

    def taps():
        return page.evaluate("+sessionStorage.taps")

    def tick(card):
        page.get_by_label(f"{RANK_NAMES[card.rank]} of {card.suit}", exact=True).tap()

    def check(guess):
        phone.tap("Check a guess")
        page.locator("#sheet textarea").tap()
        phone.type(guess).tap(re.compile("Check this"))

    phone.tap("Referee a real deck")
    page.get_by_text("Your secret").tap()
    secret = page.locator(".covered .rules").first.inner_text().strip()
    phone.tap("Start")
    for number in range(1, 7):
        cards = rulelang.DECK[number::11][:4]
        for card in cards:
            tick(card)
        phone.sees(f"Round {number} of 13")
        laid = page.locator(".laid [role=img]").evaluate_all("all => all.map(c => c.ariaLabel)")
        stacked = [card for tier in rulelang.compile(secret)(cards).tiers for card in tier]
        assert laid == [f"{RANK_NAMES[card.rank]} of {card.suit}" for card in stacked]
        if number == 1:
            assert taps() <= 3 + 4
        if number == 3:
            check("add 9 to the 2 of clubs")
            phone.sees("Incorrect").tap("Back to the cards")
    assert (page.evaluate(CUT_OFF), phone.faults()) == (0, [])
    assert secret not in phone.text
    assert page.evaluate("isAwake")
    check(secret)
    phone.sees("They got it")
    assert taps() <= 36
    assert not page.evaluate("isAwake")

    phone.tap("Next game").sees("Everyone plays a card")
    for card in (*rulelang.DECK[:3], rulelang.DECK[2], *rulelang.DECK[3:5]):
        tick(card)
    phone.sees("Round 1 of 13")
    assert page.locator("#card-3C input").count() == 1

    # The next round's first tap comes before this one's stack has.
    page.route("**/pad", lambda route: (tick(rulelang.DECK[30]), route.continue_()), times=1)
    for card in rulelang.DECK[13:17]:
        tick(card)
    phone.sees("Round 2 of 13")
    assert page.locator(".open-deck :checked").get_attribute("value") == str(rulelang.DECK[30])
    page.reload()
    assert page.locator(".open-deck :checked").get_attribute("value") == str(rulelang.DECK[30])

    page.get_by_role("button", name="Secret").hover()
    page.mouse.down()
    page.locator(".peek").wait_for()
    page.mouse.up()
    page.locator(".peek").wait_for(state="hidden")
    assert page.locator("#sheet[open], [aria-busy]").count() == 0
