import errno
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import forge

from tflite_forge.errors import InputError
from tflite_forge.fetch.pins import source_folder_name
from tflite_forge.output_folder import remove_folders, replace_folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


FILES = st.dictionaries(
    st.sampled_from(["a", "b", "lib/a", "lib/deep/b"]), st.binary(max_size=3), min_size=1
)


@given(st.lists(FILES, min_size=1, max_size=4))
def test_the_folder_holds_the_last_write_and_the_users_files(tmp_path_factory, writes):
    out = tmp_path_factory.mktemp("out")
    (out / "target/lib").mkdir(parents=True)
    (out / "target/lib/mine").write_bytes(b"mine")
    for files in writes:
        replace_folder(out, "target", files)
    assert contents(out / "target") == writes[-1] | {"lib/mine": b"mine"}
    remove_folders(out)
    assert contents(out) == {"target/lib/mine": b"mine"}


def test_a_file_that_we_did_not_write_is_not_replaced(tmp_path):
    (tmp_path / "aar").mkdir()
    (tmp_path / "aar/x.aar").write_bytes(b"mine")
    with pytest.raises(InputError, match="did not write"):
        replace_folder(tmp_path, "aar", {"x.aar": b"ours"})
    assert contents(tmp_path) == {"aar/x.aar": b"mine"}


def test_a_full_disk_leaves_the_old_files(tmp_path, monkeypatch):
    replace_folder(tmp_path, "target", {"lib": b"old", "receipt": b"old"})

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", full)
        replace_folder(tmp_path, "target", {"lib": b"new", "receipt": b"new"})
    assert contents(tmp_path) == {"target/lib": b"old", "target/receipt": b"old"}


def test_an_interrupted_write_leaves_no_receipt_and_can_be_repeated(tmp_path, monkeypatch):
    replace_folder(tmp_path, "target", {"lib": b"old", "receipt": b"old"})
    files = {"lib": b"new", "header": b"new", "receipt": b"new"}
    rename = Path.replace

    def interrupted(path, destination):
        if destination.name == "receipt":
            raise KeyboardInterrupt
        return rename(path, destination)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        replace_folder(tmp_path, "target", files)
    assert "receipt" not in contents(tmp_path / "target")
    replace_folder(tmp_path, "target", files)
    assert contents(tmp_path / "target") == files


def test_clean_leaves_the_users_files_in_the_output_folder_and_the_cache(tmp_path):
    replace_folder(tmp_path / "dist", "target", {"lib/ours": b""})
    mine = ["dist/target/lib/mine", "cache/sources/mine/notes", "cache/other"]
    for name in [*mine, "cache/sources/demo-0123456789ab/a.c", "cache/objects/cas/00/x"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    forge("clean", "--cache", cwd=tmp_path, env={"TFLITE_FORGE_CACHE": str(tmp_path / "cache")})
    assert sorted(contents(tmp_path)) == sorted(mine)


def test_trimming_keeps_what_is_recent_pinned_or_not_ours(tmp_path):
    old = ["objects/cas/00/" + "0" * 64, "sources/demo-0123456789ab/a.c"]
    kept = [f"sources/{source_folder_name('zlib')}/a.c", "sources/mine/a.c", "objects/cas/00/mine"]
    recent = "objects/cas/01/" + "1" * 64
    for name in [*old, *kept, recent]:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        for each in (path, path.parent) if name != recent else ():
            os.utime(each, (0, 0))
    printed = forge("clean", "--trim", "30", env={"TFLITE_FORGE_CACHE": str(tmp_path)}).stdout
    assert f"{tmp_path}/objects" in printed
    assert {name for name in contents(tmp_path) if not name.endswith(".lock")} == {*kept, recent}
