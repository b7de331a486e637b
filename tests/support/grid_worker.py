"""A worker for BuildGrid, which ships none: ADDRESS STORAGE FOLDER. It runs in BuildGrid's venv."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import grpc
from buildgrid._protos.build.bazel.remote.execution.v2 import remote_execution_pb2 as api
from buildgrid._protos.google.devtools.remoteworkers.v1test2 import bots_pb2, bots_pb2_grpc

address, storage, folder = sys.argv[1], Path(sys.argv[2], "cas/objects"), Path(sys.argv[3])


def blob(digest):
    return storage / digest.hash[:2] / digest.hash[2:]


def read(kind, digest):
    return kind.FromString(blob(digest).read_bytes() if digest.size_bytes else b"")


def store(data):
    digest = api.Digest(hash=hashlib.sha256(data).hexdigest(), size_bytes=len(data))
    if not blob(digest).exists():
        blob(digest).parent.mkdir(exist_ok=True)
        blob(digest).write_bytes(data)
    return digest


def lay_out(digest, path):
    path.mkdir(parents=True)
    directory = read(api.Directory, digest)
    for each in directory.files:
        store(b"")
        blob(each.digest).chmod(0o755)
        os.link(blob(each.digest), path / each.name)
    for each in directory.directories:
        if path.parent.name == "generated" and path.name in ("src", "tools"):
            if not (kept := folder / each.digest.hash).exists():
                lay_out(each.digest, kept)
            (path / each.name).symlink_to(kept)
        else:
            lay_out(each.digest, path / each.name)


def execute(action):
    root, command = folder / "root", read(api.Command, action.command_digest)
    shutil.rmtree(root, ignore_errors=True)
    lay_out(action.input_root_digest, root)
    outputs = command.output_paths or command.output_files
    for name in outputs:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
    environment = {each.name: each.value for each in command.environment_variables}
    child = subprocess.run(command.arguments, cwd=root, env=environment, capture_output=True)
    result = api.ActionResult(exit_code=child.returncode, stderr_digest=store(child.stderr))
    for name in (each for each in outputs if (root / each).is_file()):
        result.output_files.add(path=name, digest=store((root / name).read_bytes()))
    return result


bots = bots_pb2_grpc.BotsStub(grpc.insecure_channel(address))
session = bots_pb2.BotSession(bot_id=folder.name, status=bots_pb2.OK)
request = bots_pb2.CreateBotSessionRequest(bot_session=session)
session = bots.CreateBotSession(request, timeout=30, wait_for_ready=True)
while True:
    for lease in session.leases:
        if lease.state == bots_pb2.PENDING:
            lease.state = bots_pb2.ACTIVE
        else:
            lease.result.Pack(execute(api.Action.FromString(lease.payload.value)))
            lease.state = bots_pb2.COMPLETED
    update = bots_pb2.UpdateBotSessionRequest(name=session.name, bot_session=session)
    session = bots.UpdateBotSession(update, timeout=30)
