"""Settings, from the environment or `.env`."""

from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import Refusal


class Settings(BaseSettings):
    # utf-8-sig: Windows editors start a file with a byte order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///data/veil-lead.db")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"{' '.join(map(str, first['loc'])).upper()} {first['msg']}".strip()) from None
    except (UnicodeError, OSError) as error:
        raise Refusal(f".env can't be read ({type(error).__name__}). Save it as UTF-8 text.") from None
