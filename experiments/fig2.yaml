title: Overlap between proposals and points
source: Mettes & Snoek, IJCV 2019, Figure 2
report: {section: Mettes & Snoek, position: 101}
about: >-
  Proposals ranked by Equation 3. The table scores the overlap alone, as a classifier trained without mining
  (0 iterations), and with the paper's five iterations.
study: point-supervision
sweep:
  - {iterations: [0, 5]}
metrics: [video-map@0.2, video-map@0.5, picked-iou]
picture: overlap
claims:
  - says: The overlap alone finds proposals that are good enough to train on
    metric: video-map@0.2
    of: {iterations: 0}
    not-below: {iterations: 5}
    by: tolerance
