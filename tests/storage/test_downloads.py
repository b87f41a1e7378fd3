"""The speech model's download, from a server of the test's own."""

import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from referee.speech import model


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.delenv("REFEREE_OFFLINE")
    monkeypatch.delenv("REFEREE_SPEECH_MODEL")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with zipfile.ZipFile(tmp_path / "good.zip", "w") as archive:
        archive.writestr(f"{model.NAME}/README", "the model")
    (tmp_path / "tampered.zip").write_bytes(b"something else")
    good_hash = hashlib.sha256((tmp_path / "good.zip").read_bytes()).hexdigest()
    monkeypatch.setattr(model, "SHA256", good_hash)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:

        def offer(*names):
            addresses = [f"http://127.0.0.1:{server.server_port}/{name}" for name in names]
            monkeypatch.setattr(model, "ADDRESSES", addresses)

        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield offer
        server.shutdown()


def test_the_first_address_with_the_right_hash_is_unpacked_and_kept(served):
    served("missing.zip", "tampered.zip", "good.zip")
    assert (model.find_model() / "README").read_text() == "the model"
    served()
    assert model.find_model().name == model.NAME


def test_with_no_good_address_it_falls_back_and_says_so(served):
    served("missing.zip", "tampered.zip")
    notices = []
    assert not model.load_recogniser(None, notices.append).reliable
    assert notices == [model.NO_MODEL]
