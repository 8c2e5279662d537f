"""A real cluster of two nodes, on loopback."""

import os
import signal
import time

import pytest
from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from support import ROOT, answer, call
from test_batch import read_rows, swatches

from agent_app import InputError


class Where(BaseTool):
    default_desc = "The first pixel's red, and the process and node that saw it."

    def apply(self, image: ImageIO) -> str:
        import ray

        time.sleep(0.2)
        return f"{image.to_pil().getpixel((0, 0))[0]} {os.getpid()} {ray.get_runtime_context().get_node_id()}"


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    from ray.cluster_utils import Cluster

    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    node = {"num_cpus": 1, "num_gpus": 0, "node_ip_address": "127.0.0.1", "object_store_memory": 100 << 20}
    nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    nodes.add_node(**node)
    yield nodes
    nodes.shutdown()


def test_two_nodes_share_the_work_and_survive_a_killed_worker(cluster, scripted, tmp_path):
    def reply(request):
        last = request["messages"][-1]["content"]
        return answer(last.split(": ")[1]) if "Observation" in last else call("Where", image="image_1")

    agent, folder, out = scripted(reply, tools=[Where()]), swatches(tmp_path / "in", 48), tmp_path / "a.jsonl"
    for number, row in enumerate(agent.batch(folder, "Where?", out, ray=cluster.address, jobs=1)):
        if number == 8:
            os.kill(int(row.answer.split()[1]), signal.SIGKILL)
    rows = read_rows(out)
    reds, _, nodes = zip(*(row["answer"].split() for row in rows), strict=True)
    assert (list(map(int, reds)), len(set(nodes))) == (list(range(48)), 2)
    assert [row.run_id for row in agent.batch(folder, "Where?", out)] == [row["run_id"] for row in rows]


def test_a_node_with_a_gpu_gets_the_work(cluster, scripted, tmp_path, monkeypatch):
    monkeypatch.delenv("AGENT_APP_DEVICE")
    node = cluster.add_node(num_cpus=1, num_gpus=1, node_ip_address="127.0.0.1", object_store_memory=100 << 20)
    agent = scripted(lambda request: answer("ok") if len(request["messages"]) > 2 else call("Where"), tools=[Where()])
    rows = list(agent.batch(swatches(tmp_path / "in", 3), "Where?", ray=cluster.address))
    assert [row.steps[0].observation.split()[2] for row in rows] == [node.node_id] * 3


def test_what_the_nodes_find_reaches_the_drivers_index(cluster, agent, tmp_path, home):
    folder = swatches(tmp_path / "in", 3)
    agent.index(folder, "Which photos are blurry?", ray=cluster.address)
    events = list(agent.stream("Which photos are blurry?", folder))
    assert (events[-1].result.status, [each for each in events if each.type == "progress"]) == ("answered", [])


def test_a_wrong_address_is_refused_at_once(agent, tmp_path):
    with pytest.raises(InputError, match="no Ray cluster answers"):
        next(agent.batch(swatches(tmp_path / "in", 1), "Which?", ray="127.0.0.1:1"))
