"""evaluate.py TRUTH DETECTIONS: video and frame mAP in NumPy, with no loop over rows or tubes.

It assumes the benchmark's input: columns in the order of COLUMNS, and one ground-truth tube per video and label.
"""
import sys
import time

import numpy as np

COLUMNS = [("video", "S20"), ("frame", "i8"), ("label", "S10"), ("track", "i8"), ("box", "f8", 4)]


def read_csv(path, columns):
    return np.loadtxt(path, dtype=columns, delimiter=",", skiprows=1)


def encode_column(truth, detections, column):
    names, codes = np.unique(np.concatenate([truth[column], detections[column]]), return_inverse=True)
    return len(names), codes[: len(truth)], codes[len(truth) :]


def compute_iou(a, b):
    intersection = (np.minimum(a[:, 2:], b[:, 2:]) - np.maximum(a[:, :2], b[:, :2])).clip(0).prod(1)
    return intersection / ((a[:, 2:] - a[:, :2]).prod(1) + (b[:, 2:] - b[:, :2]).prod(1) - intersection)


def compute_mean_ap(label, score, target, overlap, truth_counts, thresholds):
    """Return the mAP per threshold. Each target matches its highest-scoring detection with overlap >= threshold."""
    order = np.lexsort((-score, label))
    label, target, overlap = label[order], target[order], overlap[order]
    starts = np.searchsorted(label, np.arange(1, len(truth_counts)))
    mean_aps = []
    for threshold in thresholds:
        candidates = np.flatnonzero(overlap >= threshold)
        hits = np.zeros(len(label), bool)
        hits[candidates[np.unique(target[candidates], return_index=True)[1]]] = True
        aps = []
        for class_hits, count in zip(np.split(hits, starts), truth_counts):
            ranks = np.flatnonzero(class_hits) + 1
            precision = np.arange(1, len(ranks) + 1) / ranks
            if count:
                aps.append(np.maximum.accumulate(precision[::-1]).sum() / count)
        mean_aps.append(np.mean(aps))
    return mean_aps


start = time.process_time()
truth, detections = read_csv(sys.argv[1], COLUMNS), read_csv(sys.argv[2], COLUMNS + [("score", "f8")])
video_count, true_video, video = encode_column(truth, detections, "video")
label_count, true_label, label = encode_column(truth, detections, "label")
true_tube, tube = true_video * label_count + true_label, video * label_count + label

truth_row_index = np.full((video_count * label_count, max(truth["frame"].max(), detections["frame"].max()) + 1), -1)
truth_row_index[true_tube, truth["frame"]] = np.arange(len(truth))
row = truth_row_index[tube, detections["frame"]]
has_truth = row >= 0
overlap = np.zeros(len(detections))
overlap[has_truth] = compute_iou(detections["box"][has_truth], truth["box"][row[has_truth]])
true_box_counts = np.bincount(true_label, minlength=label_count)
frame_map = compute_mean_ap(label, detections["score"], row, overlap, true_box_counts, [0.5])

keys = tube * (detections["track"].max() + 1) + detections["track"]
_, first_row, track, length = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
true_length = np.bincount(true_tube, minlength=video_count * label_count)
union = length + true_length[tube[first_row]] - np.bincount(track, has_truth)
video_map = compute_mean_ap(
    label[first_row],
    np.bincount(track, detections["score"]) / length,
    tube[first_row],
    np.bincount(track, overlap) / union,
    (true_length.reshape(video_count, label_count) > 0).sum(0),
    [0.2, *np.arange(10, 20) / 20],
)

print(f"seconds,{time.process_time() - start}")
print(f"video-map@0.2,{video_map[0]}\nvideo-map@0.5,{video_map[1]}")
print(f"video-map@0.5:0.95,{np.mean(video_map[1:])}\nframe-map@0.5,{frame_map[0]}")
