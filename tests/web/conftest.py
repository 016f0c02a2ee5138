from tests.support.app_fixtures import has_app, match  # noqa: F401
