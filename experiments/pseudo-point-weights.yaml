title: Pseudo-point weights
source: Mettes & Snoek, IJCV 2019, Sections 4.2.2 and 6.5
report: {section: Mettes & Snoek, position: 111}
about: How well each cue matches the training points. No box and no test video enters. On the demo set, person boxes are simulated.
study: point-supervision
sweep:
  - {cue: [person, motion, center, self-supervision, training-points]}
metrics: [weight]
chart: {kind: bars, y: weight, y-label: Weight λ}
paper:
  - dataset: ucf-sports or ucf101-24
    note: The paper does not say which of its two data sets gave these.
    rows:
      - {cue: [person, motion, center, self-supervision, training-points], weight: [0.76, 0.57, 0.48, 0.32, 0.25]}
claims:
  - says: Person detection has the highest weight
    metric: weight
    of: {cue: person}
    above: {cue: [motion, center, self-supervision, training-points]}
    primary: {cue: motion}
    published: {ucf-sports or ucf101-24: 0.19}
  - says: The others follow as motion, center, self-supervision, training points
    metric: weight
    ordered: [{cue: motion}, {cue: center}, {cue: self-supervision}, {cue: training-points}]
    primary: {cue: motion}
    published: {ucf-sports or ucf101-24: 0.09}
