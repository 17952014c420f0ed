"""Settings, read from the environment and from `.env` in the working folder."""

from pathlib import Path

from dotenv import load_dotenv
from platformdirs import user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from promptgrove.core.errors import InputError

PREFIX = "PROMPTGROVE_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("promptgrove", appauthor=False))
    database_url: str | None = None
    host: str = "127.0.0.1"
    port: int = Field(3000, ge=0, le=65535)
    demo_model: str | None = None


def load_settings() -> Settings:
    # Providers' keys are in the same file, and the transports read those from the environment.
    load_dotenv(Path(".env"))
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{PREFIX}{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
