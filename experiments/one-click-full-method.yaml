title: One click, against the paper's full method
source: Beyond Mettes & Snoek, IJCV 2019, Section 4
report: {section: Beyond the papers, position: 300}
about: >-
  Every row gets the same inexact click per instance. The paper's method has its published mining, and its pseudo-points by
  Equation 11. Ours is compared with it once without a pretrained model, and once with the same person boxes. The temporal
  pseudo-point is left out, since one click gives no duration. On the demo set, person boxes are simulated.
study: point-supervision
settings: {stride: 1000000, clicks: inexact, in-video-negatives: 0, mining-overlap: spatial, prior-weight: 1, person-match: center}
sweep:
  - {name: paper, cue: [none, training-points, center, self-supervision, motion, person]}
  - {study: one-click, method: [ours, ours-persons]}
metrics: [video-map@0.2, video-map@0.5, picked-iou, accuracy]
labels: {paper: The paper's method, point-supervision: proposals, one-click: Tracker, ours: nothing pretrained (ours), ours-persons: person boxes (ours), person: person boxes}
chart: {kind: comparison, y: video-map@0.5}
claims:
  - says: With nothing pretrained, ours beats the paper's method with any pseudo-point
    metric: video-map@0.5
    of: {method: ours}
    above: {cue: [none, training-points, center, self-supervision, motion]}
    primary: {cue: motion}
  - says: With the same person boxes, ours beats the paper's method
    metric: video-map@0.5
    of: {method: ours-persons}
    above: {cue: person}
