title: What closes the gap between points and boxes
source: Beyond Mettes & Snoek, IJCV 2019, Section 3.2
report: {section: Beyond the papers, position: 308}
about: >-
  The default mining, without each of its three departures from the paper, and without all of them. Proposals and
  features are the same in every row. `accuracy` measures classification and `picked-iou` the selection of a proposal.
study: point-supervision
sweep:
  - {name: box, supervision: box}
  - {name: default}
  - {name: no-in-video-negatives, in-video-negatives: 0}
  - {name: spatial-overlap, mining-overlap: spatial}
  - {name: prior-weight-1, prior-weight: 1}
  - {name: published, in-video-negatives: 0, mining-overlap: spatial, prior-weight: 1}
metrics: [video-map@0.2, video-map@0.5, picked-iou, accuracy]
datasets:
  ucf101-24-16: {seeds: 1}
claims:
  - says: With the published mining, points are as good as boxes at IoU 0.2
    metric: video-map@0.2
    of: {name: published}
    not-below: {name: box}
    by: tolerance
  - says: The default mining selects better proposals than the published one
    metric: picked-iou
    of: {name: default}
    above: {name: published}
