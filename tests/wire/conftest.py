import pytest

from tests.support.process import Wire


@pytest.fixture
async def wire(tmp_path):
    async with Wire(tmp_path) as standin:
        yield standin
