"""The Java classes are older than the JNI code. The JVM links the two by name alone, so a changed
parameter would show only as a crash."""

import re

from tflite_forge.fetch.sources import fetch_source
from tflite_forge.render.patches import patched_contents

C_FUNCTION = r"Java_org_tensorflow_lite_(?:gpu_|nnapi_|flex_)?(\w+)\(([^)]*)\)\s*\{"
JAVA_METHOD = r"\bnative\s+\S+\s+(\w+)\(([^)]*)\)"


def declared(pattern, code):
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", code, flags=re.DOTALL)
    for name, parameters in re.findall(pattern, code):
        types = [each.split()[0].removeprefix("j") for each in parameters.split(",") if each]
        yield name, [each if each in ("boolean", "int", "long") else "object" for each in types]


def test_each_native_method_passes_what_its_function_takes():
    root, patched = fetch_source("tensorflow"), patched_contents("tensorflow")
    taken = {}
    for path in root.rglob("*_jni.cc"):
        code = patched.get(str(path.relative_to(root)), path.read_bytes()).decode()
        # The first two are the JNIEnv and the class.
        taken |= {name: types[2:] for name, types in declared(C_FUNCTION, code)}
    passed = {
        f"{path.stem}_{name}": types
        for path in fetch_source("tensorflow-java").rglob("*.java")
        for name, types in declared(JAVA_METHOD, path.read_text())
    }
    # Its last argument is a subgraph's number, which is always 0 and which C leaves unread.
    assert passed["TensorImpl_create"].pop() == "int"
    assert len(passed) > 60
    assert passed == {name: taken[name] for name in passed}
