#!/usr/bin/env bash
# Makes the files beside it with FFmpeg, so that the decoder is tested on another program's output.
# Each has 12 frames with four quadrants: red and green above, blue and a gray of 20 x the frame index below.
set -euo pipefail
cd "$(dirname "$0")"

encode() {
  local size=$1 left='lt(X,W/2)' top='lt(Y,H/2)'
  local gray="20*N*not($left)*not($top)"
  local paint="r='255*$left*$top+$gray':g='255*not($left)*$top+$gray':b='255*$left*not($top)+$gray'"
  shift
  ffmpeg -v error -y -f lavfi -i "nullsrc=s=$size:r=30:d=0.4,format=gbrp,geq=$paint" "$@"
}

h264=(-c:v libopenh264 -pix_fmt yuv420p)
encode 64x48 "${h264[@]}" index-last.mp4
encode 64x48 "${h264[@]}" -movflags +faststart index-first.mp4
encode 64x48 "${h264[@]}" -f matroska - > streamed.mkv
encode 64x48 "${h264[@]}" -vf scale=out_color_matrix=bt709 -colorspace bt709 bt709.mkv
encode 64x48 "${h264[@]}" -vf "setpts='PTS+20*gt(N,5)'" -fps_mode passthrough uneven-rate.mkv
encode 64x48 -c:v mpeg4 -q:v 2 -bf 2 b-frames.avi
encode 64x48 -c:v mpeg4 -q:v 2 -vf "setpts='PTS+gt(N,2)+3*gt(N,7)'" -fps_mode passthrough dropped-frames.avi
encode 64x48 -c:v mjpeg -q:v 2 -frames:v 1 full-range.jpg
encode 63x47 -c:v libvpx-vp9 -pix_fmt yuv420p odd.webm
encode 64x48 -c:v libaom-av1 -pix_fmt yuv420p10le av1-10-bit.mkv
encode 64x48 -c:v ffv1 -pix_fmt gray grey.mkv
encode 64x48 -f lavfi -i anullsrc=r=8000:cl=mono:d=0.4 -map 1 -map 0 "${h264[@]}" with-sound.mov
ffmpeg -v error -y -i with-sound.mov -vn -c copy only-sound.mov
for degrees in 90 180 270; do
  ffmpeg -v error -y -display_rotation $degrees -i index-last.mp4 -c copy turned-$degrees.mp4
done
ffmpeg -v error -y -display_hflip -i index-last.mp4 -c copy mirrored.mp4

mpeg2=(-c:v mpeg2video -q:v 2)
encode 64x48 "${mpeg2[@]}" broadcast.mxf
encode 64x48 "${mpeg2[@]}" disc.vob
encode 64x48 "${mpeg2[@]}" transport.ts
encode 64x48 "${mpeg2[@]}" -mpegts_m2ts_mode 1 camera.m2ts
encode 64x48 "${mpeg2[@]}" elementary.m2v
encode 64x48 -c:v mpeg1video -q:v 2 program.mpg
encode 64x48 -c:v wmv2 -q:v 2 windows.asf
encode 64x48 -c:v flv -q:v 2 flash.flv
encode 64x48 -c:v libtheora -q:v 10 -pix_fmt yuv420p theora.ogv
encode 64x48 -filter_complex 'split[a][b];[a]palettegen[p];[b][p]paletteuse' animation.gif
ffmpeg -v error -y -i index-last.mp4 -c copy elementary.h264
encode 720x576 -vf fps=25 -frames:v 2 -pix_fmt yuv420p -aspect 4:3 -f dv - | gzip -n > tape.dv.gz

ffmpeg -v error -y -i index-last.mp4 -c copy -aspect 2:1 wide-pixels.mp4
ffmpeg -v error -y -i index-last.mp4 -c copy -aspect 1:1 tall-pixels.mkv
ffmpeg -v error -y -i turned-90.mp4 -c copy -aspect 2:1 wide-pixels-turned.mp4
ffmpeg -v error -y -i index-last.mp4 -c copy -aspect 1344:1000 almost-square-pixels.mp4
