"""A network with nothing but loopback, and a view of the files, that belong to one test alone."""

import shlex
import subprocess
import sys

import pytest
from needs import need_programs
from rig import wait_for

SILENT_NAME_SERVER = """
import socket, time
server = socket.socket(type=socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 53))
print("ready", flush=True)
time.sleep(600)
"""

# It sends each question back as an answer, with the code for a name that does not exist.
EMPTY_NAME_SERVER = """
import socket
server = socket.socket(type=socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 53))
server.settimeout(600)
print("ready", flush=True)
while True:
    question, asker = server.recvfrom(512)
    server.sendto(question[:2] + bytes([0x81, 0x83]) + question[4:], asker)
"""


def isolate(rig, hidden=(), ipv6=True):
    """Runs the rig's programs there from now on, or skips the test. Names are looked up in DNS
    alone, on this network's loopback. The hidden folders look empty."""
    need_programs("unshare", "nsenter", "mount", "ip")
    steps = ["PATH=$PATH:/usr/sbin:/sbin", "ip link set lo up"]
    for name, text in (("nsswitch.conf", "hosts: dns"), ("resolv.conf", "nameserver 127.0.0.1")):
        (rig.folder / name).write_text(text + "\n")
        steps.append(f"[ ! -e /etc/{name} ] || mount --bind {name} /etc/{name}")
    if not ipv6:
        switch = "/proc/sys/net/ipv6/conf/all/disable_ipv6"
        steps.append(f"[ ! -e {switch} ] || echo 1 >{switch}")
    for folder in ("/run/nscd", *hidden):
        quoted = shlex.quote(str(folder))
        steps.append(f"[ ! -d {quoted} ] || mount -t tmpfs none {quoted}")
    script = "\n".join([*steps, "echo ready", "exec sleep 600"])
    holder = rig.helper("namespaces", "unshare", "-rnm", "sh", "-ec", script)
    wait_for(lambda: holder.out or not holder.running, "the namespaces")
    if not holder.out:
        pytest.skip(f"namespaces cannot be made here: {holder.err.strip()}")
    rig.prefix = ["nsenter", f"-t{holder.popen.pid}", "-U", "-n", "-m", "-w"]
    rig.prefix.append("--preserve-credentials")


def start_name_server(rig, script):
    assert rig.prefix
    server = rig.helper("dns", *rig.prefix, sys.executable, "-c", script)
    server.until(lambda: server.out, "a name server")


def need_ipv6(rig):
    probe = "import socket; socket.socket(socket.AF_INET6).bind(('::1', 0))"
    if subprocess.run([*rig.prefix, sys.executable, "-c", probe], capture_output=True).returncode:
        pytest.skip("there is no IPv6 loopback")
