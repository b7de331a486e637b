"""Rules for the code that depends on the op set: the op resolver, and users' own kernels."""

import os
import re
from pathlib import Path

from tflite_forge import templating
from tflite_forge.errors import InputError
from tflite_forge.files import fingerprint_of
from tflite_forge.plan.units import Plan, UserKernel
from tflite_forge.render.layout import COMPILED_SUFFIXES
from tflite_forge.render.objects import add_flags, selection_flag
from tflite_forge.render.package import Package
from tflite_forge.target import Component

# Users' kernels are compiled as upstream's kernels of the same kind are.
_FLAGS_LIKE = {"core": "tflite_kernels", "flex": "tensorflow_kernels"}


def add_registration(package: Package, plan: Plan, component: Component) -> list[str]:
    own = [kernel for kernel in plan.user_kernels if kernel.component == component]
    objects = [label for kernel in own for label in _add_user_kernel(package, plan, kernel)]
    if component == "core":
        text = templating.render("registration/op_resolver.cc.j2", plan=plan, own=own)
        objects.append(_add_rendered(package, plan, "op_resolver", text, "tflite"))
    elif called := [kernel for kernel in own if kernel.function]:
        text = templating.render("registration/flex_kernels.cc.j2", own=called)
        objects.append(_add_rendered(package, plan, "flex_kernels", text, "flex_jni"))
    return objects


def _add_rendered(package: Package, plan: Plan, name: str, text: str, flags_like: str) -> str:
    return package.add_rule(
        "forge_object",
        f"{plan.target.name}/objects/{name}",
        src=package.add_file(f"registration/{plan.target.name}/{name}.cc", text),
        flags=add_flags(package, plan.target, flags_like),
    )


def _add_user_kernel(package: Package, plan: Plan, kernel: UserKernel) -> list[str]:
    """Copies the sources in, so that no path of the user's reaches a command or a cache key."""
    paths = [path.resolve() for path in kernel.sources]
    root = Path(os.path.commonpath([path.parent for path in paths]))
    labels = []
    for path in paths:
        relative = path.relative_to(root).as_posix()
        if not re.fullmatch(r"[\w./ +-]+", relative, re.ASCII):
            raise InputError(f"{path}: Bazel cannot take this name. Use letters, digits and ._+-")
        # Named by content, so that a file which serves several ops is linked once.
        contents = [each.read_bytes() for each in paths]
        labels.append(f"custom/{fingerprint_of(contents)}/{relative}")
        package.files[labels[-1]] = path.read_bytes()
    return [
        package.add_rule(
            "forge_object",
            f"{plan.target.name}/objects/{label}",
            src=label,
            flags=add_flags(package, plan.target, _FLAGS_LIKE[kernel.component]),
            copts=[selection_flag(["*"])],
            inputs=labels,
        )
        for label in labels
        if label.endswith(COMPILED_SUFFIXES)
    ]
