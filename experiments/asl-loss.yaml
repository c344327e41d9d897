title: Loss for sparse labels
source: Rana & Rawat, NeurIPS 2022, slide "Analyzing various loss formulations"
report: {section: Rana & Rawat, position: 204}
about: >-
  Masking trains on labeled frames alone. Interpolation adds pseudo-labels at full weight, and MGW weights them by
  their distance from a label. All three get the same random frames. At 6%, a clip of J-HMDB has two labels to interpolate between.
study: sparse-labeling
settings: {selector: random}
sweep:
  - {loss: [masking, interpolation, mgw], budget: [1, 6]}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels: {budget: Labeled frames (%), mgw: MGW}
chart:
  - {x: budget}
  - {x: budget, gain-over: {loss: masking}}
claims:
  - says: Interpolation beats masking
    of: {loss: interpolation}
    above: {loss: masking}
    primary: {budget: 6}
  - says: MGW beats masking
    of: {loss: mgw}
    above: {loss: masking}
    primary: {budget: 6}
  - says: MGW beats interpolation
    of: {loss: mgw}
    above: {loss: interpolation}
    primary: {budget: 6}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95, mask-frame-hit@0.5, mask-frame-hit@0.7, frame-hit@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95]
