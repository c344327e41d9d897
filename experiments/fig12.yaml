title: Where pseudo-points help and where they fail
source: Mettes & Snoek, IJCV 2019, Figure 12
report: {section: Mettes & Snoek, position: 113}
about: On the demo set, person boxes are simulated.
study: point-supervision
sweep:
  - {cue: [none, person, motion, self-supervision, center, training-points]}
metrics: [picked-iou]
picture: gains-and-failures
claims:
  - says: Person detection leads to tubes that fit better
    metric: picked-iou
    of: {cue: person}
    above: {cue: none}
