"""Builds a model op by op, for forms that TensorFlow's converter does not write."""

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers

from .recipe import DEFAULT


def flex_map(**values):
    """Custom options. Lists become typed vectors, as the kernels read no other kind."""
    builder = flexbuffers.Builder()
    with builder.Map():
        for key, value in values.items():
            builder.Key(key)
            if isinstance(value, list):
                builder.TypedVectorFromElements(value)
            elif isinstance(value, float):
                # As converters write it. XNNPACK reads four bytes, whatever the stored width.
                builder.Float(float(np.float32(value)))
            else:
                builder.Add(value)
    return bytes(builder.Finish())


def byte_vector(data):
    return np.frombuffer(data, np.uint8)


class AlignedBuffer(schema.BufferT):
    """The schema asks for data at a multiple of 16, which its Python module ignores."""

    def Pack(self, builder):
        builder.Prep(16, len(self.data))
        return super().Pack(builder)


class Model:
    def __init__(self):
        self.root = schema.ModelT(
            version=3, operatorCodes=[], subgraphs=[], buffers=[schema.BufferT()], signatureDefs=[]
        )

    def signature(self, key=DEFAULT):
        graph = Graph(self.root, key)
        graph.signature.signatureKey = key
        self.root.signatureDefs.append(graph.signature)
        return graph

    def subgraph(self, name):
        return Graph(self.root, name)

    def pack(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.root.Pack(builder), file_identifier=b"TFL3")
        return bytes(builder.Output())


class Graph:
    """A subgraph. Its tensors are known by their indices."""

    def __init__(self, root, name):
        self.root, self.name, self.index = root, name, len(root.subgraphs)
        self.graph = schema.SubGraphT(tensors=[], inputs=[], outputs=[], operators=[], name=name)
        self.signature = schema.SignatureDefT(inputs=[], outputs=[], subgraphIndex=self.index)
        root.subgraphs.append(self.graph)

    def tensor(self, shape, dtype="float32", data=None, quantization=None):
        """A size of -1 is dynamic."""
        index = len(self.graph.tensors)
        tensor = schema.TensorT(
            name=f"{self.name}/{index}",
            shape=[1 if size < 0 else size for size in shape],
            shapeSignature=list(shape) if -1 in shape else None,
            hasRank=True,
            type=getattr(schema.TensorType, dtype.upper()),
            quantization=quantization,
        )
        if data is not None:
            tensor.buffer = len(self.root.buffers)
            self.root.buffers.append(AlignedBuffer(data=byte_vector(data)))
        self.graph.tensors.append(tensor)
        return index

    def constant(self, array):
        return self.tensor(array.shape, array.dtype.name, array.tobytes())

    def input(self, name, shape, dtype="float32"):
        index = self.tensor(shape, dtype)
        self.graph.inputs.append(index)
        self.signature.inputs.append(schema.TensorMapT(name=name, tensorIndex=index))
        return index

    def inputs_like(self, arrays):
        return [self.input(name, array.shape, array.dtype.name) for name, array in arrays.items()]

    def output(self, name, shape, dtype="float32"):
        index = self.tensor(shape, dtype)
        self.graph.outputs.append(index)
        self.signature.outputs.append(schema.TensorMapT(name=name, tensorIndex=index))
        return index

    def outputs_like(self, arrays):
        return [self.output(name, array.shape, array.dtype.name) for name, array in arrays.items()]

    def builtin(self, name, inputs, outputs, options=None):
        """Always at version 1, as a quantizer leaves it whatever the types."""
        operator = self._operator(getattr(schema.BuiltinOperator, name), None, 1, inputs, outputs)
        if options is not None:
            kind = type(options).__name__.removesuffix("T")
            if hasattr(schema.BuiltinOptions, kind):
                operator.builtinOptionsType = getattr(schema.BuiltinOptions, kind)
                operator.builtinOptions = options
            else:
                operator.builtinOptions2Type = getattr(schema.BuiltinOptions2, kind)
                operator.builtinOptions2 = options

    def then(self, name, inputs, shape, options=None):
        """A builtin op whose one output is a new float tensor."""
        result = self.tensor(shape)
        self.builtin(name, inputs, [result], options)
        return result

    def custom(self, name, inputs, outputs, options=None, version=1):
        operator = self._operator(schema.BuiltinOperator.CUSTOM, name, version, inputs, outputs)
        if options is not None:
            operator.customOptions = byte_vector(options)

    def _operator(self, code, custom, version, inputs, outputs):
        codes = self.root.operatorCodes
        known = [(c.builtinCode, c.customCode, c.version) for c in codes]
        if (code, custom, version) not in known:
            known.append((code, custom, version))
            codes.append(schema.OperatorCodeT(min(code, 127), custom, version, code))
        operator = schema.OperatorT(known.index((code, custom, version)), inputs, outputs)
        self.graph.operators.append(operator)
        return operator
