"""The player's settings. No rule reads them."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Literal

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from config.output import write_file, writing_to

Language = Literal["en", "zh"]

_LARGEST_BYTES = 1 << 16


class Settings(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    volume: int = Field(default=60, ge=0, le=100)
    animation_percent: int = Field(default=100, ge=25, le=400)
    reduced_motion: bool = False
    colour_blind: bool = False
    slow_needle: bool = False
    language: Language = "en"

    def load(self, path: Path) -> None:
        """A value that cannot be read stays as it is, and so does a file."""
        with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
            for name, value in tomllib.loads(file.read(_LARGEST_BYTES).decode("utf-8-sig")).items():
                with suppress(ValidationError):
                    setattr(self, name, value)

    def reset(self) -> None:
        for name, value in Settings():
            setattr(self, name, value)

    def save(self, path: Path) -> None:
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, tomli_w.dumps(self.model_dump()).encode())


SETTINGS = Settings()
"""Those in force. Only a window loads any, so all else speaks English."""
SETTINGS_FILE = "settings.toml"
