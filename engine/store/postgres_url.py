"""Read a PostgreSQL URL as hosts hand them out, with options that were meant for other drivers.

asyncpg knows some of libpq's options, and sends any other to the server as a setting. So an option is translated here,
or dropped with a warning if it only tunes, or refused if it guards the connection. What is left goes to asyncpg, and
the server names any setting that it does not know.
"""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from engine.errors import Unavailable

_YES, _NO = ("true", "1", "on", "yes"), ("false", "0", "off", "no")
_ENCRYPTED = ("require", "verify-ca", "verify-full")
_SSL_MODES = ("disable", "allow", "prefer", *_ENCRYPTED)
_TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_TLS_DETAILS = (*_TLS_FILES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version")
_TLS_KNOWN = ("sslmode", "sslnegotiation", *_TLS_DETAILS)
# Values that ask for what happens anyway.
_ALREADY_SO = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "schema": ("public",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
_UNSAFE_TO_IGNORE = (*_ALREADY_SO, "hostaddr", "require_auth", "requirepeer")
_SAFE_TO_IGNORE = (
    "connection_limit",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "pool_timeout",
    "prepared_statement_cache_size",
    "socket_timeout",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Address:
    url: sa.URL  # with only the options that asyncpg or the server reads
    system_roots: bool  # check the server's certificate and name against the system's authorities
    connect_seconds: int | None
    pooled: bool


def read_address(url: sa.URL, connect_seconds: int) -> Address:
    last_values = {name: values[-1] for name, values in url.normalized_query.items()}
    options = {name: value for name, value in last_values.items() if value not in _ALREADY_SO.get(name, ())}
    options.setdefault("application_name", "veil-lead")
    timeout = options.pop("connect_timeout", str(connect_seconds))
    if not (timeout.isdecimal() and len(timeout) <= 6):
        raise Unavailable("the URL's connect_timeout must be a whole number of seconds")
    pooled = options.pop("pgbouncer", "false").lower()
    if pooled not in _YES + _NO:
        raise Unavailable("the URL's pgbouncer must be true or false")
    _translate_ssl(options)
    system_roots = _take_system_roots(options)
    _drop_channel_binding(options, system_roots)
    for name in _SAFE_TO_IGNORE:
        if options.pop(name, None) is not None:
            log.warning("The database URL's %s is not supported, and is ignored.", name)
    _refuse_the_unsupported(options)
    if "sslrootcert" in options and _ssl_mode(options) not in _ENCRYPTED:
        log.warning("The database URL's sslrootcert is ignored. To check the server, use sslmode=verify-full.")
    return Address(
        url.set(drivername="postgresql", query=options),
        system_roots,
        connect_seconds=None if int(timeout) == 0 else int(timeout),
        pooled=pooled in _YES,
    )


def _ssl_mode(options: dict[str, str]) -> str:
    return options.get("sslmode", os.environ.get("PGSSLMODE", "prefer")).replace("_", "-")


def _translate_ssl(options: dict[str, str]) -> None:
    """`ssl=true` means a checked certificate to the drivers that read it, unless `sslmode` says how much to check."""
    if "ssl" not in options:
        return
    asked = options.pop("ssl").lower()
    if asked in _YES:
        if "sslmode" not in options:
            options["sslmode"] = "verify-full"
            options.setdefault("sslrootcert", "system")
        agreed = options["sslmode"] in _ENCRYPTED
    else:
        mode = "disable" if asked in _NO else asked
        if mode not in _SSL_MODES:
            raise Unavailable(f"the URL's ssl must be true, false or one of {', '.join(_SSL_MODES)}")
        agreed = options.setdefault("sslmode", mode) == mode
    if not agreed:
        raise Unavailable("the URL's ssl and sslmode disagree; keep one")


def _take_system_roots(options: dict[str, str]) -> bool:
    if options.get("sslrootcert") != "system":
        return False
    del options["sslrootcert"]
    # Anyone can get a certificate from those authorities, so the name is always checked too.
    if options.pop("sslmode", "verify-full") not in _ENCRYPTED:
        raise Unavailable("the URL's sslrootcert=system needs sslmode=verify-full")
    for name in _TLS_DETAILS:
        if name in options:
            raise Unavailable(f"the URL's {name} needs sslrootcert to name a file, not the system's authorities")
    return True


def _drop_channel_binding(options: dict[str, str], system_roots: bool) -> None:
    """Not refused, since some hosts put it in every URL, and those have always started."""
    if options.get("channel_binding") != "require":
        return
    del options["channel_binding"]
    if not system_roots and _ssl_mode(options) not in _ENCRYPTED:
        options.setdefault("sslmode", "require")
    checked = system_roots or _ssl_mode(options) == "verify-full"
    log.warning(
        "The database URL's channel_binding is not supported, and is ignored.%s",
        "" if checked else " To be sure of the server, use sslmode=verify-full&sslrootcert=system.",
    )


def _refuse_the_unsupported(options: dict[str, str]) -> None:
    """Before connecting: a server would object only once it had the password, and a pooler might not at all."""
    for name, value in options.items():
        about_tls = "ssl" in name.lower() or "tls" in name.lower()
        if name in _UNSAFE_TO_IGNORE or (about_tls and name not in (*_TLS_KNOWN, "gsslib")):
            raise Unavailable(f"the URL's {name} is not supported as given; docs/hosting.md lists what is")
        if name == "sslmode" and value.replace("_", "-") not in _SSL_MODES:
            raise Unavailable(f"the URL's sslmode must be one of {', '.join(_SSL_MODES)}")
        if name in _TLS_FILES and _ssl_mode(options) in _ENCRYPTED and not Path(value).is_file():
            raise Unavailable(f"the URL's {name} names {value}, and there is no such file")
