"""The speech model's download, from a server of the test's own."""

import hashlib
import importlib.machinery
import socket
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from referee.devices import synthesis
from referee.errors import RefereeError
from referee.speech import model
from referee.speech.recogniser import NoRecogniser
from referee.storage import downloads, files


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.delenv("REFEREE_OFFLINE")
    monkeypatch.delenv("REFEREE_SPEECH_MODEL")
    monkeypatch.setitem(sys.modules, "referee.speech.sphinx_recogniser", None)  # slow to load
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
            return addresses

        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield offer
        server.shutdown()


def test_the_first_address_with_the_right_hash_is_unpacked_and_kept(served):
    served("missing.zip", "tampered.zip", "good.zip")
    assert (model.find_model() / "README").read_text() == "the model"
    served()
    assert model.find_model().name == model.NAME


def test_with_no_good_address_it_falls_back_and_gives_each_cause(served):
    served("missing.zip", "tampered.zip")
    notices = []
    assert not model.load_recogniser(None, notices.append).reliable
    [notice] = notices
    assert "from 127.0.0.1 (404 " in notice and "wrong hash" in notice
    assert f"missing.zip in {files.cache()}" in notice


def cause_of(address):
    with pytest.raises(RefereeError) as failure:
        downloads.fetch("model.zip", model.SHA256, [address])
    assert "ConnectionPool" not in str(failure.value)
    return str(failure.value)


def test_a_failed_connection_gives_its_first_cause(served, monkeypatch):
    [address] = served("good.zip")
    assert "SSL" in cause_of(address.replace("http", "https"))
    monkeypatch.setattr(downloads, "TIMEOUT", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/good.zip"
        assert "refused" in cause_of(address)
        silent.listen()
        assert "timed out" in cause_of(address)


def test_a_cache_that_cannot_be_written_is_named(served):
    files.cache().write_text("not a folder")
    assert str(files.cache()) in cause_of(*served("good.zip"))


def test_a_damaged_archive_does_not_stop_the_game(served):
    served("good.zip")
    files.cache().mkdir()
    (files.cache() / f"{model.NAME}.zip").write_text("half")
    notices = []
    assert not model.load_recogniser(None, notices.append).reliable
    assert "is damaged" in notices[0]


def test_with_no_library_there_is_no_recogniser(monkeypatch):
    for library in ("vosk", "pocketsphinx"):
        monkeypatch.setitem(sys.modules, library, None)
    for module in ("vosk_recogniser", "sphinx_recogniser"):
        monkeypatch.delitem(sys.modules, f"referee.speech.{module}", raising=False)
    notices = []
    assert isinstance(model.load_recogniser(None, notices.append), NoRecogniser)
    assert "Vosk cannot load" in notices[0] and "no speech" in notices[0]


def test_a_voice_that_cannot_be_downloaded_gives_its_cause(served, monkeypatch):
    piper = SimpleNamespace(__spec__=importlib.machinery.ModuleSpec("piper", None))
    monkeypatch.setitem(sys.modules, "piper", piper)
    monkeypatch.setattr(synthesis, "_PIPER_FOLDER", *served("voices"))
    notices = []
    assert "Piper" not in dict(synthesis.synthesisers(notices.append))
    assert "404" in notices[0]
