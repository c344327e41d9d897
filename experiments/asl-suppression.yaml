title: The parts of APU
source: Rana & Rawat, NeurIPS 2022, slide "Active Sparse Labeling (ASL)"
report: {section: Rana & Rawat, position: 205}
about: >-
  APU in full, and without non-activity suppression, without the proximity term, or without uncertainty. It ranks the frames of all
  videos together, since selection per video gives a short clip at most one label at these budgets, and proximity would have no effect.
study: sparse-labeling
settings: {scope: global}
sweep:
  - {without: [nothing, suppression, proximity, uncertainty], budget: [0.5, 1]}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels:
  budget: Labeled frames (%)
  nothing: APU
  suppression: No suppression
  proximity: No proximity
  uncertainty: No uncertainty
chart:
  - {x: budget}
  - {x: budget, gain-over: {without: nothing}}
claims:
  - says: Non-activity suppression helps
    of: {without: nothing}
    above: {without: suppression}
    primary: {budget: 1}
  - says: Proximity helps
    of: {without: nothing}
    above: {without: proximity}
    primary: {budget: 1}
  - says: Uncertainty helps
    of: {without: nothing}
    above: {without: uncertainty}
    primary: {budget: 1}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95, mask-frame-hit@0.5, mask-frame-hit@0.7, frame-hit@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95]
