"""Base classes and field types of what users send and get back."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

MAX_ID = 2**31 - 1


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


Storable = AfterValidator(_storable)
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), Storable
]
Note = Annotated[str, Field(max_length=20_000), Storable]
LongText = Annotated[str, Field(max_length=1_000_000), Storable]


# A command uses few of the models that it imports, so each is built when it is first used.
class Lazy(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Input(Lazy):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class View(Lazy):
    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )
