"""Start, kill and restart the nodes of a cluster."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import SystemRandom

from namesake.indexer.store.connection import ClusterError, connect
from tests.servers.distributions import install

# The servers refuse to run as root.
_USER = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
_START_SECONDS = 600


def free_port():
    """Below those that the system hands out, one of which another test could get while the server starts."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", SystemRandom().randrange(15_000, 32_000))) as free:
            return free.getsockname()[1]


class Node:
    def __init__(self, distribution, folder, port=None):
        self.distribution = distribution
        self.folder = folder
        self.config = folder / "config"
        self.port, self.transport_port = port or free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.settings = {
            "node.name": folder.name,
            "network.host": "127.0.0.1",
            "http.port": self.port,
            "transport.port": self.transport_port,
            "path.data": str(folder / "data"),
            "path.logs": str(folder / "logs"),
            "discovery.type": "single-node",
            "cluster.routing.allocation.disk.threshold_enabled": False,
        }
        if distribution.product == "elasticsearch":
            self.settings["xpack.security.enabled"] = False
        shutil.copytree(distribution.home / "config", self.config)
        (folder / "logs").mkdir()
        # The stock options log to the installation's folder.
        (self.config / "jvm.options").write_text(
            "\n".join(
                line
                for line in (self.config / "jvm.options").read_text().splitlines()
                if "gc.log" not in line and not line.startswith("-Xm")
            ).replace("agent/opensearch-agent.jar", str(distribution.home / "agent/opensearch-agent.jar"))
            + "\n-Xms768m\n-Xmx768m\n-XX:TieredStopAtLevel=1\n"  # A short run never repays the optimising compiler.
        )

    def tool(self, suffix, *arguments):
        """Run one of the server's programs, such as "-users"."""
        assert self._spawn(suffix, arguments).wait() == 0, self.log()

    def start(self):
        (self.config / f"{self.distribution.product}.yml").write_text(json.dumps(self.settings))
        self.process = self._spawn("", ())

    def wait(self, nodes=1):
        """Until the cluster has so many nodes and all its primary shards."""
        deadline = time.monotonic() + _START_SECONDS
        params = {"wait_for_status": "yellow", "wait_for_nodes": nodes, "timeout": "5s"}
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(ClusterError):
                return connect(self.url).request("GET", "/_cluster/health", params=params)
            time.sleep(0.2)
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def log(self):
        return (self.folder / "output").read_text()[-4000:]

    def _spawn(self, suffix, arguments):
        product = self.distribution.product
        prefix = "ES" if product == "elasticsearch" else "OPENSEARCH"
        environment = {
            "PATH": os.environ["PATH"],
            f"{prefix}_JAVA_HOME": str(self.distribution.java_home),
            f"{prefix}_PATH_CONF": str(self.config),
            f"{prefix}_TMPDIR": str(self.folder / "logs"),
        }
        with (self.folder / "output").open("a") as output:
            for path in (self.folder, *self.folder.rglob("*")) if _USER else ():
                os.chown(path, _USER["user"], _USER["group"])
            return subprocess.Popen(
                [self.distribution.home / "bin" / f"{product}{suffix}", *arguments],
                env=environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **_USER,
            )


@contextmanager
def unstarted(count=1, name=None, port=None):
    """The nodes of one cluster, in a temporary folder. They are killed at the end."""
    with tempfile.TemporaryDirectory(prefix="namesake-server-") as temporary, ExitStack() as stack:
        folder = Path(temporary)
        folder.chmod(0o755)
        distribution = install(folder, name)
        nodes = [Node(distribution, folder / f"node{number}", port) for number in range(count)]
        for node in nodes:
            stack.callback(node.kill)
            if count > 1:
                del node.settings["discovery.type"]
                node.settings["discovery.seed_hosts"] = [f"127.0.0.1:{other.transport_port}" for other in nodes]
                node.settings["cluster.initial_master_nodes"] = [other.folder.name for other in nodes]
        yield nodes


@contextmanager
def running(count=1, name=None, port=None):
    with unstarted(count, name, port) as nodes:
        for node in nodes:
            node.start()
        for node in nodes:
            node.wait(count)
        yield nodes
