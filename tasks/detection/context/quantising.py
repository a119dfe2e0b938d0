"""Runs an encoder's linear layers on 8-bit integers, which a CPU multiplies much faster than floats.

The two `torch.ops.onednn` operators are not documented, so pyproject.toml bounds the version of torch, and a test
compares `IntegerLinear` with the float layer.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from triptych.tasks.detection.encoders import device

SAMPLE = (
    "The Senate voted 52 to 48 on Tuesday to approve a $3.4 billion plan for the nation’s ports, handing the president "
    "a badly needed victory. “This is a disgrace, and the voters will not forget it,” said Senator Maren Voss, who has "
    "long opposed the measure. Mr. Quill, a former governor, did not respond to a request for comment. Why did it take "
    "so long? Critics say that the White House bungled the talks; aides insist it was always going to be close."
)
"""An invented text, from which each layer learns what its input usually is."""

_HIGHEST_INPUT = 255
_HIGHEST_WEIGHT = 63
"""AVX2 adds two products in 16 bits, which larger weights could overflow."""


def can_quantise() -> bool:
    """Tell whether encoders run on a CPU that has the instructions that make integers quicker."""
    has_avx = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return device().type == "cpu" and has_avx and bool(torch.backends.mkldnn.is_available())


def quantise(model: nn.Module, sample: Mapping[str, Tensor]) -> None:
    """Replace each linear layer that the model uses. `sample` is SAMPLE as the model's tokenizer gives it."""
    usual: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        usual[layer] = inputs[0].flatten(0, -2).median(0).values

    names = {layer: name for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
    for layer in names:
        layer.register_forward_pre_hook(note)
    model(**sample)
    for layer, centre in usual.items():
        model.set_submodule(names[layer], IntegerLinear(layer, centre))


class IntegerLinear(nn.Module):
    """A linear layer that rounds its weights once, and each piece's input on a scale of its own.

    PyTorch's ready-made layer has one scale for all pieces, and a few of RoBERTa's are far larger than the rest.
    A few columns are always large too, so the usual input is subtracted first and its effect kept in the bias.
    """

    def __init__(self, layer: nn.Linear, centre: Tensor) -> None:
        super().__init__()
        self.centre, self.scales = centre, layer.weight.abs().amax(1).clamp(min=1e-12) / _HIGHEST_WEIGHT
        rounded = (layer.weight / self.scales[:, None]).round()
        self.packed = torch.ops.onednn.qlinear_prepack(rounded.to(torch.int8), None)
        self.zero_points = torch.zeros(layer.out_features, dtype=torch.long)
        self.sums_and_bias = torch.stack([rounded.sum(1) * self.scales, layer.forward(centre)])

    def forward(self, inputs: Tensor) -> Tensor:
        """Apply the layer to floats, and return floats."""
        rows = inputs.flatten(0, -2) - self.centre
        lowest = rows.amin(1, keepdim=True)
        step = (rows.amax(1, keepdim=True) - lowest).clamp(min=1e-6) / _HIGHEST_INPUT
        rounded = rows.sub_(lowest - step / 2).div_(step).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 0, self.packed, self.scales, self.zero_points, None, 1.0, 0, torch.float32, "none", [], ""
        )
        outputs = products.mul_(step).addmm_(nn.functional.pad(lowest, (0, 1), value=1), self.sums_and_bias)
        return outputs.unflatten(0, inputs.shape[:-1])
