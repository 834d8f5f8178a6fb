"""The phones that are asking for a seat, at a table or in a class, and the host's answers."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping

from rulelang import GameError

from .plan import Plan, Request


class Door(ABC):
    plan: Plan
    _most_requests = 20

    @property
    def requests(self) -> Mapping[str, Request]:
        return self.plan.requests

    def ask_for(self, name: str, device: str) -> None:
        self._ask(self._seat_called(name), device)

    def answer(self, request: Request, *, allow: bool) -> None:
        device = next((own for own, asked in self.requests.items() if asked == request), None)
        if device is None:
            raise GameError("That phone is no longer asking.")
        if allow:
            self._allow(self.requests[device], device)
        else:
            self._keep_requests(self._others(device))

    def _ask(self, name: str, device: str, *, is_new: bool = False) -> None:
        taken = {request.number for request in self.requests.values()}
        number = secrets.choice([number for number in range(10, 100) if number not in taken])
        latest = list(self.requests.items())[1 - self._most_requests :]
        self._keep_requests(dict(latest) | {device: Request(name, number, is_new)})

    def _others(self, device: str) -> dict[str, Request]:
        return {own: asked for own, asked in self.requests.items() if own != device}

    @abstractmethod
    def _seat_called(self, name: str) -> str:
        """Raises GameError if no person has it."""

    @abstractmethod
    def _allow(self, request: Request, device: str) -> None: ...

    @abstractmethod
    def _keep_requests(self, requests: Mapping[str, Request]) -> None: ...
