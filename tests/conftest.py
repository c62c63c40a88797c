import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_settings_folder(tmp_path_factory, monkeypatch):
    """No test may change which course folder the person running the tests returns to."""
    monkeypatch.setenv("SRMLIB_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
