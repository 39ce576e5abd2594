"""Fixtures for real servers, and for KBs on either store."""

import os
import shutil
from contextlib import ExitStack, contextmanager, suppress

import pytest
from hypothesis import settings

import namesake
from namesake import demo
from namesake.indexer.store.connection import connect
from tests.servers.distributions import Unavailable
from tests.servers.nodes import running

pytest_plugins = ["tests.searches"]

SLOW = (
    "tests/faults/",
    "/dropin/",
    "/page/",
    "/update/",
    "test_agreement.py",
    "test_any_input.py",
    "test_docs.py",
    "test_migration.py::test_it_can_be",
    "test_packaging.py",
    "test_retagging.py",
    "test_schema.py",
    "test_snapshot.py",
    "test_training.py",
)
"""What `--quick` leaves out. Quicker tests use the same libraries: those of the commands build, train and update."""

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own KB and credentials must never reach a test.
for variable in [name for name in os.environ if name.startswith("NAMESAKE_") and not name.startswith("NAMESAKE_TEST_")]:
    del os.environ[variable]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if a test is skipped")
    parser.addoption("--quick", action="store_true", help="leave out the slow tests, and second runs on a server")


def pytest_configure(config):
    """The workers of a parallel run share one server."""
    if config.getoption("numprocesses", 0) and "NAMESAKE_TEST_URL" not in os.environ:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        with suppress(Unavailable):  # Each test that needs it then says why it is skipped.
            [node] = stack.enter_context(running())
            os.environ["NAMESAKE_TEST_URL"] = node.url


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = filter(_is_quick, items)
    for item in items:  # Tests that share costly fixtures go to one worker.
        item.add_marker(pytest.mark.xdist_group("secure" if "secure_server" in item.fixturenames else item.location[0]))


def _is_quick(item):
    """Of a test that runs on both stores, the server's run is kept only where the stores themselves are tested."""
    params = getattr(item, "callspec", None) and item.callspec.params
    is_repeat = "server" in (params.get("kb"), params.get("demo_kb")) if params else False
    if is_repeat and not item.nodeid.startswith("tests/indexer/store/"):
        return False
    return "secure_server" not in item.fixturenames and not any(slow in item.nodeid for slow in SLOW)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["NAMESAKE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@contextmanager
def _or_skip(server):
    with ExitStack() as stack:
        try:
            started = stack.enter_context(server)
        except Unavailable as reason:
            pytest.skip(f"no search server: {reason}")
        yield started


@pytest.fixture(scope="session")
def server_url():
    """$NAMESAKE_TEST_URL, or else a server that runs for this test run."""
    if url := os.environ.get("NAMESAKE_TEST_URL"):
        yield url.rstrip("/")
    else:
        with _or_skip(running()) as (node,):
            yield node.url


@pytest.fixture(scope="session")
def secure_server():
    from tests.servers.security import secured

    with _or_skip(secured()) as server:
        yield server


@pytest.fixture(scope="session")
def cluster(server_url):
    return connect(server_url)


@pytest.fixture(scope="session")
def client_classes(cluster):
    """The official sync and async clients of the server's product."""
    (node,) = list(cluster.request("GET", "/_nodes/_local/plugins")["nodes"].values())
    if any("opensearch_version" in module for module in node["modules"]):
        from opensearchpy import AsyncOpenSearch, OpenSearch

        return OpenSearch, AsyncOpenSearch
    from elasticsearch import AsyncElasticsearch, Elasticsearch

    return Elasticsearch, AsyncElasticsearch


@pytest.fixture(scope="session")
def client(client_classes, server_url):
    client = client_classes[0](server_url)
    yield client
    client.close()


@contextmanager
def _name_on(cluster):
    name = f"test-{os.urandom(6).hex()}"
    yield name
    if indices := ",".join(cluster.request("GET", f"/{name}*/_alias")):
        cluster.request("DELETE", f"/{indices}")


@pytest.fixture
def index_name(cluster):
    """An unused name. All indices that start with it are deleted afterwards."""
    with _name_on(cluster) as name:
        yield name


@pytest.fixture(params=["embedded", "server"])
def kb(request, tmp_path_factory):
    """Where a KB can be built, on each store in turn."""
    if request.param == "embedded":
        yield str(tmp_path_factory.mktemp("store") / "kb")
    else:
        with _name_on(request.getfixturevalue("cluster")) as name:
            yield f"{request.getfixturevalue('server_url')}/{name}"


@pytest.fixture(scope="session")
def folder_kb(tmp_path_factory):
    """The demo wiki's KB, in a folder. Tests must not change it."""
    location = str(tmp_path_factory.mktemp("demo") / "kb")
    namesake.index([str(demo.WIKI)], location)
    return location


@pytest.fixture(scope="session")
def server_kb(cluster, server_url):
    """The URL of the same on the server."""
    with _name_on(cluster) as name:
        namesake.index([str(demo.WIKI)], f"{server_url}/{name}")
        yield f"{server_url}/{name}"


@pytest.fixture(scope="session", params=["embedded", "server"])
def demo_kb(request):
    """Each of those two in turn."""
    return request.getfixturevalue("folder_kb" if request.param == "embedded" else "server_kb")


@pytest.fixture
def own_kb(folder_kb, tmp_path):
    """A copy of the folder, which a test may change."""
    return shutil.copytree(folder_kb, tmp_path / "kb", symlinks=True)
