"""Makes the index from the compiled survey."""

import re
from collections import defaultdict
from collections.abc import Iterable

from scripts.indexing import registrations
from scripts.indexing.link_graph import LinkGraph
from scripts.indexing.object_file import read_object
from scripts.indexing.survey import Compiled
from tflite_forge.fetch.sources import source_path
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import Index, IndexedFile, Kernel, TensorFlowOp, TfLiteOp


def assemble(compiled: list[Compiled]) -> Index:
    position = {each.file: number for number, each in enumerate(compiled)}
    kernels, definitions = _read_registrations(compiled)
    kernel_files = {compiled[kernel.file].file for group in kernels.values() for kernel in group}
    companions = {
        f"{library.source}/{file}": [f"{library.source}/{other}" for other in others]
        for library in libraries().values()
        for file, others in library.companions.items()
    }
    objects = {each.file: read_object(each.object) for each in compiled}
    graph = LinkGraph(objects, companions, kernel_files)

    tensorflow = source_path("tensorflow")
    tflite_ops: dict[bool, dict[str, TfLiteOp]] = {True: {}, False: {}}
    for found in registrations.tflite_registrations(tensorflow):
        home = position[graph.defining(_mangled(found.function))]
        op = TfLiteOp(home, found.function, found.max_version, found.min_version)
        tflite_ops[found.is_builtin][found.name] = op

    needs: dict[str, Iterable[str]] = {}
    tflite_files = {compiled[op.file].file for ops in tflite_ops.values() for op in ops.values()}
    for each in compiled:
        if each.file in tflite_files or libraries()[each.library].component:
            needs[each.file] = graph.reach([each.file]).sections.keys()
    delegate = graph.reach(each.file for each in compiled if each.library == "flex_delegate")
    for file in kernel_files | {compiled[number].file for number in definitions.values()}:
        needs[file] = graph.reach([file], delegate).sections.keys() - delegate.sections.keys()

    allowlist, text_ops = registrations.allowlisted_ops(tensorflow)
    runnable = sorted(kernels.keys() & definitions.keys())
    return Index(
        files=tuple(
            IndexedFile(
                each.file,
                each.library,
                _sources_read(each),
                tuple(sorted(position[f] for f in needs.get(each.file, ()) if f != each.file)),
            )
            for each in compiled
        ),
        tensorflow_ops={
            op: TensorFlowOp(definitions[op], op in allowlist, tuple(kernels[op]))
            for op in runnable
        },
        unavailable_ops={
            op: "text" if op in text_ops else "allowlisted" if op in allowlist else "desktop"
            for op in sorted((allowlist | text_ops | definitions.keys()) - set(runnable))
        },
        builtin_ops=dict(sorted(tflite_ops[True].items())),
        custom_ops=dict(sorted(tflite_ops[False].items())),
    )


def _read_registrations(compiled: list[Compiled]) -> tuple[dict[str, list[Kernel]], dict[str, int]]:
    by_device: dict[str, dict[str, list[Kernel]]] = defaultdict(lambda: defaultdict(list))
    definitions: dict[str, int] = {}
    for number, each in enumerate(compiled):
        if libraries()[each.library].registers:
            content = each.object.read_bytes()
            definitions |= dict.fromkeys(registrations.defined_ops(content), number)
            for found in registrations.registered_kernels(content):
                by_device[found.device][found.op].append(
                    Kernel(number, found.class_name, found.types)
                )
    # TensorFlow falls back on a kernel for the default device.
    return by_device["DEFAULT"] | by_device["CPU"], definitions


def _sources_read(compiled: Compiled) -> tuple[str, ...]:
    folders = re.findall(r"generated/src/([^/\s]+)-[0-9a-f]+/", compiled.depfile.read_text())
    return tuple(sorted(set(folders) - {"llvm"}))


def _mangled(function: str) -> str:
    return "_ZN" + "".join(f"{len(part)}{part}" for part in function.split("::")) + "Ev"
