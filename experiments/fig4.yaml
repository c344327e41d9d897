title: Pseudo-points over time
source: Mettes & Snoek, IJCV 2019, Figure 4
report: {section: Mettes & Snoek, position: 103}
about: >-
  The table gives the IoU of the proposal that each cue picks for a test video's own class. On the demo set, person
  boxes are simulated.
study: point-supervision
sweep:
  - {cue: [person, motion, self-supervision, training-points, center]}
metrics: [picked-iou]
picture: pseudo-point-paths
claims:
  - says: Person boxes lead to the action better than the frame's center does
    metric: picked-iou
    of: {cue: person}
    above: {cue: center}
