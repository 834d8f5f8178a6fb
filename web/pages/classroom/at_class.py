"""A visitor to a class."""

from dataclasses import dataclass

from rulelang.classroom.groups import Classroom

from ...rooms.classes import ClassRoom
from ..visits import Site, Visitor


@dataclass(frozen=True)
class AtClass:
    site: Site
    room: ClassRoom
    visitor: Visitor
    tap: str = ""

    @property
    def classroom(self) -> Classroom:
        return self.room.classroom

    @property
    def code(self) -> str:
        return self.room.plan.code

    @property
    def link(self) -> str:
        return f"{self.site.prefix}/t/{self.code}"

    @property
    def stage(self) -> str:
        """Every tap of the teacher's says which it was made at."""
        return f"class-{self.classroom.stage}."
