title: Sparse frames and whole videos
source: Rana & Rawat, NeurIPS 2022, slide "Findings"
report: {section: Rana & Rawat, position: 209}
about: The same number of labels, spent on frames that APU or chance picks, or on every frame of videos that chance picks.
study: sparse-labeling
sweep:
  - {selector: [whole-videos, random, apu], budget: [0.5, 1]}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels: {budget: Labeled frames (%), apu: APU, random: Random frames, whole-videos: Whole videos}
chart:
  - {x: budget}
  - {x: budget, gain-over: {selector: whole-videos}}
claims:
  - says: Sparse frames beat whole videos at equal cost
    of: {selector: [apu, random]}
    above: {selector: whole-videos}
    primary: {selector: apu, budget: 1}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95, mask-frame-hit@0.5, mask-frame-hit@0.7, frame-hit@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.5:0.95, mask-video-hit@0.5:0.95]
