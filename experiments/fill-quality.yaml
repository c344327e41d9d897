title: Filling sparse boxes
source: This project; the commands suggest and fill
report: {section: Beyond the papers, position: 307}
about: >-
  The mean IoU of filled boxes with every true box of the test videos, labeled frames included. Frames are suggested
  all at once from no labels, or in two rounds, where the last third knows the first labels. Linear interpolation between evenly spaced frames
  is what labeling tools offer. Every method is told where an instance starts and ends.
study: fill-quality
sweep:
  - {frames: [suggested, even], fill: [flow, linear], budget: [3, 6, 9, 13.5, 18]}
  - {frames: two-rounds, fill: flow, budget: [3, 6, 9, 13.5, 18]}
seeds: 1
metrics: [mean-iou, mean-confidence]
labels: {budget: Labeled frames (%), mean-iou: Mean IoU, suggested: Suggested frames, two-rounds: Suggested in two rounds, even: Even frames, flow: flow, linear: linear}
table: {columns: budget}
chart:
  - {x: budget, y: mean-iou}
  - {x: budget, y: mean-iou, gain-over: {frames: even, fill: linear}}
claims:
  - says: Flow beats linear interpolation on the same frames
    metric: mean-iou
    of: {frames: [suggested, even], fill: flow}
    above: {fill: linear}
    primary: {frames: even, budget: 6}
  - says: With flow, suggested frames beat even ones from 6% on
    metric: mean-iou
    of: {frames: suggested, fill: flow, budget: [6, 9, 13.5, 18]}
    above: {frames: even, fill: flow}
    primary: {budget: 6}
  - says: 6% of the frames give a mean IoU of 0.90
    metric: mean-iou
    of: {frames: suggested, fill: flow, budget: 6}
    not-below: 0.90
  - says: 9% of the frames give a mean IoU of 0.93
    metric: mean-iou
    of: {frames: suggested, fill: flow, budget: 9}
    not-below: 0.93
  - says: 9% of the frames, suggested in two rounds, give a mean IoU of 0.93
    metric: mean-iou
    of: {frames: two-rounds, budget: 9}
    not-below: 0.93
