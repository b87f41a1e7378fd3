"""A laptop and a phone, each in a network namespace that is joined to nothing else."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.helpers import until

FETCH = """
import http.client, sys, urllib.parse
method, url = sys.argv[1], urllib.parse.urlsplit(sys.argv[2])
connection = http.client.HTTPConnection(url.netloc, timeout=30)
try:
    connection.request(method, f"{url.path}?{url.query}", headers={"Origin": f"http://{url.netloc}"})
    response = connection.getresponse()
    print(response.status, response.read().decode())
except ConnectionError:
    print("refused")
"""


@contextmanager
def namespace(*unshare):
    """Gives the words that run a command inside a new network namespace, and its process id."""
    with subprocess.Popen([*unshare, "cat"], stdin=subprocess.PIPE) as holder:
        until(lambda: holder.poll() or Path(f"/proc/{holder.pid}/comm").read_text() == "cat\n")
        assert holder.returncode is None, "this needs unprivileged user namespaces"
        yield (
            ["nsenter", "--user", "--net", "--preserve-credentials", "-t", str(holder.pid)],
            holder.pid,
        )


def ip(host, words):
    program = shutil.which("ip", path="/usr/sbin:/sbin:/usr/bin:/bin")
    subprocess.run([*host, program, *words.split()], check=True)


@contextmanager
def laptop_and_phone(*subnets):
    """Each subnet is an adapter's name and three numbers. The laptop is .7 on it, the phone .8."""
    with (
        namespace("unshare", "--map-root-user", "--net") as (laptop, _),
        namespace(*laptop, "unshare", "--net") as (phone, phones_id),
    ):
        for host in (laptop, phone):
            ip(host, "link set lo up")
        for adapter, subnet in subnets:
            ip(laptop, f"link add {adapter} type veth peer name {adapter} netns {phones_id}")
            for host, number in ((laptop, 7), (phone, 8)):
                ip(host, f"address add {subnet}.{number}/24 dev {adapter}")
                ip(host, f"link set {adapter} up")
        yield laptop, phone


def fetch(host, url, method="GET"):
    command = [*host, sys.executable, "-c", FETCH, method, url]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
