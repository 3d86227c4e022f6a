"""Outputs appear whole or not at all."""

import os
from pathlib import Path

import pytest

from diorama.errors import UserError
from diorama.files import atomic_output, check_writable, fresh_path, guarding_files, read_text


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(UserError, match=r"cannot write .*kept\.txt: No space"), atomic_output(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with atomic_output(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with atomic_output(pipe) as draft:
        draft.write_text("through")
    assert (os.read(reader, 99), pipe.is_fifo()) == (b"through", True)
    os.close(reader)


@pytest.mark.parametrize(("name", "reason"), [("missing/out.png", "No such file"), (".", "folder")])
def test_an_unwritable_output_is_found_beforehand(tmp_path, name, reason):
    with pytest.raises(UserError, match=reason):
        check_writable(tmp_path / name, "-o")


def test_fresh_names_never_repeat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(5):
        fresh_path("ocean", ".png").touch()
    assert len(list(Path().iterdir())) == 5


def test_text_as_windows_saves_it(tmp_path):
    (path := tmp_path / "notes").write_bytes("\ufeffé\r\nb".encode())
    assert read_text(path) == "é\nb"
    path.write_bytes("é".encode("utf-16"))
    with pytest.raises(UserError, match="notes is not UTF-8"):
        read_text(path)


def test_a_log_behind_standard_output_is_added_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        check_writable(path := Path(f"/dev/fd/{stream.fileno()}"), "OUTPUT")
        with atomic_output(path) as draft:
            draft.write_text("scores\n")
        stream.write("after\n")
    assert log.read_text() == "earlier\nscores\nafter\n"


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("other", ["an input", "--paper"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_file_has_one_role_under_any_name(tmp_path, link, other, order):
    (real := tmp_path / "real").write_text("kept")
    link(alias := tmp_path / "alias", real)
    uses = [lambda: check_writable(alias, "-o"), lambda: read_text(real)]
    if other != "an input":
        uses[1] = lambda: check_writable(real, other)
    first, second = uses[::order]
    with guarding_files():
        first()
        first()
        with pytest.raises(UserError, match="the same file") as refusal:
            second()
    assert "-o" in str(refusal.value) and other in str(refusal.value)


def test_two_outputs_can_share_a_stream_that_leads_to_a_file(tmp_path):
    with (tmp_path / "log").open("w") as stream, guarding_files():
        for role in ("OUTPUT", "TIMING"):
            check_writable(Path(f"/dev/fd/{stream.fileno()}"), role)
        with pytest.raises(UserError, match="the same file"):
            read_text(tmp_path / "log")
