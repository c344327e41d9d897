title: Points against boxes and video labels
source: Mettes & Snoek, IJCV 2019, Figure 6
report: {section: Mettes & Snoek, position: 105}
study: point-supervision
sweep:
  - {supervision: [box, best-proposal, point, video-label]}
metrics: [video-map@0.1..0.6, auc@0.1..0.6, picked-iou, accuracy]
table: {columns: cells}
chart:
  - {x: threshold, y: [video-map, auc], x-label: IoU threshold}
  - {x: threshold, y: [video-map, auc], x-label: IoU threshold, gain-over: {supervision: box}}
paper:
  - dataset: ucf101-24
    note: The figure prints no numbers. These are from Tables 1 and 2.
    rows:
      - {supervision: box, video-map@0.2: 0.399, video-map@0.5: 0.074}
      - {supervision: point, video-map@0.2: 0.393, video-map@0.5: 0.063}
claims:
  - says: The best proposal trains as well as the boxes themselves
    metric: [video-map@0.2, video-map@0.5]
    of: {supervision: best-proposal}
    not-below: {supervision: box}
    by: tolerance
    primary: {metric: video-map@0.2}
  - says: Points are as good as boxes at every threshold
    metric: video-map@0.1..0.6
    of: {supervision: point}
    not-below: {supervision: box}
    by: tolerance
    primary: {metric: video-map@0.2}
  - says: Points beat video labels at IoU 0.2
    metric: video-map@0.2
    of: {supervision: point}
    above: {supervision: video-label}
  - says: Points beat video labels at IoU 0.5
    metric: video-map@0.5
    of: {supervision: point}
    above: {supervision: video-label}
  - says: Boxes beat video labels
    metric: [video-map@0.2, video-map@0.3, video-map@0.4]
    of: {supervision: box}
    above: {supervision: video-label}
    primary: {metric: video-map@0.2}
