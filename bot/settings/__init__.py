"""`.github/multimind.yml`: one frozen model, built once and passed down."""

from bot.settings.model import FailOn, SeatSettings, Settings, SkipRule
from bot.settings.read import DEFAULT_PATH, overridden, parse_settings

__all__ = ["DEFAULT_PATH", "FailOn", "SeatSettings", "Settings", "SkipRule", "overridden", "parse_settings"]
