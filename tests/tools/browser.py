"""Headless Chromium, driven through its DevTools pipe with a real mouse and keyboard."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()


class Browser:
    def __init__(self) -> None:
        self.profile = tempfile.mkdtemp()
        self.errors: list[str] = []
        self.session: dict[str, str] = {}
        self.unread = b""
        flags = [*FLAGS, f"--user-data-dir={self.profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec timeout 600 chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)
        self.ask("Page.enable")
        self.ask("Runtime.enable")
        self.ask("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        self.process.communicate()  # which closes the pipe, and that ends Chromium
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 20)
            assert more, "Chromium has stopped"
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(str(message["params"]))
        return message

    def ask(self, method: str, **parameters: object) -> Any:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": parameters, **self.session}).encode())
        self.process.stdin.write(b"\0")
        while "id" not in (answer := self.receive()):
            pass
        assert "result" in answer, answer
        return answer["result"]

    def open(self, page: Path) -> None:
        self.ask("Page.navigate", url=page.as_uri())
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def evaluate(self, expression: str) -> Any:
        answer = self.ask("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        return list(self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"))

    def point_at(self, selector: str, text: str = "") -> dict[str, float]:
        """Move the mouse to the first element that matches `selector` and holds `text`."""
        x, y = self.evaluate(f"""{{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const element = all.find(each => each.textContent.includes({json.dumps(text)}));
            element.scrollIntoView({{block: "nearest"}});
            const box = element.getBoundingClientRect();
            [box.left + Math.min(box.width / 2, 40), box.top + box.height / 2]
        }}""")
        self.ask("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        return {"x": x, "y": y}

    def click(self, selector: str, text: str = "") -> None:
        place = self.point_at(selector, text)
        for kind in ("mousePressed", "mouseReleased"):
            self.ask("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.ask("Input.dispatchKeyEvent", type="keyDown", key=key)
            self.ask("Input.dispatchKeyEvent", type="keyUp", key=key)

    def save_screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.ask("Page.captureScreenshot")["data"]))
