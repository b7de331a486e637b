"""Converts TensorFlow functions, and takes the goldens from the functions themselves."""

import tempfile

import tensorflow as tf
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers
from tensorflow.core.framework import node_def_pb2

from .recipe import Made, Step

BUILTINS = [tf.lite.OpsSet.TFLITE_BUILTINS]
ONLY_FLEX = [tf.lite.OpsSet.SELECT_TF_OPS]
WITH_FLEX = BUILTINS + ONLY_FLEX


def traced(function, **specs):
    """A spec is a tf.TensorSpec, or the shape of a float tensor."""
    named = {
        name: tf.TensorSpec(spec.shape, spec.dtype, name)
        if isinstance(spec, tf.TensorSpec)
        else tf.TensorSpec(spec, tf.float32, name)
        for name, spec in specs.items()
    }
    return tf.function(function, autograph=False).get_concrete_function(**named)


def sort_flex_attributes(data):
    """Protobuf writes a map in any order, which would change the bytes from run to run."""
    for graph in schema.ModelT.InitFromPackedBuf(data, 0).subgraphs:
        for operator in graph.operators or []:
            start, size = operator.largeCustomOptionsOffset, operator.largeCustomOptionsSize
            inside = operator.customOptions
            options = data[start : start + size] if inside is None else inside.tobytes()
            if options:
                node = bytes(flexbuffers.GetRoot(options).AsVector[1].AsStringBytes)
                ordered = node_def_pb2.NodeDef.FromString(node).SerializeToString(
                    deterministic=True
                )
                assert len(ordered) == len(node)
                data = data.replace(node, ordered)
    return data


def convert(signatures, ops, settings):
    with tempfile.TemporaryDirectory() as folder:
        tf.saved_model.save(tf.Module(), folder, signatures)
        converter = tf.lite.TFLiteConverter.from_saved_model(folder, list(signatures))
        converter.target_spec.supported_ops = ops
        for name, value in settings.items():
            assert hasattr(converter, name), name
            setattr(converter, name, value)
        return sort_flex_attributes(bytes(converter.convert()))


def converted(signatures, calls, ops=BUILTINS, settings=None, **comparison):
    """Each call is a signature's key and its inputs, and becomes a step."""
    steps = []
    for key, inputs in calls:
        outputs = signatures[key](**{name: tf.constant(value) for name, value in inputs.items()})
        steps.append(Step(key, inputs, {name: outputs[name].numpy() for name in sorted(outputs)}))
    return Made(convert(signatures, ops, settings or {}), steps, **comparison)


def calibrated_on(calls):
    """Settings for full quantization. With the test's own inputs, no value is clipped."""
    return {"optimizations": [tf.lite.Optimize.DEFAULT], "representative_dataset": lambda: calls}
