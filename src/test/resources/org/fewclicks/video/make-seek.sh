#!/usr/bin/env bash
# Makes the seek-* files beside it with FFmpeg. Each has about 150 distinct frames, in several groups of pictures.
set -euo pipefail
cd "$(dirname "$0")"

encode() {
  ffmpeg -v error -y -f lavfi -i testsrc2=s=64x48:r=25:d=6 -g 25 "$@"
}

x264=(-c:v libx264 -crf 35 -bf 3)
encode "${x264[@]}" -x264-params open-gop=1:b-adapt=0 seek-open-gop.mp4
ffmpeg -v error -y -ss 0.5 -i seek-open-gop.mp4 -c copy seek-edit-list.mp4
encode "${x264[@]}" -x264-params open-gop=1:b-adapt=0 -f mpegts - | ffmpeg -v error -y -i - -ss 0.5 -c copy seek-cut.ts
encode "${x264[@]}" -vf "setpts='PTS+3*floor(N/7)'" -fps_mode passthrough seek-variable-rate.mkv
encode "${x264[@]}" -flags +ildct seek-interlaced.ts
encode "${x264[@]}" seek-h264.avi
encode "${x264[@]}" seek-elementary.h264
encode -c:v libx265 -crf 35 -x265-params log-level=none seek-hevc.mp4
encode -c:v libvpx-vp9 -crf 55 -b:v 0 seek-vp9.webm
encode -c:v mpeg4 -q:v 20 -bf 2 seek-mpeg4.avi
encode -c:v mpeg2video -q:v 20 -bf 2 seek-program.mpg
# Identical keyframes, between which only the timestamps tell.
encode -c:v mpeg4 -q:v 20 -vf "drawbox=c=black:t=fill:enable='lt(mod(n,25),20)'" -sc_threshold 1000000000 seek-static.avi
