"""Which model to call, and how."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator


class ModelSpec(BaseModel):
    """A litellm name, any name with the `base_url` of an OpenAI-compatible server, or `local/…`.

    A setting left as None is not sent, so the provider's default applies.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    name: str = Field(min_length=1, max_length=500)
    base_url: str | None = Field(None, pattern=r"^https?://\S+$", max_length=2000)
    api_key_env: str | None = Field(None, description="The variable that holds the key.")
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, gt=0, le=1)
    max_tokens: int | None = Field(None, ge=1, le=10_000_000)
    seed: int | None = Field(None, ge=0, lt=2**63)
    input_price: float | None = Field(None, ge=0, description="Dollars per million tokens.")
    output_price: float | None = Field(None, ge=0, description="Dollars per million tokens.")
    context_tokens: int | None = Field(None, ge=512, description="The model's context window.")
    max_concurrency: int | None = Field(None, ge=1, le=10_000)
    retries: int = Field(5, ge=0, le=20)
    timeout_seconds: float = Field(300, gt=0, le=86_400)

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value
