title: Increment per round
source: Rana & Rawat, NeurIPS 2022, slide "Findings"
report: {section: Rana & Rawat, position: 207}
about: >-
  APU reaches 2% of the frames in four rounds, in two, or in one. Each round trains a new network for the same steps. It ranks the
  frames of all videos together, so that a round decides which videos get labels.
study: sparse-labeling
settings: {budget: 2, growth: 100, scope: global}
sweep:
  - {increment: [0.5, 1, 2]}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels: {increment: Frames labeled per round (%)}
chart:
  - {x: increment, series: []}
  - {x: increment, series: [], gain-over: {increment: 2}, title: Paired difference from one round}
claims:
  - says: Small increments beat large ones
    of: {increment: 0.5}
    above: {increment: 2}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95, mask-frame-hit@0.5, mask-frame-hit@0.7, frame-hit@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95]
