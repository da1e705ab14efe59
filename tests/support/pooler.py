"""A throw-away PgBouncer in transaction mode, on loopback, in front of the test cluster."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.cluster import PASSWORD, free_port

# Few sessions, taken in rotation, so that a client's next transaction lands in another one.
CONFIG = """
[databases]
* = host=127.0.0.1 port={cluster_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = md5
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""
ONLY_TLS = """
client_tls_sslmode = require
client_tls_cert_file = server.crt
client_tls_key_file = server.key
"""


def program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Pooler:
    def __init__(self, cluster):
        self.cluster, self.port = cluster, free_port()

    def new_database(self):
        return self.cluster.new_database().replace(f":{self.cluster.port}/", f":{self.port}/")

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def running_pooler(cluster, certificate=None):
    """With a certificate, it takes only encrypted connections."""
    with tempfile.TemporaryDirectory(prefix="veil-lead-pgbouncer-") as name:
        folder, pooler = Path(name), Pooler(cluster)
        config = CONFIG.format(cluster_port=cluster.port, port=pooler.port)
        (folder / "pgbouncer.ini").write_text(config + ONLY_TLS if certificate else config)
        (folder / "users").write_text(f'"veil" "{PASSWORD}"\n')
        for file in certificate or ():
            shutil.copy(file, folder)
        if cluster.user:  # it refuses to run as root
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, cluster.user)
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([program(), "pgbouncer.ini"], user=cluster.user, cwd=folder, stderr=log)
        try:
            deadline = time.monotonic() + 30
            while not pooler.listens():
                assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.02)
            yield pooler
        finally:
            process.kill()  # on SIGTERM, newer releases wait for their clients
            process.wait()
