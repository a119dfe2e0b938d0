"""The settings that one call gives: from flags, then TRIPTYCH_* variables, then a TOML file."""

import os
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, TomlConfigSettingsSource

from triptych.config.errors import TriptychError, first_problem

CONFIG_VARIABLE = "TRIPTYCH_CONFIG"

_NAMED_FILE: ContextVar[str | os.PathLike[str] | None] = ContextVar("settings_file", default=None)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRIPTYCH_", env_ignore_empty=True, allow_inf_nan=False)

    data_dir: Path = Field(Path("data"), description="The folder that holds the warehouse.")

    index_url: str = Field("https://index.commoncrawl.org", description="The server of /collinfo.json.")
    archive_url: str = Field("https://data.commoncrawl.org", description="The root of the archive: https:// or s3://.")
    requests_per_second: float | None = Field(
        None, gt=0, description="Archive reads, all workers together. Default: 2, or 500 from s3://."
    )
    index_requests_per_second: float = Field(1, gt=0, description="Index calls. Raise it only for your own server.")
    look_ahead_months: int = Field(12, ge=0, le=600, description="Months after the last day to look for captures.")

    workers: int | None = Field(None, ge=1, description="Worker processes. Default: one a core.")
    dask_scheduler: str | None = Field(None, description="A Dask scheduler's address, to work on its cluster.")

    # The study remembers these, so None leaves each as it is.
    panels: str | None = Field(
        None, description="The outlets, such as fox,npr,hpo or right=fox+nypost,mid=ap,left=vox."
    )
    outlets: Path | None = Field(None, description="Your own outlets file.")
    politics_model: Path | None = Field(None, description="Your own political model from train-politics, or bundled.")
    min_words: int | None = Field(None, ge=0, lt=10**9, description="The shortest article that is kept. At first 200.")
    max_words: int | None = Field(None, ge=1, lt=10**9, description="The longest article that is kept. At first 1000.")
    lead_sentences: int | None = Field(None, ge=0, lt=10**9, description="Sentences compared. At first 5.")
    window_days: int | None = Field(None, ge=0, le=28, description="Most days within a triplet. At first 3.")

    @field_validator("panels", mode="before")
    @classmethod
    def _join_listed_panels(cls, panels: object) -> object:
        return ",".join(map(str, panels)) if isinstance(panels, list | tuple) else panels

    @property
    def archive_rate(self) -> float:
        return self.requests_per_second or (500 if self.archive_url.startswith("s3://") else 2)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls, _settings_file())


def load_settings(config: str | os.PathLike[str] | None = None, **flags: Any) -> Settings:
    """Gather the settings of a call. Flags that are None were not given, and `config` names the settings file."""
    named = _NAMED_FILE.set(config)
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise TriptychError(
            f"Bad setting, {first_problem(error)}. Correct its flag, TRIPTYCH_ variable or line in {_settings_file()}."
        ) from error
    except ValueError as error:
        raise TriptychError(f"{_settings_file()} is not valid TOML: {error}. Correct it.") from error
    finally:
        _NAMED_FILE.reset(named)


def _settings_file() -> Path:
    named = _NAMED_FILE.get() or os.environ.get(CONFIG_VARIABLE)
    if named and not Path(named).is_file():
        raise TriptychError(f"There is no settings file {named}. Correct --config or {CONFIG_VARIABLE}.")
    return Path(named or "triptych.toml")
