"""On Windows: an agent that never looks. It takes a file of actions, each of whose `kind` is a function here."""

import ctypes
import json
import subprocess
import sys
import time
from pathlib import Path

user32 = ctypes.windll.user32
KEYS = {"Ctrl": 0x11, "Shift": 0x10, "Enter": 0x0D, "\n": 0x0D, "Tab": 0x09, "Escape": 0x1B, "Backspace": 0x08}
STEP_SECONDS = 0.7
"""So that two steps are no double click, and the app has drawn."""


def chord(*codes):
    for code, flags in (*((code, 0) for code in codes), *((code, 2) for code in reversed(codes))):
        user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), flags, None)


def pointer(x, y, flags=0, wheel=0):
    """Each event names its place, since Wine may hear late from X where the pointer was before."""
    across, down = (-(-at * 65536 // user32.GetSystemMetrics(side)) for side, at in enumerate((x, y)))
    user32.mouse_event(0x8001 | flags, across, down, wheel, None)


def move(x, y):
    user32.SetCursorPos(x, y)
    pointer(x, y)
    time.sleep(0.1)


def click(x, y):
    move(x, y)
    pointer(x, y, 2)
    pointer(x, y, 4)


def scroll(x, y, notches):
    move(x, y)
    for _ in range(abs(notches)):
        pointer(x, y, 0x800, -120 if notches > 0 else 120)


def press(keys):
    chord(*(KEYS.get(key) or ord(key) for key in keys.split("+")))


def type(text):
    for letter in text:
        code = KEYS.get(letter) or user32.VkKeyScanW(ord(letter))
        chord(*([KEYS["Shift"]] if code & 0x100 else []), code & 0xFF)


def open_console():
    command = [sys.executable, "-c", "import time; time.sleep(3)"]
    subprocess.run(command, creationflags=subprocess.CREATE_NEW_CONSOLE, check=True)


def leave_child(pid_file):
    Path(pid_file).write_text(str(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid))


def call_driver(tool):
    (server,) = json.loads(Path(sys.argv[2]).read_bytes())["mcpServers"].values()
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": {}}}
    with subprocess.Popen([server["command"], *server["args"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as link:
        link.stdin.write(json.dumps(request).encode() + b"\n")
        link.stdin.flush()
        assert "result" in json.loads(link.stdout.readline())


def wait(seconds):
    subprocess.run([sys.argv[2], str(seconds)], check=True)


for step in json.loads(Path(sys.argv[1]).read_bytes()):
    if (kind := step.pop("kind")) != "done":
        globals()[kind](**step)
        time.sleep(STEP_SECONDS)
