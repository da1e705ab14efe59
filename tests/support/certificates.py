"""A throw-away TLS certificate."""

import subprocess
from pathlib import Path
from typing import NamedTuple


class Certificate(NamedTuple):
    file: Path
    key: Path


def self_signed(folder):
    """Good for 127.0.0.1, and not for the name localhost."""
    made = Certificate(folder / "server.crt", folder / "server.key")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", made.file, "-keyout", made.key], check=True, capture_output=True)
    return made
