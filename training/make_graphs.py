"""Write the DeBERTa-v3-base classifier as ONNX graphs without weights.

    python -m training.make_graphs

A traced export would project all 512 relative positions in every layer on every call, and hold the
embedding table in float32. Here the projections are weights, worked out once at load, and the caller looks
up the embeddings. The int8 graph rotates and scales each token on its own, so that DeBERTa's few
huge channels do not swamp the rest. It reads one pair at a time, which keeps the scores in the
processor's cache.
"""

import gzip
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from groundcritic.models.entailment.weights import HEADS, LAYERS, POSITIONS, ROTATION, WIDTH, hadamard
from groundcritic.models.weights import DATA

HEAD = WIDTH // HEADS


class Graph:
    def __init__(self, int8: bool) -> None:
        self.int8 = int8
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: Any, name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        # onnxruntime 1.20 names a fused node after its parts, and refuses two of one name.
        self.nodes.append(helper.make_node(kind, names, [name], name, **attributes))
        return name

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"{array.dtype}{array.shape}" if array.size > 8 else f"{array.dtype}:{array.tolist()}"
        self.tensors[name] = numpy_helper.from_array(array, name)
        return name

    def weight(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="bound-at-load")
        self.tensors[name] = tensor
        return name

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight", WIDTH), self.weight(f"{name}.bias", WIDTH)
        return self.op("LayerNormalization", x, scale, bias, epsilon=1e-7)

    def dense(self, x: str, name: str, rows: int, columns: int) -> str:
        bias = self.weight(f"{name}.bias", columns)
        if not self.int8:
            return self.op("Gemm", x, self.weight(f"{name}.weight", rows, columns), bias)
        rotated = self.op("MatMul", self.op("Reshape", x, [-1, ROTATION]), hadamard())
        rotated = self.op("Reshape", rotated, [-1, rows])
        peak = self.op("Max", self.op("ReduceMax", self.op("Abs", rotated), axes=[1]), np.float32(1e-9))
        step, zero = np.float32(1 / 127), np.uint8(128)
        small = self.op("QuantizeLinear", self.op("Div", rotated, peak), step, zero)
        matrix = self.weight(f"{name}.weight", rows, columns, kind=TensorProto.INT8)
        scales = self.weight(f"{name}.scale", columns)
        product = self.op("MatMulIntegerToFloat", small, matrix, step, scales, zero, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, peak), bias)


def by_distance(g: Graph, vectors: str, table: str, distances: str) -> str:
    """Each token's score against the position vector for its distance to every other token.

    A row holds the scores for all 2T distances. Reading the rows one element shorter shifts each by one,
    which lines them up with the tokens and is much quicker than a gather.
    """
    kind = TensorProto.FLOAT16 if g.int8 else TensorProto.FLOAT
    positions = g.op("Gather", g.weight(table, HEADS, POSITIONS, HEAD, kind=kind), distances, axis=1)
    positions = g.op("Cast", positions, to=TensorProto.FLOAT) if g.int8 else positions
    scores = g.op("MatMul", vectors, g.op("Transpose", positions, perm=[0, 2, 1]))
    flat = g.op("Slice", g.op("Reshape", scores, [0, -1]), "last", [-1], [1])
    return g.op("Slice", g.op("Reshape", flat, "skewed"), [0], "length", [2])


def layer(g: Graph, x: str, name: str) -> str:
    heads = g.op("Reshape", g.dense(x, f"{name}.qkv", WIDTH, 3 * WIDTH), [0, 3, HEADS, HEAD])
    heads = g.op("Transpose", heads, perm=[1, 2, 0, 3])
    query, key, value = (g.op("Gather", heads, part, axis=0) for part in range(3))
    scores = g.op("MatMul", query, g.op("Transpose", key, perm=[0, 2, 1]))
    scores = g.op("Add", scores, by_distance(g, query, f"{name}.position_keys", "distances"))
    from_keys = by_distance(g, key, f"{name}.position_queries", "reversed_distances")
    scores = g.op("Add", scores, g.op("Transpose", from_keys, perm=[0, 2, 1]))
    if name.endswith(f".{LAYERS - 1}"):  # Nothing reads the premise's last states.
        scores, x = g.op("Gather", scores, "wanted", axis=1), g.op("Gather", x, "wanted", axis=0)
    mixed = g.op("MatMul", g.op("Softmax", scores, axis=-1), value)
    mixed = g.op("Reshape", g.op("Transpose", mixed, perm=[1, 0, 2]), [-1, WIDTH])
    x = g.op("Add", x, g.dense(mixed, f"{name}.attention.output.dense", WIDTH, WIDTH))
    x = g.norm(x, f"{name}.attention.output.LayerNorm")
    wide = g.op("Gelu", g.dense(x, f"{name}.intermediate.dense", WIDTH, 4 * WIDTH), domain="com.microsoft")
    x = g.op("Add", x, g.dense(wide, f"{name}.output.dense", 4 * WIDTH, WIDTH))
    return g.norm(x, f"{name}.output.LayerNorm")


def build(int8: bool) -> onnx.ModelProto:
    g = Graph(int8)
    length = g.op("Slice", g.op("Shape", "embeddings"), [0], [1], name="length")
    g.op("Sub", length, [1], name="last")
    g.op("Concat", [0], length, g.op("Add", length, "last"), axis=0, name="skewed")
    x = g.norm("embeddings", "embeddings.LayerNorm")
    for number in range(LAYERS):
        x = layer(g, x, f"encoder.layer.{number}")
    g.op("Identity", x, name="states")
    tensor = helper.make_tensor_value_info
    graph = helper.make_graph(
        g.nodes,
        "deberta-v3-base",
        [
            tensor("embeddings", TensorProto.FLOAT, ["tokens", WIDTH]),
            tensor("wanted", TensorProto.INT64, ["wanted"]),
            tensor("distances", TensorProto.INT64, ["distances"]),
            tensor("reversed_distances", TensorProto.INT64, ["distances"]),
        ],
        [tensor("states", TensorProto.FLOAT, ["wanted", WIDTH])],
        list(g.tensors.values()),
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def main() -> None:
    for precision in ("float32", "int8"):
        graph = build(precision == "int8").SerializeToString(deterministic=True)
        (DATA / f"deberta-{precision}.onnx.gz").write_bytes(gzip.compress(graph, mtime=0))


if __name__ == "__main__":
    main()
