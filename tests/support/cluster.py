"""A throw-away PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "made-up-password"


def programs():
    """The folder that holds initdb, or None."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self._serial = folder, itertools.count()
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # it refuses to run as root
        self.port = free_port()

    def run(self, program, *arguments):
        command = [programs() / program, *map(str, arguments)]
        environment = os.environ | {"PGPASSWORD": PASSWORD}
        subprocess.run(command, user=self.user, cwd=self.folder, env=environment, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "-D", "data", "-m", "fast")

    def new_database(self):
        name = f"game_{next(self._serial)}"
        self.run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "veil", name)
        return f"postgres://veil:{PASSWORD}@127.0.0.1:{self.port}/{name}?sslmode=disable"


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="veil-lead-pg-") as name:
        cluster = Cluster(Path(name))
        (cluster.folder / "password").write_text(PASSWORD)
        if cluster.user:
            shutil.chown(name, cluster.user)
        cluster.run(
            "initdb",
            "-D",
            "data",
            "-U",
            "veil",
            "-A",
            "md5",
            "--pwfile",
            "password",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
