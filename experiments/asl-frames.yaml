title: The frames that each selector takes
source: Rana & Rawat, NeurIPS 2022, slide "Qualitative frame selection analysis"
report: {section: Rana & Rawat, position: 203}
about: >-
  Timelines of training videos. The metric spread is the mean proximity term D of the labeled frames, each against
  all other labels: 1 if all lie far apart, and near 0 if they lie side by side.
study: sparse-labeling
settings: {budget: 9}
sweep:
  - {selector: [apu, random, equidistant, g-star, a-star]}
metrics: [spread, videos-labelled, frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
labels: {apu: APU, g-star: G*, a-star: A*}
picture: timeline
claims:
  - says: APU's frames are more diverse than those of G*, A* and chance
    metric: spread
    of: {selector: apu}
    above: {selector: [g-star, a-star, random]}
    primary: {selector: random}
