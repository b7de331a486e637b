import platform

import pytest
from support.cli import forge

from tflite_forge.cli import program
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import conda, tools
from tflite_forge.fetch.pins import tool_pins


def pretend(monkeypatch, system, machine):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)


def test_windows_users_are_sent_to_wsl(monkeypatch, capsys):
    pretend(monkeypatch, "Windows", "AMD64")
    with pytest.raises(SystemExit):
        program.run(["tflite-forge", "doctor"])
    assert "WSL" in capsys.readouterr().err


def test_a_host_with_no_tools_is_named(monkeypatch):
    pretend(monkeypatch, "Linux", "riscv64")
    with pytest.raises(ForgeError, match="riscv64"):
        tools.packages_of("clang")


@pytest.mark.parametrize(("system", "machine"), tools.HOSTS)
def test_every_host_gets_the_pinned_version(monkeypatch, system, machine):
    pretend(monkeypatch, system, machine)
    monkeypatch.setattr(conda, "solve", lambda specs, host: (specs, host))
    pin, host = tool_pins()["clang"], tools.HOSTS[system, machine]
    assert tools.packages_of("clang") == pin.packages.get(host, (pin.specs, host))
    assert all(spec.endswith(f"=={pin.version}") for spec in pin.specs)


@pytest.mark.parametrize(
    ("target", "said"), [("ios", "Mac with Xcode"), ("android-armeabi-v7a", "ANDROID_NDK_HOME")]
)
def test_a_missing_kit_is_named_before_any_download(tmp_path, target, said):
    bare = dict.fromkeys(["ANDROID_NDK_HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT", "PATH"], "")
    bare |= {"HOME": str(tmp_path), "TFLITE_FORGE_CACHE": str(tmp_path)}
    assert said in forge("build", "--platform", target, env=bare, exits=2).stderr
    assert not list(tmp_path.iterdir())
