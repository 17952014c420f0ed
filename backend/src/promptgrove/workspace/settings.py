"""Settings, read from the environment and from `.env` in the working folder."""

from contextlib import suppress
from getpass import getuser
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import load_dotenv
from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from promptgrove.core.errors import InputError
from promptgrove.workspace.local_passes import is_loopback

PREFIX = "PROMPTGROVE_"
MAX_EXPORT_BYTES = 64 * 2**20  # of an OTLP request, packed or not


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("promptgrove", appauthor=False))
    database_url: str | None = Field(None, repr=False)
    database_connections: int = Field(45, ge=5, le=1000)  # above the request threads' 40
    host: str = "127.0.0.1"
    port: int = Field(3000, ge=0, le=65535)
    public_url: str | None = None
    sign_in: bool = True
    open_browser: bool = True
    requests_per_minute: int = Field(6000, ge=1)
    production_calls_per_minute: int = Field(1_000_000, ge=1)
    production_days: float = Field(30, gt=0, le=36_500)
    production_megabytes: float = Field(2048, gt=0, le=10**9)
    demo_model: str | None = None

    @field_validator("public_url")
    @classmethod
    def _as_an_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip().lower())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("give an address with no path, such as https://prompts.example.com")
        usual_port = ":443" if parts.scheme == "https" else ":80"  # which a browser leaves out
        return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"

    def check_sign_in(self) -> None:
        if self.is_shared and not self.sign_in:
            raise InputError(
                f"{PREFIX}SIGN_IN=off is allowed only on 127.0.0.1 and with no {PREFIX}PUBLIC_URL, "
                "since it makes everyone who reaches the server an admin."
            )

    @property
    def is_shared(self) -> bool:
        """Whether other machines are meant to reach the server."""
        return self.public_url is not None or not is_loopback(self.host)

    @property
    def address(self) -> str:
        """Where a browser finds the server."""
        return self.public_url or self.local_address

    @property
    def local_address(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def load_settings() -> Settings:
    # Providers' keys are in the same file, and the transports read those from the environment.
    load_dotenv(Path(".env"))
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name, cause = str(problem["loc"][0]).upper(), problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{PREFIX}{name}: {cause}.") from None


def local_user() -> str:
    """Who a command's changes are put down to."""
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getuser()
    return ""
