"""What all records have in common."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

Mode = Literal["review", "prd"]


class Record(BaseModel):
    """An immutable value. A field's alias is the name that it has in stored files."""

    model_config = ConfigDict(frozen=True, defer_build=True, validate_by_name=True, serialize_by_alias=True)

    def but(self, **changes: object) -> Self:
        """Returns a copy with these fields changed.

        An unknown name or a wrong type is an error: here, and through `tests/mypy_records.py` in mypy.
        """
        copy = self.model_copy()
        for name, value in changes.items():
            self.__pydantic_validator__.validate_assignment(copy, name, value, strict=True)
        return copy
