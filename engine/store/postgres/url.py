"""Translate a PostgreSQL URL, as hosts hand them out, for libpq.

libpq enforces its own options. Those that other drivers invented are translated or dropped here.
"""

import logging
import ssl
from pathlib import Path

import certifi
import sqlalchemy as sa
from psycopg.pq import Conninfo

from engine.errors import Unavailable

CONNECT_SECONDS = 10
SILENCE_SECONDS = 120  # after which a server that has stopped answering is given up
_YES, _NO = ("true", "1", "on", "yes"), ("false", "0", "off", "no")
_ENCRYPTED = ("require", "verify-ca", "verify-full")
_LIBPQ_OPTIONS = {each.keyword.decode() for each in Conninfo.get_defaults()}
_IGNORED_OPTIONS = (
    "connection_limit",
    "pool_timeout",
    "prepared_statement_cache_size",
    "socket_timeout",
    "statement_cache_size",
    "supa",
)

log = logging.getLogger(__name__)


def for_libpq(url: sa.URL) -> sa.URL:
    """The same URL for psycopg, with only libpq's options, and with our default timeouts."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    options.pop("pgbouncer", None)  # Every connection is treated as a pooled one.
    if options.pop("schema", "public") != "public":
        raise Unavailable("the URL's schema must be public")
    _translate_ssl(options)
    _locate_system_certificates(options)
    # With sslmode=require, libpq would take a mistyped path to mean that nothing is to be checked.
    if options.get("sslmode") in _ENCRYPTED and not Path(options.get("sslrootcert", ".")).exists():
        raise Unavailable(f"the URL's sslrootcert names {options['sslrootcert']}, and there is no such file")
    for name in _IGNORED_OPTIONS:
        if options.pop(name, None) is not None:
            log.warning("The database URL's %s is not supported, and is ignored.", name)
    _pass_on_server_settings(options)
    defaults = {
        "application_name": "veil-lead",
        "connect_timeout": str(CONNECT_SECONDS),
        "keepalives_idle": str(SILENCE_SECONDS // 2),
        "tcp_user_timeout": str(SILENCE_SECONDS * 1000),
    }
    return url.set(drivername="postgresql+psycopg", query=defaults | options)


def _translate_ssl(options: dict[str, str]) -> None:
    """Turn `ssl` into `sslmode`. `ssl=true` means a checked certificate, unless `sslmode` says how much to check."""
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
        agreed = options.setdefault("sslmode", mode) == mode
    if not agreed:
        raise Unavailable("the URL's ssl and sslmode disagree; keep one")


def _locate_system_certificates(options: dict[str, str]) -> None:
    """Give `sslrootcert=system` a file, since the OpenSSL inside psycopg's wheel does not know where a system's are."""
    if options.get("sslrootcert") != "system":
        return
    if options.get("sslmode", "verify-full") not in _ENCRYPTED:
        raise Unavailable("the URL's sslrootcert=system needs sslmode=verify-full")
    # Anyone can get a certificate from those authorities, so the server's name is always checked too.
    options |= {"sslmode": "verify-full", "sslrootcert": ssl.get_default_verify_paths().cafile or certifi.where()}


def _pass_on_server_settings(options: dict[str, str]) -> None:
    """Send an option that libpq does not know to the server as a setting. One about TLS is left for it to refuse."""
    for name in [each for each in options if each not in _LIBPQ_OPTIONS]:
        if "ssl" not in name.lower() and "tls" not in name.lower():
            value = options.pop(name).replace("\\", "\\\\").replace(" ", "\\ ")
            options["options"] = f"{options.get('options', '')} -c {name}={value}".strip()
