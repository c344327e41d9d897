title: Global and per-video selection
source: Rana & Rawat, NeurIPS 2022, slide "Findings"
report: {section: Rana & Rawat, position: 208}
about: APU ranks the frames of all videos together, or gives each video a share in proportion to its length.
study: sparse-labeling
sweep:
  - {scope: [global, per-video], budget: [0.5, 1]}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels: {budget: Labeled frames (%)}
chart:
  - {x: budget}
  - {x: budget, gain-over: {scope: per-video}}
claims:
  - says: Global selection beats selection per video
    of: {scope: global}
    above: {scope: per-video}
    primary: {budget: 1}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95, mask-frame-hit@0.5, mask-frame-hit@0.7, frame-hit@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95]
