"""The user's copy of the notebooks, and JupyterLab on it."""

import json

from whalekit.publish import lab


def test_an_upgrade_refreshes_untouched_notebooks_and_keeps_edited_ones(tmp_path, monkeypatch):
    def write(path, source, **more):
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"cells": [{"source": [source], **more}]}))

    shipped, mine, names = (
        tmp_path / "shipped",
        tmp_path / "我的 notebooks",
        ["edited.ipynb", "run.ipynb", "same.ipynb"],
    )
    monkeypatch.setattr(lab, "NOTEBOOKS", shipped)
    for name in names:
        write(shipped / name, "old")
    assert lab.copy_notebooks(mine) == []
    write(mine / "edited.ipynb", "my work")
    write(mine / "run.ipynb", "old", outputs=["42"])
    for name in names:
        write(shipped / name, "new")
    assert lab.copy_notebooks(mine) == lab.copy_notebooks(mine) == ["edited.ipynb"]
    assert [json.loads((mine / name).read_text())["cells"][0]["source"] for name in names] == [
        ["my work"],
        ["new"],
        ["new"],
    ]


def test_jupyter_listens_on_localhost_and_keeps_its_token(tmp_path):
    command = lab.lab_command(tmp_path, ["--port=9999"])
    assert "--ip=127.0.0.1" in command and command[-1] == "--port=9999"
    assert not any("token" in option.lower() for option in command if str(tmp_path) not in option)
