"""Opens an ONNX model."""

from pathlib import Path

import cv2
import numpy as np
import onnxruntime

LOOKUP_TABLE = "lookup_table"
"""The key, in a model's metadata, of 256 bytes in hexadecimal."""
_MOST_THREADS = 4  # these networks are too small to gain from more


class ModelError(Exception):
    """A weights file is missing or damaged."""


class Network:
    """An ONNX model with one input, run on the processor."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        """With no `threads` given, it has one for each core, up to four."""
        options = onnxruntime.SessionOptions()
        # Left to itself, onnxruntime counts the cores of the whole machine and pins its threads to them.
        options.intra_op_num_threads = threads or min(cv2.getNumberOfCPUs(), _MOST_THREADS)
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # every picture has another size
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # spinning starves capture
        onnxruntime.disable_telemetry_events()  # Windows' own; `tableref/__init__.py` stops the rest
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise ModelError(f"cannot load the model {path}; reinstall tableref ({error})") from error
        self._input = self._session.get_inputs()[0].name
        table = self._session.get_modelmeta().custom_metadata_map.get(LOOKUP_TABLE)
        self.lookup_table = np.frombuffer(bytes.fromhex(table), np.uint8) if table else None
        """Where it stands for the model's first layers, the input is bytes, with its channels last."""

    def __call__(self, batch: np.ndarray) -> list[np.ndarray]:
        if self.lookup_table is None:
            batch = np.ascontiguousarray(batch, np.float32)
        else:
            batch = cv2.LUT(batch.reshape(len(batch), -1), self.lookup_table).reshape(batch.shape)
        outputs: list[np.ndarray] = self._session.run(None, {self._input: batch})
        return outputs


def sigmoid(logits: np.ndarray) -> np.ndarray:
    chances: np.ndarray = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances
