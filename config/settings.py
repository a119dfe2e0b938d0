"""The settings that one call gives: from flags, then TRIPTYCH_* variables, then a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from triptych.config.errors import TriptychError, first_problem

CONFIG_VARIABLE = "TRIPTYCH_CONFIG"
BUNDLED_MODEL = Path("bundled")
"""The value of `politics_model` that takes a study back to the bundled model."""

_NAMED_FILE: ContextVar[str | os.PathLike[str] | None] = ContextVar("settings_file", default=None)


class Settings(BaseSettings):
    """The settings of one call."""

    model_config = SettingsConfigDict(env_prefix="TRIPTYCH_", env_ignore_empty=True, allow_inf_nan=False)

    data_dir: Path = Field(Path("data"), description="The folder that holds the warehouse.")

    index_url: str = Field("https://index.commoncrawl.org", description="The server of /collinfo.json.")
    archive_url: str = Field("https://data.commoncrawl.org", description="The root of the archive: https:// or s3://.")
    requests_per_second: float | None = Field(
        None, gt=0, description="Archive reads, all workers together. Default: 2, or 500 from s3://."
    )
    index_requests_per_second: float = Field(1, gt=0, description="Index calls. Raise it only for your own server.")
    look_ahead_months: int = Field(12, ge=0, le=600, description="Months after the last day to look for captures.")

    site_requests_per_second: float = Field(1, gt=0, description="Live requests to each publisher's site.")
    contact: str | None = Field(
        None, pattern=r"^[!-~]([ -~]*[!-~])?$", description="Your email or web address, for live runs' User-Agent."
    )

    workers: int | None = Field(None, ge=1, description="Worker processes. Default: one a core.")
    dask_scheduler: str | None = Field(None, description="A Dask scheduler's address, to work on its cluster.")

    # The study remembers these, so None leaves each as it is.
    panels: str | None = Field(
        None, description="The outlets, such as fox,cbs,hpo or right=fox+breitbart,mid=abc,left=salon.com."
    )
    outlets: Path | None = Field(None, description="Your own outlets file.")
    politics_model: Path | None = Field(None, description="Your own political model from train-politics, or bundled.")
    min_words: int | None = Field(None, ge=0, lt=10**9, description="The shortest article that is kept. At first 200.")
    max_words: int | None = Field(None, ge=1, lt=10**9, description="The longest article that is kept. At first 1000.")
    lead_sentences: int | None = Field(None, ge=0, lt=10**9, description="Sentences compared. At first 5.")
    window_days: int | None = Field(None, ge=0, le=28, description="Most days within a triplet. At first 3.")

    @field_validator("panels", mode="before")
    @classmethod
    def _panels_as_text(cls, panels: object) -> object:
        """Panels may also be a list, or a mapping from each panel's name to its outlets."""
        if isinstance(panels, Mapping):
            panels = [f"{name}={_joined(outlets)}" for name, outlets in panels.items()]
        return ",".join(map(_joined, panels)) if isinstance(panels, list | tuple) else panels

    @property
    def archive_rate(self) -> float:
        """Return the archive reads a second that are in force."""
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
        in_file = read_toml(file) if (file := _settings_file()).is_file() else {}
        if "panels" in in_file:  # As a table, it would be merged with the panels that a call gives.
            in_file["panels"] = cls._panels_as_text(in_file["panels"])
        return init_settings, env_settings, InitSettingsSource(settings_cls, in_file)


def load_settings(config: str | os.PathLike[str] | None = None, **flags: Any) -> Settings:
    """Gather the settings of a call, with absolute paths. A flag that is None was not given."""
    named = _NAMED_FILE.set(config)
    try:
        return _with_absolute_paths(Settings(**{name: value for name, value in flags.items() if value is not None}))
    except ValidationError as error:
        raise TriptychError(
            f"Bad setting, {first_problem(error)}. Correct its flag, TRIPTYCH_ variable or line in {_settings_file()}."
        ) from error
    finally:
        _NAMED_FILE.reset(named)


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file, with or without a byte order mark."""
    try:
        return tomllib.loads(path.expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise TriptychError(f"Cannot read {path}: {error.strerror}. Correct the path.") from error
    except UnicodeError as error:
        raise TriptychError(f"{path} is not in UTF-8, which TOML requires. Save it as UTF-8.") from error
    except ValueError as error:
        raise TriptychError(f"{path} is not valid TOML: {error}. Correct it.") from error


def _joined(outlets: object) -> str:
    if isinstance(outlets, set | frozenset):
        outlets = sorted(outlets)
    return "+".join(map(str, outlets)) if isinstance(outlets, list | tuple) else str(outlets)


def _with_absolute_paths(settings: Settings) -> Settings:
    """Make the settings mean the same files after a change of the working folder."""
    paths = {name: path for name, path in settings if isinstance(path, Path)}
    if settings.politics_model == BUNDLED_MODEL:
        del paths["politics_model"]
    absolute: dict[str, Any] = {name: path.expanduser().absolute() for name, path in paths.items()}
    if "://" not in settings.archive_url:  # It is a mirror on disk.
        absolute["archive_url"] = str(Path(settings.archive_url).expanduser().absolute())
    return Settings.model_construct(settings.model_fields_set, **dict(settings) | absolute)


def _settings_file() -> Path:
    named = _NAMED_FILE.get() or os.environ.get(CONFIG_VARIABLE)
    if named and not Path(named).expanduser().is_file():
        raise TriptychError(f"There is no settings file {named}. Correct --config or {CONFIG_VARIABLE}.")
    return Path(named or "triptych.toml").expanduser()
