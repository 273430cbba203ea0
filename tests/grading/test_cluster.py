import json
import subprocess
import sys
import time

import pytest

from lfl.grading.course import grade
from lfl.grading.folders import read_submission
from lfl.grading.sheet import read_sheet
from lfl.runner.cluster import Cluster
from lfl.runner.pool import Pool

pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path, environment):
    """The address of a scheduler on loopback, and its two workers."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "address.json"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        file = tmp_path / "address.json"
        while not (file.exists() and file.read_text().strip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_results(cluster, course, run):
    from distributed import Client

    address, workers = cluster
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
    sheet = read_sheet(course / "sheet.lfl")
    submissions = [read_submission(course / name) for name in ("ada", "ben", "cleo")] * 10
    with Pool() as pool:
        expected = list(grade(sheet, submissions, pool, 60))
    with Cluster(address) as pool:
        grades = grade(sheet, submissions, pool, 60)
        first = next(grades)
        workers[0].kill()
        assert [first, *grades] == expected
    claims = "claim forall x in Real: x^2 >= 0\nclaim forall x in Int: 2*x != 6"
    done = run("check", "-", "--json", "--timeout", 60, "--scheduler", address, input=claims)
    assert [each["verdict"] for each in json.loads(done.stdout)["results"]] == ["proved", "refuted"]
