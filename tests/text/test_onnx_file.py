"""Our ONNX files, read by the format's own package."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from conceptree.text import onnx_file


def test_the_package_reads_back_what_was_written():
    weights = np.arange(-300, 300, dtype=np.float32).reshape(200, 3).T
    nodes = [
        onnx_file.node("LeakyRelu", ["x"], "bent", alpha=0.25),
        onnx_file.node("MatMul", ["bent", "weights"], "wide"),
        onnx_file.node("ReduceMax", ["wide"], "y", axes=[-1], keepdims=1),
    ]
    written = onnx_file.model(nodes, [onnx_file.tensor("weights", weights)], "xy", {"": 17})
    onnx.checker.check_model(model := onnx.load_from_string(written), full_check=True)
    np.testing.assert_array_equal(numpy_helper.to_array(model.graph.initializer[0]), weights)
    attributes = [attribute for node in model.graph.node for attribute in node.attribute]
    found = {attribute.name: helper.get_attribute_value(attribute) for attribute in attributes}
    assert found == {"alpha": 0.25, "axes": [-1], "keepdims": 1}
