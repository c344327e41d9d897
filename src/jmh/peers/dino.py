"""dino.py WEIGHTS FRAMES WIDTH HEIGHT: DINOv2-small in transformers, on one thread.

FRAMES holds raw BGR frames. The first output line is the CPU time in seconds, after one warm-up frame. Each later line
is one token of one frame: the class token, then the patch tokens in row-major order.
"""
import sys
import time

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import Dinov2Config, Dinov2Model

from frames import normalize_frame, read_frames


def load_model(weights_path):
    config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518, patch_size=14)
    return Dinov2Model.from_pretrained(None, config=config, state_dict=load_file(weights_path)).eval()


@torch.inference_mode()
def compute_tokens(model, bgr):
    return model(pixel_values=normalize_frame(bgr)).last_hidden_state[0]


def main(weights_path, frames_path, width, height):
    torch.set_num_threads(1)
    model = load_model(weights_path)
    frames = read_frames(frames_path, int(width), int(height))
    compute_tokens(model, frames[0])
    start_seconds = time.process_time()
    tokens = [compute_tokens(model, frame) for frame in frames]
    print(time.process_time() - start_seconds)
    np.savetxt(sys.stdout, torch.cat(tokens).numpy(), fmt="%.7g", delimiter=",")


main(*sys.argv[1:])
