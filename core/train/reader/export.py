"""Writes the adapter and the heads as core/reader/merge.cpp reads them."""

import hashlib

import torch

from ..weights import Arrays, quantized
from .model import GAIN, Reader


@torch.no_grad()
def adapter_arrays(model: Reader) -> Arrays:
    rounded = {}
    exact = {"mean": model.mean, "spread": model.spread}
    for name, dense in model.dense_layers().items():
        exact[f"{name}.evening"] = dense.input_scales
        if dense.adapted:
            rounded[f"{name}.up.weight"] = GAIN * dense.up.T.contiguous()
            rounded[f"{name}.down.weight"] = dense.down
    for kind, head in model.heads.items():
        name = f"heads.{kind}"
        rounded[f"{name}.ends.weight"] = torch.cat([head.first.weight, head.second.weight])
        exact[f"{name}.ends.bias"] = torch.cat([head.first.bias, head.second.bias])
        exact[f"{name}.features"] = head.features
        exact |= head.output.state_dict(prefix=f"{name}.output.")
    exact["swap.hidden.evening"] = (model.mean.abs() + model.spread).rsqrt()
    exact |= {"swap.output.weight": model.swap.weight, "swap.output.bias": model.swap.bias}
    arrays = quantized(rounded) | {name: array.detach().numpy() for name, array in exact.items()}
    digest = hashlib.sha256(
        b"".join(a.tobytes() for a in arrays.values() if not isinstance(a, str))
    )
    return {"id": digest.hexdigest()[:16], **arrays}
