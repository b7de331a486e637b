"""Runs the real command line."""

import json
import os
import subprocess
import sys

from support.corpus import ROOT


def command(*arguments):
    return [sys.executable, "-m", "tflite_forge", *map(str, arguments)]


def forge(*arguments, exits=0, cwd=ROOT, env=None):
    result = subprocess.run(
        command(*arguments), cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == exits, result.stdout + result.stderr
    return result


def forge_json(*arguments, **options):
    return json.loads(forge(*arguments, "--json", **options).stdout)


def repeated(flag, values):
    return [part for value in values for part in (flag, value)]


def build(out, platform, models, *more, **options):
    flags = ["--platform", platform, *repeated("--flex-ops-from", models), "--out", out]
    forge("build", *flags, *more, **options)
    return out


def assert_goldens_match(out, *flags):
    results = forge_json("verify-models", "--out", out, "--require-run", *flags)["results"]
    assert results
    for result in results:
        assert result["status"] == "passed"
        assert "match case.json" in result["detail"]
    return results


def findings(*paths, headers=None, exits=1):
    flags = [*repeated("--path", paths), *(["--headers", headers] if headers else [])]
    report = forge_json("verify-symbols", *flags, exits=exits)
    return {(each["kind"], each["subject"]) for each in report["findings"]}
