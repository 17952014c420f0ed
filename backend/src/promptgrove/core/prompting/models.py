"""Which model to call, and how."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, field_validator, model_validator

from promptgrove.core.prompting.model_secrets import (
    STAND_IN,
    VARIABLE,
    Place,
    is_secret,
    map_texts,
    secret_id,
    stand_in_for,
    variable_digests,
    without_secrets,
)

SAMPLING = ("temperature", "top_p", "max_tokens", "seed", "reasoning_effort", "stop")
MOST_PARAMS_BYTES = 100_000
MOST_HEADERS = 50
# These give a task's replies their form. Other params may choose who sees the data, so they stay.
_SHAPING_PARAM = re.compile(
    r"top_k|min_p|.*_penalty|logit_bias|max_.*tokens|num_predict|n_predict|thinking|reasoning"
    r"|verbosity|.*format|grammar|json_schema|guided_.*|structured_outputs|.*tool.*|prediction"
)
_HEADER_NAME = re.compile(r"(?!(host|content-length|transfer-encoding)$)[\w.-]{1,200}", re.A | re.I)

# Left out while unset, so that a model without them is written, and known, as it always was.
_IfSet = Field(exclude_if=lambda value: not value and value != 0)
_WORD = r"^[A-Za-z0-9][A-Za-z0-9._:-]{0,99}$"


def clean_base_url(url: str) -> str:
    """The one spelling under which an endpoint's key, limits and replies are kept.

    Its errors do not quote the URL, which may hold a password.
    """
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.strip().isprintable() or " " in url.strip():
        raise ValueError("base_url must be an address such as http://localhost:11434/v1")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise ValueError(
            "base_url cannot hold a user name, password or query. "
            "Give the key on the Models page, or name its variable in api_key_env"
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


class ModelSpec(BaseModel):
    """A litellm name, any name with the `base_url` of an OpenAI-compatible server, or `local/…`.

    A setting left as None is not sent, so the provider's default applies.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    name: str = Field(min_length=1, max_length=500, pattern=r"^[^\x00-\x1f]+$")
    base_url: str | None = Field(None, max_length=2000)
    api_key_env: str | None = Field(None, description="The variable that holds the key.")
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, gt=0, le=1)
    max_tokens: int | None = Field(None, ge=1, le=10_000_000)
    seed: int | None = Field(None, ge=0, lt=2**63)
    reasoning_effort: Annotated[str | None, _IfSet] = Field(None, pattern=r"^[a-z_]{1,20}$")
    stop: Annotated[list[str] | None, _IfSet] = Field(None, max_length=16)
    params: Annotated[dict[str, Any], _IfSet] = Field({}, description="Added to the request.")
    headers: Annotated[dict[str, str], _IfSet] = Field({}, max_length=MOST_HEADERS)
    variables: Annotated[dict[str, str], _IfSet] = Field(
        {}, description="Digests of what each ${NAME} held when the model was read from its file."
    )
    api_version: Annotated[str | None, _IfSet] = Field(None, pattern=_WORD, description="Azure's.")
    region: Annotated[str | None, _IfSet] = Field(
        None, pattern=r"^[a-z0-9-]{1,50}$", description="Bedrock's region, or Vertex's location."
    )
    project: Annotated[str | None, _IfSet] = Field(None, pattern=_WORD, description="Vertex's.")
    input_price: float | None = Field(None, ge=0, description="Dollars per million tokens.")
    output_price: float | None = Field(None, ge=0, description="Dollars per million tokens.")
    cached_input_price: Annotated[float | None, _IfSet] = Field(None, ge=0)
    context_tokens: int | None = Field(None, ge=512, description="The model's context window.")
    max_concurrency: int | None = Field(None, ge=1, le=10_000)
    retries: int = Field(5, ge=0, le=20)
    timeout_seconds: float = Field(300, gt=0, le=86_400)

    _written_secrets: dict[str, str] = PrivateAttr({})

    def __hash__(self) -> int:
        return hash((self.name, self.base_url))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelSpec) and self.__dict__ == other.__dict__

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @model_validator(mode="before")
    @classmethod
    def _lift_settings_out_of_params(cls, value: Any) -> Any:
        """Caps and judges need to see them, and the request is the same either way."""
        if not (isinstance(value, dict) and isinstance(params := value.get("params"), dict)):
            return value
        lifted = {name: params[name] for name in SAMPLING if name in params}
        return value | lifted | {"params": {k: v for k, v in params.items() if k not in lifted}}

    @field_validator("stop", mode="before")
    @classmethod
    def _accept_one_stop(cls, stop: Any) -> Any:
        return ([stop] if isinstance(stop, str) else stop) if stop else None

    @field_validator("headers", "api_version", "project", mode="before")
    @classmethod
    def _read_numbers_and_dates_as_text(cls, value: Any) -> Any:
        def text(item: Any) -> Any:
            return item if item is None or isinstance(item, list | dict) else str(item)

        return {k: text(v) for k, v in value.items()} if isinstance(value, dict) else text(value)

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise ValueError("a header's name is one word, such as X-Team, and not Host")
            if not value.isprintable() or len(value) > 8192:
                raise ValueError(f"{name} must be one line of at most 8,192 characters")
        return {name: value.strip() for name, value in headers.items()}

    @field_validator("params", "stop")
    @classmethod
    def _can_be_stored(cls, value: Any) -> Any:
        try:
            written = json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        except (TypeError, ValueError, RecursionError):
            raise ValueError("it can hold only what JSON can") from None
        if len(written) > MOST_PARAMS_BYTES or rb"\u0000" in written or _depth(value) > 32:
            raise ValueError("it can take 100 kB and 32 levels, and no NUL character")
        return json.loads(written)  # with keys as text, as they come back from the database

    @field_validator("params")
    @classmethod
    def _leave_the_call_alone(cls, params: dict[str, Any]) -> dict[str, Any]:
        if taken := params.keys() & {"model", "messages", "stream", "stream_options"}:
            raise ValueError(f"{min(taken)} cannot be set here")
        if params.get("n", 1) != 1:
            raise ValueError("one reply is read from each call, so use repeats in place of n")
        if not isinstance(params.get("max_completion_tokens", 1), int):
            raise ValueError("max_completion_tokens must be a whole number")
        return params

    @field_validator("base_url")
    @classmethod
    def _clean_base_url(cls, url: str | None) -> str | None:
        return None if url is None else clean_base_url(url)

    @field_validator("api_key_env")
    @classmethod
    def _refuse_a_pasted_key(cls, name: str | None) -> str | None:
        if name is not None and not name.isidentifier():
            raise ValueError("api_key_env is the name of a variable, such as MY_KEY, not the key")
        return name

    @model_validator(mode="after")
    def _require_both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("input_price and output_price must be given together")
        return self

    @model_validator(mode="after")
    def _hide_written_secrets(self) -> Self:
        def hide(place: Place, text: str) -> str:
            stands_in = STAND_IN.fullmatch(text) or VARIABLE.search(text)
            if stands_in or not text.strip() or not is_secret(place, text):
                return text
            self._written_secrets[secret_id(self.owner, place, stand_in_for(text))] = text
            return stand_in_for(text)

        for name, values in (("headers", self.headers), ("params", self.params)):
            values.update(map_texts(values, hide, (name,)))
        return self

    @model_validator(mode="after")
    def _forget_unused_variables(self) -> Self:
        if self.variables:
            used = VARIABLE.findall(json.dumps([self.headers, self.params], ensure_ascii=False))
            for name in self.variables.keys() - used:
                del self.variables[name]
        return self

    def present_variables(self) -> dict[str, str]:
        """What `variables` would be if the model were read now."""
        return variable_digests({"headers": self.headers, "params": self.params})

    @property
    def written_secrets(self) -> Mapping[str, str]:
        """What its stand-ins stand for, by id. Only a model that was just read has them."""
        return self._written_secrets

    @property
    def owner(self) -> str:
        """Whom its secrets are for: an address, or a provider."""
        return self.base_url or self.name.partition("/")[0]

    @property
    def is_local(self) -> bool:
        """Whether the model runs inside this process."""
        return self.base_url is None and self.name.startswith("local/")

    @property
    def served_name(self) -> str:
        """The name that the model's own server knows, which has no provider in front."""
        if self.base_url:
            return self.name.removeprefix("azure/") if self.api_version else self.name
        return self.name.split("/", 1)[-1]

    def sampling(self) -> dict[str, Any]:
        """The settings that have a name of their own in a request, without those left unset."""
        return {name: value for name in SAMPLING if (value := self.__dict__[name]) is not None}

    def reply_settings(self) -> dict[str, Any]:
        """All that can change a reply. A secret cannot, so a new one costs no call."""
        settings = self.sampling()
        for name in ("params", "headers"):
            if self.__dict__[name] and (plain := without_secrets(self.__dict__[name], (name,))):
                settings[name] = dict(sorted(plain.items()))
        if self.variables:
            settings["variables"] = dict(sorted(self.variables.items()))
        return settings

    def without_sampling(self) -> Self:
        """The same model for another job, which a task's ten-token replies would cripple."""
        params = {k: v for k, v in self.params.items() if not _SHAPING_PARAM.fullmatch(k)}
        return self.model_copy(update=dict.fromkeys(SAMPLING) | {"params": params})


def _depth(value: Any) -> int:
    level, depth = [value], 0
    while level := [
        inner
        for item in level
        if isinstance(item, dict | list)
        for inner in (item.values() if isinstance(item, dict) else item)
    ]:
        depth += 1
    return depth
