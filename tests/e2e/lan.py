"""Two computers on a cable of their own: network namespaces that are joined to nothing else."""

import subprocess

import pytest
from needs import need_programs
from rig import wait_for

HOST, GUEST = "192.168.77.1", "192.168.77.2"


class Computer:
    def __init__(self, rig, *unshare):
        script = "ip link set lo up; echo ready; exec sleep 600"
        holder = rig.helper("computer", *unshare, "sh", "-ec", f"PATH=$PATH:/sbin; {script}")
        wait_for(lambda: holder.out or not holder.running, "a namespace")
        if not holder.out:
            pytest.skip(f"namespaces cannot be made here: {holder.err.strip()}")
        self.pid = holder.popen.pid
        self.enter = ["nsenter", f"-t{self.pid}", "-U", "-n", "--preserve-credentials"]

    def run(self, *command):
        return subprocess.run([*self.enter, *command], capture_output=True, text=True, timeout=60)

    def ip(self, words):
        done = self.run("sh", "-c", f"PATH=$PATH:/sbin; ip {words}")
        if done.returncode:
            pytest.skip(f"a network cannot be made here: {done.stderr.strip()}")

    def add_address(self, address):
        self.ip(f"address add {address}/24 broadcast + dev cable")


class Lan:
    def __init__(self, rig):
        need_programs("unshare", "nsenter", "ip")
        self.rig = rig
        self.host = Computer(rig, "unshare", "-rn")
        self.guest = Computer(rig, *self.host.enter, "unshare", "-n")
        self.host.ip(f"link add cable type veth peer name cable netns {self.guest.pid}")
        for computer, address in ((self.host, HOST), (self.guest, GUEST)):
            computer.add_address(address)
            computer.ip("link set cable up")
        for computer in (self.host, self.guest):
            wait_for(lambda c=computer: c.run("sh", "-c", LINK_IS_UP).returncode == 0, "the cable")

    def server(self, *words, listen=()):
        return self.rig.server(*words, listen=listen, through=self.host.enter)

    def tool(self, *words, user="Ada"):
        return self.rig.start("pacbattle-tool", *words, user=user, through=self.guest.enter)


LINK_IS_UP = "PATH=$PATH:/sbin; ip link show cable | grep -q 'state UP'"
