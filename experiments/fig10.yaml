title: Noisy points
source: Mettes & Snoek, IJCV 2019, Figure 10
report: {section: Mettes & Snoek, position: 110}
about: Each point is moved by Gaussian noise. The paper prints no numbers for this figure.
study: point-supervision
sweep:
  - {noise: [0, 1, 5, 10, 50, 100]}
metrics: [video-map@0.1..0.6]
labels: {noise: σ (pixels)}
chart:
  - {x: threshold, y: video-map, x-label: IoU threshold}
  - {x: threshold, y: video-map, x-label: IoU threshold, gain-over: {noise: 0}, title: Paired difference from exact points}
paper:
  - dataset: ucf101-24
    note: The curve without noise is that of Table 1.
    rows:
      - {noise: 0, video-map@0.2: 0.393, video-map@0.5: 0.063}
claims:
  - says: Noise of up to 10 pixels does no harm
    metric: [video-map@0.2, video-map@0.5]
    of: {noise: [1, 5, 10]}
    not-below: {noise: 0}
    by: tolerance
    primary: {noise: 10}
  - says: Noise of 50 pixels or more lowers mAP
    metric: video-map@0.4
    of: {noise: [50, 100]}
    below: {noise: 0}
    primary: {noise: 50}
