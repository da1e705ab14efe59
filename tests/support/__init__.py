import pytest

pytest.register_assert_rewrite("tests.support.club", "tests.support.process")
