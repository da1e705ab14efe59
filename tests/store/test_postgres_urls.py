"""URLs as hosts hand them out, against real servers."""

import asyncio

import pytest

from engine.errors import Unavailable
from engine.store import migrate
from engine.store.connect import connect
from tests.support.cluster import PASSWORD


@pytest.fixture(autouse=True)
def no_certificates_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def plain(cluster):
    """A server with no TLS."""
    return cluster.new_database().partition("?")[0]


@pytest.fixture
def encrypted(start_pgbouncer, certificate):
    """A server with nothing but TLS."""
    return start_pgbouncer(certificate).new_database().partition("?")[0]


async def works(url):
    database = await connect(url)
    behind = await database.read(migrate.is_behind)
    await database.close()
    return not behind


async def refusal(url):
    with pytest.raises(Unavailable) as caught:
        await connect(url)
    assert "\n" not in str(caught.value) and PASSWORD not in str(caught.value)
    return str(caught.value)


async def test_options_that_are_honoured(plain, caplog):
    for options in (
        "connect_timeout=15&pgbouncer=true",
        "connect_timeout=0&ssl=false",
        "keepalives_idle=30&hostaddr=127.0.0.1",
        "ssl=prefer&schema=public&gssencmode=disable&channel_binding=prefer&target_session_attrs=read-write",
    ):
        assert await works(f"{plain}?{options}")
    assert "URL" not in caplog.text


async def test_a_servers_own_settings_reach_it(plain):
    database = await connect(f"{plain}?options=-c%20work_mem%3D5MB&statement_timeout=9s&application_name=mine")
    shown = [
        await database.read(lambda connection, name=name: connection.exec_driver_sql(f"SHOW {name}").scalar())
        for name in ("work_mem", "statement_timeout", "application_name")
    ]
    await database.close()
    assert shown == ["5MB", "9s", "mine"]


@pytest.mark.parametrize("option", ["connection_limit=1", "pool_timeout=30"])
async def test_an_ignored_option_is_named_once(encrypted, option, caplog):
    assert await works(f"{encrypted}?sslmode=require&{option}")
    (warning,) = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert option.partition("=")[0] in warning


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("connect_timeout=soon", "connect_timeout"),
        ("ssl=maybe", "sslmode"),
        ("sslmode=strict", "sslmode"),
        ("ssl=true&sslmode=disable", "disagree"),
        ("ssl=false&sslmode=require", "disagree"),
        ("sslrootcert=system&sslmode=prefer", "sslrootcert=system"),
        ("sslaccept=strict", "sslaccept"),
        ("sslMode=require", "sslMode"),
        ("gssencmode=require", "GSSAPI"),
        ("schema=other", "URL's schema"),
        ("target_session_attrs=standby", "standby"),
        ("colour=red", "colour"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(plain, options, named):
    assert named in await refusal(f"{plain}?{options}")


async def test_asking_for_tls_never_falls_back_to_plain_text(plain):
    for options in (
        "ssl=true",
        "ssl=require",
        "ssl=1&sslmode=require",
        "sslrootcert=system",
    ):
        assert "SSL was required" in await refusal(f"{plain}?{options}")


@pytest.mark.parametrize("options", ["ssl=true", "sslrootcert=system", "sslmode=require&sslrootcert=system"])
async def test_the_systems_authorities_check_the_certificate_and_its_name(encrypted, certificate, monkeypatch, options):
    assert "certificate verify failed" in await refusal(f"{encrypted}?{options}")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
    assert await works(f"{encrypted}?{options}")
    assert "does not match" in await refusal(f"{encrypted.replace('127.0.0.1', 'localhost')}?{options}")


async def test_channel_binding_refuses_a_server_that_lacks_it(plain, encrypted):
    for url in (plain, encrypted):
        assert "channel binding" in await refusal(f"{url}?channel_binding=require")


async def test_a_missing_authority_is_named(encrypted):
    assert "nowhere.pem" in await refusal(f"{encrypted}?sslmode=verify-full&sslrootcert=nowhere.pem")
    assert "nowhere.pem" in await refusal(f"{encrypted}?sslmode=require&sslrootcert=nowhere.pem")


async def test_a_hosts_own_authority(encrypted, certificate):
    assert await works(f"{encrypted}?ssl=true&sslrootcert={certificate.file}")
    assert await works(f"{encrypted}?ssl=require")


async def test_connect_timeout_bounds_the_wait_for_a_silent_server(monkeypatch):
    monkeypatch.setattr("engine.store.postgres.url.CONNECT_SECONDS", 600)
    callers = []
    async with await asyncio.start_server(lambda _, caller: callers.append(caller), "127.0.0.1", 0) as silent:
        port = silent.sockets[0].getsockname()[1]
        async with asyncio.timeout(30):
            assert "timeout" in await refusal(f"postgres://veil@127.0.0.1:{port}/game?connect_timeout=1")
        for caller in callers:
            caller.close()


async def test_a_read_only_server_is_refused_at_the_start(plain):
    await (await connect(plain)).close()
    with pytest.raises(Unavailable, match="read-only, as a replica"):
        await connect(f"{plain}?options=-c%20default_transaction_read_only%3Don")
