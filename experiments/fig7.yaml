title: Error diagnosis
source: Mettes & Snoek, IJCV 2019, Figure 7
report: {section: Mettes & Snoek, position: 106}
about: >-
  The five types of Appendix A among each class's top detections, up to R, its number of test instances. A correct
  detection has an IoU of 0.5.
study: point-supervision
sweep:
  - {supervision: [point, box]}
metrics:
  - errors-correct@0.1..1
  - errors-localization@0.1..1
  - errors-confusion@0.1..1
  - errors-background-own@0.1..1
  - errors-background-other@0.1..1
labels:
  errors-correct: Correct
  errors-localization: Localization
  errors-confusion: Confusion
  errors-background-own: Background of a positive video
  errors-background-other: Background of a negative video
table:
  columns: cells
  metrics: [errors-correct@1, errors-localization@1, errors-confusion@1, errors-background-own@1, errors-background-other@1]
chart:
  kind: stack
  y: [errors-correct, errors-localization, errors-confusion, errors-background-own, errors-background-other]
  x-label: Top detections, as a share of R
  y-label: Share of those detections
claims:
  - says: Points and boxes make the same errors
    metric: [errors-correct@1, errors-localization@1, errors-confusion@1, errors-background-own@1, errors-background-other@1]
    of: {supervision: point}
    within: tolerance
    from: {supervision: box}
    primary: {metric: errors-localization@1}
  - says: Localization is the main error
    metric: [errors-localization@1, errors-confusion@1, errors-background-own@1, errors-background-other@1]
    of: {metric: errors-localization@1}
    above: {metric: [errors-confusion@1, errors-background-own@1, errors-background-other@1]}
    primary: {supervision: point, metric: errors-confusion@1}
  - says: Background is seldom ranked high
    metric: [errors-background-own@1, errors-background-other@1]
    below: 0.1
    primary: {supervision: point, metric: errors-background-other@1}
