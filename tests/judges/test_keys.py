"""A key, and all else that names an account, goes only to the server that it is for."""

import pytest

from tests.judges.texts import judging
from tests.support.servers import saying, serving

ACCOUNT = {
    **dict.fromkeys(("OPENAI_API_KEY", "TYPESAFE_API_KEY"), "secret-key"),
    **dict.fromkeys(("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"), "secret-account"),
    "OPENAI_CUSTOM_HEADERS": "X-Gateway: secret-header",
}
pytestmark = pytest.mark.parametrize(("spec", "prefix"), [("jev", "TYPESAFE"), ("chat:small", "OPENAI")])


@pytest.fixture
def server():
    with serving(saying(0.5)) as started:
        yield started


@pytest.fixture
def ask(home, tmp_path, server, spec):
    def ask(*flags, exit_code=0, **variables):
        command = [*judging(tmp_path, 1), "--judge", spec, "--base-url", f"{server.url}/v1", *flags]
        return home(*command, env=ACCOUNT | variables, exit_code=exit_code)

    return ask


def test_a_base_url_gets_nothing_of_the_providers_account(ask, server, prefix):
    other_provider = {"OPENAI": "TYPESAFE", "TYPESAFE": "OPENAI"}[prefix]
    ask(**{f"{other_provider}_BASE_URL": server.url})
    (exchange,) = server.exchanges
    assert "secret" not in exchange["headers"]


def test_the_url_in_the_providers_own_variable_gets_its_key(ask, server, prefix):
    ask(**{f"{prefix}_BASE_URL": server.url})
    assert server.exchanges[0]["key"] == "Bearer secret-key"


def test_a_base_url_gets_the_key_that_is_named_for_it(ask, server, prefix):
    ask("--api-key-env", "OWN", OWN="own-key")
    assert server.exchanges[0]["key"] == "Bearer own-key"
    assert "secret" not in server.exchanges[0]["headers"]


def test_a_key_given_in_place_of_its_variable_is_not_printed(ask, server, prefix):
    assert "sk-pasted" not in ask("--api-key-env", "sk-pasted", exit_code=2)
    assert server.exchanges == []


def test_a_server_that_wants_a_key_is_told_of_the_flag(ask, server, prefix):
    server.reply = lambda _: (401, {})
    assert "--api-key-env" in ask(exit_code=1)
