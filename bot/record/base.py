"""What all records have in common."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

Mode = Literal["review", "prd"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
