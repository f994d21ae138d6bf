"""The recogniser's graph, worked out by PyTorch, which can give its gradients."""

from collections.abc import Callable
from typing import Any

import torch
from openvino import passes
from torch.nn import functional

Tensor = Any
Known = dict[Any, Tensor]
"""By output of the graph."""


def fix_shape(model: Any, shape: list[int]) -> None:
    """So that nothing is left of the layers that only work out shapes."""
    model.reshape(shape)
    folding = passes.Manager()
    folding.register_pass(passes.ConstantFolding())
    folding.run_passes(model)


def evaluate(output: Any, known: Known) -> Tensor:
    return _value_of(output, dict(known))


def _value_of(output: Any, values: Known) -> Tensor:
    if output not in values:
        node = output.get_node()
        inputs = [_value_of(each, values) for each in node.input_values()]
        values[output] = _OPERATIONS[node.get_type_name()](node, *inputs)
    return values[output]


def _padded(node: Any, values: Tensor) -> Tensor:
    (top, left), (bottom, right) = node.get_pads_begin(), node.get_pads_end()
    has_pads = top or left or bottom or right
    return functional.pad(values, (left, right, top, bottom)) if has_pads else values


def _convolution(node: Any, values: Tensor, weights: Tensor) -> Tensor:
    groups = len(weights) if weights.dim() == 5 else 1
    kernels = weights.reshape(-1, *weights.shape[-3:])
    padded = _padded(node, values).contiguous(memory_format=torch.channels_last)
    return functional.conv2d(padded, kernels, stride=node.get_strides(), groups=groups)


def _slice(_: Any, values: Tensor, start: Tensor, stop: Tensor, __: Tensor, axis: Tensor) -> Tensor:
    return values.narrow(int(axis), int(start), int(stop - start))


_OPERATIONS: dict[str, Callable[..., Tensor]] = {
    "Add": lambda _, one, other: one + other,
    "AvgPool": lambda node, values: functional.avg_pool2d(values, node.get_kernel()),
    "BatchNormInference": lambda _, values, scale, shift, mean, variance: functional.batch_norm(
        values, mean, variance, scale, shift
    ),
    "Concat": lambda node, *parts: torch.cat(parts, node.get_axis()),
    "Constant": lambda node: torch.from_numpy(node.data.copy()),
    "Convolution": _convolution,
    "Divide": lambda _, one, other: one / other,
    "Erf": lambda _, values: values.erf(),
    "GroupConvolution": _convolution,
    "HardSigmoid": lambda _, values, slope, shift: (values * slope + shift).clamp(0, 1),
    "MatMul": lambda node, one, other: one @ (other.mT if node.get_transpose_b() else other),
    "MaxPool": lambda node, values: functional.max_pool2d(
        _padded(node, values), node.get_kernel(), node.get_strides()
    ),
    "Multiply": lambda _, one, other: one * other,
    "Power": lambda _, values, exponent: values ** float(exponent),
    "ReduceMean": lambda _, values, axes: values.mean(axes.ravel().tolist(), keepdim=True),
    "Relu": lambda _, values: values.relu(),
    "Reshape": lambda node, values, _: values.reshape(list(node.shape)),
    "Sigmoid": lambda _, values: values.sigmoid(),
    "Slice": _slice,
    "Softmax": lambda node, values: values.softmax(node.get_axis()),
    "Sqrt": lambda _, values: values.sqrt(),
    "Squeeze": lambda node, values, _: values.reshape(list(node.shape)),
    "Subtract": lambda _, one, other: one - other,
    "Transpose": lambda _, values, order: values.permute(order.tolist()),
}
