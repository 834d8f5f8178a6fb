"""Who is let in at a table: codes cannot be tried in bulk, and an invitation always works."""

import hmac
from collections import OrderedDict

from ..pages.routes import code_in
from ..pages.visits import Fields, Visitor
from ..rooms.rooms import NoSuchTable, Rooms
from . import limits
from .limits import Rate, Refusal

PASS = "pass"
_REMEMBERED = 10_000


def _pass(key: str, code: str) -> str:
    # 48 bits are too many to try, and few enough to keep the QR code coarse.
    return hmac.new(key.encode(), f"table {code}".encode(), "sha256").hexdigest()[:12]


def invited(key: str, path: str) -> str:
    """A table's path, with a pass that lets its bearer in however many wrong codes were tried."""
    return f"{path}?{PASS}={_pass(key, code_in(path, Fields([])) or '')}"


class Door:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._device = Rate(*limits.WRONG_CODES_A_DEVICE)
        self._address, self._all = Rate(*limits.WRONG_CODES_AN_ADDRESS), Rate(*limits.WRONG_CODES)
        self._let_in: OrderedDict[tuple[str, str], None] = OrderedDict()

    def enter(self, visitor: Visitor, address: str, typed: str, shown: str) -> str:
        """The table's code. Past the limit a right code is refused too, or it would stand out."""
        try:
            plan = self._rooms.plan_of(typed)
        except NoSuchTable:
            plan = None
        code = plan.code if plan else typed
        is_known = (
            visitor.is_host
            or (visitor.device, code) in self._let_in
            or (plan and plan.seats_of(visitor.device))
            or hmac.compare_digest(shown.encode(), _pass(self._rooms.key, code).encode())
        )
        allowances = (self._device, visitor.device), (self._address, address), (self._all, "")
        if not is_known and any(rate.left(key) < 1 for rate, key in allowances):
            raise Refusal(
                429, "Too many wrong codes have been tried. Scan the QR code, or wait a minute."
            )
        if plan is None:
            # Those who were at a table that has closed are not guessing.
            for rate, key in () if is_known else allowances:
                rate.spend(key)
            raise Refusal(404, str(NoSuchTable()))
        self._let_in[visitor.device, code] = None
        self._let_in.move_to_end((visitor.device, code))
        if len(self._let_in) > _REMEMBERED:
            self._let_in.popitem(last=False)
        return code
