title: Frame selection
source: Rana & Rawat, NeurIPS 2022, slides "Results on UCF-101 and J-HMDB"
report: {section: Rana & Rawat, position: 201}
about: >-
  APU against four other ways to choose frames, by the percentage of training frames that is labeled. All start from
  the same frames and weights, get as many labels, and train a new network in each round, for equal steps and with the MGW loss.
study: sparse-labeling
sweep:
  - {selector: [random, equidistant, g-star, a-star, apu], budget: [0.5, 1, 2, 3, 6, 9]}
  - {budget: 100}
metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, mask-frame-hit@0.5, mask-video-hit@0.5]
primary-metrics: [frame-hit@0.5, video-hit@0.5]
labels: {budget: Labeled frames (%), 100: All frames, apu: APU, g-star: G*, a-star: A*}
chart:
  - {x: budget, log-x: true, where: {selector: [random, equidistant, g-star, a-star, apu]}, reference: {budget: 100}}
  - {x: budget, log-x: true, where: {selector: [equidistant, g-star, a-star, apu]}, gain-over: {selector: random}}
paper:
  - dataset: jhmdb
    note: >-
      The slides call these f-mAP and v-mAP. They are most likely hit rates on masks, and stand under those. Ours are near 1 at IoU 0.5,
      so the claims compare the published gains with ours at 0.7, where random frames score about as theirs do.
    rows:
      - {selector: random, budget: [3, 6, 9], mask-frame-hit@0.5: [0.583, 0.693, 0.716], mask-video-hit@0.5: [0.574, 0.646, 0.704]}
      - {selector: equidistant, budget: [3, 6, 9], mask-frame-hit@0.5: [0.574, 0.675, 0.714], mask-video-hit@0.5: [0.569, 0.649, 0.668]}
      - {selector: g-star, budget: [3, 6, 9], mask-frame-hit@0.5: [0.582, 0.667, 0.675], mask-video-hit@0.5: [0.574, 0.668, 0.674]}
      - {selector: a-star, budget: [3, 6, 9], mask-frame-hit@0.5: [0.588, 0.712, 0.711], mask-video-hit@0.5: [0.577, 0.667, 0.712]}
      - {selector: apu, budget: [3, 6, 9], mask-frame-hit@0.5: [0.688, 0.741, 0.745], mask-video-hit@0.5: [0.656, 0.708, 0.740]}
      - {budget: 100, mask-frame-hit@0.5: 0.749, mask-video-hit@0.5: 0.758}
  - dataset: ucf101-24
    rows:
      - {selector: random, budget: [1, 5, 10], frame-hit@0.5: [0.607, 0.665, 0.693], video-hit@0.5: [0.592, 0.664, 0.699]}
      - {selector: equidistant, budget: [1, 5, 10], frame-hit@0.5: [0.618, 0.662, 0.684], video-hit@0.5: [0.617, 0.672, 0.690]}
      - {selector: g-star, budget: [1, 5, 10], frame-hit@0.5: [0.609, 0.667, 0.689], video-hit@0.5: [0.594, 0.668, 0.691]}
      - {selector: a-star, budget: [1, 5, 10], frame-hit@0.5: [0.614, 0.679, 0.698], video-hit@0.5: [0.601, 0.679, 0.700]}
      - {selector: apu, budget: [1, 5, 10], frame-hit@0.5: [0.647, 0.709, 0.717], video-hit@0.5: [0.639, 0.718, 0.732]}
      - {budget: 100, frame-hit@0.5: 0.740, video-hit@0.5: 0.752}
claims:
  - says: APU beats random and equidistant frames at every budget
    of: {selector: apu}
    above: {selector: [random, equidistant]}
    primary: {selector: random, budget: 3}
    published: {jhmdb: 0.105}
  - says: APU beats G* and A* at every budget
    of: {selector: apu}
    above: {selector: [g-star, a-star]}
    primary: {selector: a-star, budget: 3}
    published: {jhmdb: 0.100}
  - says: APU gains from round to round
    of: {selector: apu, budget: [3, 6, 9]}
    rising: budget
    published: {jhmdb: 0.057}
  - says: With 9% of the frames, APU comes within 0.02 of labeling all
    metric: [primary-metrics, video-map@0.5]
    of: {selector: apu, budget: 9}
    not-below: {budget: 100}
    by: tolerance
    primary: {budget: 9}
datasets:
  jhmdb:
    metrics: [mask-frame-hit@0.7, mask-video-hit@0.7, mask-frame-hit@0.5, mask-video-hit@0.5, frame-hit@0.5, frame-map@0.5, video-map@0.5]
    primary-metrics: [mask-frame-hit@0.7, mask-video-hit@0.7]
  ucf101-24:
    settings: {start: 0.2, increment: 5, growth: 5, token-step: 6, videos-per-class: 30}
    metrics: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5]
    sweep:
      - {selector: [random, equidistant, g-star, a-star, apu], budget: [1, 5, 10]}
      - {budget: 100}
    claims:
      - says: APU beats the other selectors at every budget
        of: {selector: apu}
        above: {selector: [random, equidistant, g-star, a-star]}
        primary: {selector: random, budget: 1}
        published: {ucf101-24: 0.040}
      - says: With 10% of the frames, APU comes within 0.02 of labeling all
        of: {selector: apu, budget: 10}
        not-below: {budget: 100}
        by: tolerance
