title: Proposal quality
source: Mettes & Snoek, IJCV 2019, Figure 9
report: {section: Mettes & Snoek, position: 108}
about: >-
  An oracle adds the true tube to each video's proposals, and removes a share ε of those with an IoU of at most 0.5.
  These are upper bounds; only the row without the oracle is a result.
study: point-supervision
sweep:
  - {oracle: none}
  - {oracle: truth, epsilon: [0, 0.25, 0.5, 0.75, 0.9, 0.95, 1]}
metrics: [video-map@0.2, video-map@0.5, good-proposals]
labels: {epsilon: Share ε of poor proposals removed, none: Baseline, truth: With the true tube}
chart: {x: epsilon, y: [video-map@0.2, video-map@0.5], reference: {oracle: none}}
paper:
  - dataset: ucf-sports
    note: From the text of Section 6.2, which names no threshold; its definition of a poor proposal suggests 0.5.
    rows:
      - {oracle: none, video-map@0.5: 0.23}
      - {oracle: truth, epsilon: [0.5, 0.95, 1], video-map@0.5: [0.32, 0.49, 0.90]}
claims:
  - says: Removing poor proposals raises mAP
    metric: video-map@0.5
    of: {oracle: truth}
    rising: epsilon
  - says: Removing half of them is far from enough
    metric: video-map@0.5
    of: {epsilon: 1}
    above: {epsilon: 0.5}
    by: 0.1
    published: {ucf-sports: 0.58}
