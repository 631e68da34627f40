from tests.config.engine.remote.conftest import designer, following, server  # noqa: F401
