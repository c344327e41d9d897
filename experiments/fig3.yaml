title: Pseudo-points on a frame
source: Mettes & Snoek, IJCV 2019, Figure 3
report: {section: Mettes & Snoek, position: 102}
about: The five cues of Section 4.1. On the demo set, person boxes are simulated.
study: point-supervision
sweep:
  - {cue: [person, motion, self-supervision, training-points, center]}
metrics: [weight]
picture: pseudo-points
claims:
  - says: Person boxes and motion follow the action more closely than the training points' mean
    metric: weight
    of: {cue: [person, motion]}
    above: {cue: training-points}
    primary: {cue: motion}
    published: {ucf-sports or ucf101-24: 0.32}
