"""Run a command with an empty /dev, and print the two records that it sends to /dev/log."""

import socket
import subprocess
import sys

subprocess.run(["mount", "-t", "tmpfs", "none", "/dev"], check=True)
with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as log:
    log.bind("/dev/log")
    log.setblocking(False)
    subprocess.run(sys.argv[1:], check=True)
    for _ in range(2):
        print(log.recv(4096).decode())
