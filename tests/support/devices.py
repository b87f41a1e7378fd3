"""A virtual sound card and a streaming camera, both on this machine."""

import math
import os
import subprocess
import tempfile
import threading
import time
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from referee.domain.captures import RATE
from simulator.renderer import Renderer
from tests.support.helpers import until

RAW = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=60"]


class SoundCard:
    """PulseAudio with one null sink. Whatever is played is heard, the referee's voice too."""

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._socket = f"{self._folder.name}/socket"
        self.environment = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "table",
            "PULSE_SOURCE": "table.monitor",
        }
        self._streams = []
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    def plug_in(self):
        folder = self._folder.name
        private = {
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/none",
        }
        modules = [
            f"--load=module-native-protocol-unix socket={self._socket} auth-anonymous=1",
            "--load=module-null-sink sink_name=table norewinds=1",
        ]
        flags = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._start(["pulseaudio", *flags, *modules], private)
        until(self._has_sink)
        # A real microphone is never exactly silent.
        self.hiss = self.play(np.random.default_rng(0).normal(0, 8, 240 * RATE).astype(np.int16))

    def unplug(self):
        while self._streams:
            stream = self._streams.pop()
            stream.terminate()
            stream.wait()

    def play(self, samples):
        with tempfile.NamedTemporaryFile(dir=self._folder.name, delete=False) as file:
            file.write(samples.tobytes())
        return self._start(["pacat", *RAW, file.name])

    def record(self, file):
        return self._start(["parec", *RAW, str(file)])

    def _has_sink(self):
        command = ["pactl", "list", "short", "sinks"]
        return b"table" in subprocess.run(command, env=self._env(), capture_output=True).stdout

    def _env(self):
        return os.environ | self.environment

    def _start(self, command, more=None):
        environment = self._env() | (more or {})
        self._streams.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
        return self._streams[-1]


class StreamingCamera:
    """Serves a scene in real time as a phone's MJPEG stream. It is paused until `start`."""

    def __init__(self, scene):
        self.plugged_in, self.frozen = True, False
        self.started_at, self._until = time.monotonic(), 0
        renderer, self._lock = Renderer(scene), threading.Lock()
        # While it is paused, three pictures take turns.
        self._encoded = lru_cache(3)(
            lambda at: cv2.imencode(".jpg", renderer.picture(at))[1].tobytes()
        )
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.plugged_in = False
        self._server.shutdown()
        self._server.server_close()

    def start(self, until=math.inf):
        """Plays on from where it stopped. At `until`, the table stays as it is."""
        with self._lock:
            self.started_at = time.monotonic() - self._until
            self._until = until

    def wait(self):
        time.sleep(max(0, self.started_at + self._until - time.monotonic()))

    def _jpeg(self, number):
        with self._lock:
            at = min(time.monotonic() - self.started_at, self._until + number % 3 / 15)
            return self._encoded(0 if self.frozen else at)

    def _handler(self):
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if not camera.plugged_in:
                    return self.send_error(503)
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                number = 0
                while camera.plugged_in:
                    jpeg, number = camera._jpeg(number), number + 1
                    head = "--frame\r\nContent-Type: image/jpeg\r\n"
                    head += f"Content-Length: {len(jpeg)}\r\n\r\n"
                    try:
                        self.wfile.write(head.encode() + jpeg + b"\r\n")
                    except OSError:
                        break
                    time.sleep(1 / 15 - time.monotonic() % (1 / 15))
                return None

            def log_message(self, *_):
                pass

        return Handler
