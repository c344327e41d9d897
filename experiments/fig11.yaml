title: The gain from pseudo-points
source: Mettes & Snoek, IJCV 2019, Figure 11
report: {section: Mettes & Snoek, position: 112}
about: On the demo set, person boxes are simulated.
study: point-supervision
sweep:
  - {cue: [none, training-points, center, self-supervision, motion, person], temporal: none}
  - {cue: none, temporal: extent}
metrics: [video-map@0.2, video-map@0.5, weight]
chart: {kind: bars, y: [video-map@0.2, video-map@0.5], gain-over: {cue: none, temporal: none}, title: Paired difference from no pseudo-point}
paper:
  - dataset: ucf-sports
    note: Gains over no pseudo-point, as far as the text of Section 6.5 gives them.
    rows:
      - {work: Gain, cue: motion, video-map@0.5: 0.067}
      - {work: Gain, cue: self-supervision, video-map@0.5: 0.068}
      - {work: Gain, cue: person, video-map@0.5: 0.200}
      - {work: Gain, temporal: extent, video-map@0.2: 0.073, video-map@0.5: 0.024}
  - dataset: ucf101-24
    note: The gain over no pseudo-point.
    rows:
      - {work: Gain, temporal: extent, video-map@0.2: 0.008, video-map@0.5: 0.006}
claims:
  - says: Person detection helps
    metric: video-map@0.5
    of: {cue: person}
    above: {cue: none, temporal: none}
    published: {ucf-sports: 0.200}
  - says: Independent motion and self-supervision help
    metric: video-map@0.5
    of: {cue: [motion, self-supervision]}
    above: {cue: none, temporal: none}
    primary: {cue: motion}
    published: {ucf-sports: 0.067}
  - says: The center and the training points do not help
    metric: video-map@0.5
    of: {cue: [center, training-points]}
    not-above: {cue: none, temporal: none}
    by: tolerance
    primary: {cue: center}
  - says: The temporal pseudo-point helps
    metric: video-map@0.2
    of: {temporal: extent}
    above: {cue: none, temporal: none}
    published: {ucf-sports: 0.073, ucf101-24: 0.008}
    requires: untrimmed
  - says: The weights rank the cues as their results do
    metric: video-map@0.5
    of: {cue: [training-points, center, self-supervision, motion, person]}
    ranks-like: weight
