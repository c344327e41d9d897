"""The input of the transformers peers."""
import numpy as np
import torch

IMAGENET_MEAN = torch.tensor([0.485, 0.456, 0.406])
IMAGENET_STANDARD_DEVIATION = torch.tensor([0.229, 0.224, 0.225])


def read_frames(path, width, height):
    """Reads raw BGR frames."""
    return np.fromfile(path, np.uint8).reshape(-1, height, width, 3)


def normalize_frame(bgr):
    """Returns an RGB tensor of shape [1, 3, height, width]."""
    pixels = (torch.from_numpy(bgr).flip(2) / 255 - IMAGENET_MEAN) / IMAGENET_STANDARD_DEVIATION
    return pixels.permute(2, 0, 1)[None].contiguous()
