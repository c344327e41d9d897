title: What points and boxes pick
source: Mettes & Snoek, IJCV 2019, Figure 8
report: {section: Mettes & Snoek, position: 107}
study: point-supervision
sweep:
  - {supervision: [point, box]}
metrics: [picked-iou]
picture: agreement
claims:
  - says: Points and boxes lead to equally good tubes
    metric: picked-iou
    of: {supervision: point}
    within: tolerance
    from: {supervision: box}
