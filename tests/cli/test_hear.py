"""The list of clips that `referee hear` takes."""

import sys

import pytest

from referee.cli.hear import hear
from referee.errors import RefereeError
from tests.support.helpers import refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sep=,\nfile,phrase\na.wav,mao\nb.wav,\n", "list.csv:4: no file or no phrase"),
        ("\n\nclip\twords\na.wav\tmao\n", "list.csv:3: the columns are not named"),
        ("file\na.wav\n", "Start with the line file,phrase"),
        ("", "Start with the line file,phrase"),
    ],
)
def test_a_bad_list_is_refused_with_the_line_as_the_editor_counts_it(tmp_path, text, cause):
    (tmp_path / "list.csv").write_text(text)
    assert cause in refusal("hear", "--list", tmp_path / "list.csv")


def test_with_no_recogniser_it_refuses(tmp_path, monkeypatch):
    monkeypatch.delenv("REFEREE_SPEECH_MODEL")
    monkeypatch.setitem(sys.modules, "referee.speech.sphinx_recogniser", None)
    (tmp_path / "clips.csv").write_text("file,phrase\nmao.wav,mao\n")
    with pytest.raises(RefereeError, match="without a speech recogniser"):
        hear(tmp_path / "clips.csv")
