"""Pretrained encoders, and the device and precision that they run at."""

import os
from typing import Any

import torch

from triptych.config.errors import TriptychError

# Hugging Face's libraries read these on import, so models get Transformers through this module only.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")


def device() -> torch.device:
    """Return the GPU if there is one, and otherwise the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16() -> bool:
    """Tell whether the device has bfloat16 of its own. Emulated, it is slower than float32."""
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision() -> torch.autocast:
    """Return a context in which the device computes in bfloat16, if it has that."""
    return torch.autocast(device().type, torch.bfloat16, enabled=has_bfloat16())


def load_encoder(name: str, **config: Any) -> tuple[Any, Any]:
    """Load the tokenizer, and the model onto the device, from a local folder or by its name on Hugging Face."""
    import transformers

    transformers.logging.disable_progress_bar()
    try:
        model = transformers.AutoModel.from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, dtype=torch.float32, **config
        )
        return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False), model.to(device())
    except (OSError, ValueError) as error:
        raise TriptychError(
            f"Cannot load the encoder {name}: {str(error).splitlines()[0].rstrip('.')}. "
            "Give --encoder a name on Hugging Face, or a folder with a tokenizer and safetensors weights."
        ) from error
