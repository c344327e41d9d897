title: Sparse point annotations
source: Mettes & Snoek, IJCV 2019, Table 1
report: {section: Mettes & Snoek, position: 109}
study: point-supervision
sweep:
  - {supervision: box}
  - {supervision: point, stride: [1, 2, 5, 10, 20, 50, 100]}
seeds: 3
metrics: [video-map@0.2, video-map@0.5, speed-up]
labels: {stride: Annotation stride (frames)}
table: {columns: cells}
chart:
  - {x: stride, y: [video-map@0.2, video-map@0.5], log-x: true, reference: {supervision: box}}
  - {x: stride, y: [video-map@0.2, video-map@0.5], log-x: true, gain-over: {supervision: box}}
paper:
  - dataset: ucf101-24
    rows:
      - {supervision: box, video-map@0.2: 0.399, video-map@0.5: 0.074, speed-up: 1.0}
      - supervision: point
        stride: [1, 2, 5, 10, 20, 50, 100]
        video-map@0.2: [0.393, 0.404, 0.389, 0.384, 0.395, 0.379, 0.371]
        video-map@0.5: [0.063, 0.060, 0.068, 0.064, 0.061, 0.064, 0.053]
        speed-up: [9.8, 19.3, 46.0, 85.0, 147.6, 264.6, 359.6]
datasets:
  ucf101-24-16: {seeds: 1}
claims:
  - says: Up to stride 20, points are as good as boxes at IoU 0.2
    metric: video-map@0.2
    of: {supervision: point, stride: [1, 2, 5, 10, 20]}
    not-below: {supervision: box}
    by: tolerance
    primary: {stride: 20}
  - says: Up to stride 20, points are as good as boxes at IoU 0.5
    metric: video-map@0.5
    of: {supervision: point, stride: [1, 2, 5, 10, 20]}
    not-below: {supervision: box}
    by: tolerance
    primary: {stride: 20}
  - says: Strides of 50 and 100 lose little against a point on every frame
    metric: video-map@0.2
    of: {supervision: point, stride: [50, 100]}
    not-below: {supervision: point, stride: 1}
    by: tolerance
    primary: {stride: 100}
  - says: From stride 10, labeling is over 50 times as fast as with boxes
    metric: speed-up
    of: {supervision: point, stride: [10, 20, 50, 100]}
    above: 50
    primary: {stride: 10}
