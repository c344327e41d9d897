title: The detector's shortcuts
source: Beyond Mettes & Snoek, IJCV 2019
report: {section: Beyond the papers, position: 310}
about: >-
  What each shortcut in the motion features costs in accuracy. The first row has all of them, and each other row turns one off.
  Person boxes find the actors, so no network's training adds noise. On the demo set, they are simulated.
study: one-click
settings: {clicks: inexact, method: ours-persons}
seeds: 1
sweep:
  - {name: all}
  - {name: opencv-flow, flow: dis}
  - {name: every-frame, flow-stride: 1}
  - {name: no-skipping, least-change: 0}
metrics: [video-map@0.5, accuracy]
labels:
  name: Instead of the shortcut
  opencv-flow: OpenCV's flow
  every-frame: Flow on every frame
  no-skipping: No skipping of still frames
  dis: "Flow: DIS"
chart: {kind: bars, x: name, y: video-map@0.5, gain-over: {name: all}, title: Turning off one shortcut}
claims:
  - says: No shortcut costs more than 0.02
    metric: video-map@0.5
    of: {name: [opencv-flow, every-frame, no-skipping]}
    not-above: {name: all}
    by: tolerance
    primary: {name: every-frame}
