"""detr.py WEIGHTS FRAMES WIDTH HEIGHT: DETR-ResNet-50 in transformers, on one thread.

FRAMES holds raw BGR frames. The first output line is the CPU time in seconds, after one warm-up frame. Each later line
is one query of one frame: x1, y1, x2 and y2 in pixels, then the 92 class probabilities.
"""
import re
import sys
import time

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

from frames import normalize_frame, read_frames

# From the checkpoint's timm names to those of transformers' own ResNet, so that neither timm nor a download is needed.
RENAMINGS = [
    (r"conv_encoder\.", ""),
    (r"model\.conv1", "model.embedder.embedder.convolution"),
    (r"model\.bn1", "model.embedder.embedder.normalization"),
    (r"layer(\d)\.", lambda match: f"encoder.stages.{int(match[1]) - 1}.layers."),
    (r"conv(\d)", lambda match: f"layer.{int(match[1]) - 1}.convolution"),
    (r"bn(\d)", lambda match: f"layer.{int(match[1]) - 1}.normalization"),
    (r"downsample\.0", "shortcut.convolution"),
    (r"downsample\.1", "shortcut.normalization"),
    (r"out_proj", "o_proj"),
    (r"\.fc(\d)", r".mlp.fc\1"),
]


def rename_parameter(name):
    for pattern, replacement in RENAMINGS:
        name = re.sub(pattern, replacement, name)
    return name


def load_model(weights_path):
    config = DetrConfig(backbone_config=ResNetConfig(out_features=["stage4"]), num_labels=91)
    with torch.device("meta"):
        model = DetrForObjectDetection(config)
    weights = load_file(weights_path)
    parameters = {rename_parameter(name): weights[name] for name in weights if "num_batches_tracked" not in name}
    model.load_state_dict(parameters, strict=True, assign=True)
    return model.eval()


@torch.inference_mode()
def detect_objects(model, bgr):
    height, width, _ = bgr.shape
    output = model(pixel_values=normalize_frame(bgr))
    center, size = output.pred_boxes[0].split(2, dim=1)
    boxes = torch.cat([center - size / 2, center + size / 2], dim=1) * torch.tensor([width, height] * 2)
    return torch.cat([boxes, output.logits[0].softmax(1)], dim=1)


def main(weights_path, frames_path, width, height):
    torch.set_num_threads(1)
    model = load_model(weights_path)
    frames = read_frames(frames_path, int(width), int(height))
    detect_objects(model, frames[0])
    start_seconds = time.process_time()
    predictions = [detect_objects(model, frame) for frame in frames]
    print(time.process_time() - start_seconds)
    np.savetxt(sys.stdout, torch.cat(predictions).numpy(), fmt="%.7g", delimiter=",")


main(*sys.argv[1:])
