#!/usr/bin/env bash
# Makes the phone videos of test_videos.py, in forms that OpenCV cannot write. It needs FFmpeg 7 or newer.
# Upright, each is 96 px wide and 64 high, with a white square at the top left. Frame N has the grey level 40 + 3 N.
set -euo pipefail
cd "$(dirname "$0")"
film() { # rate, frames, more filters, then options and the file
  local level="if(lt(X,16)*lt(Y,16),255,40+3*N)"
  local picture="color=black:96x64:r=$1,format=gbrp,geq=r='$level':g='$level':b='$level'"
  ffmpeg -v error -y -f lavfi -i "$picture$3" -frames:v "$2" -fflags +bitexact -pix_fmt yuv420p "${@:4}"
}
turned() { # options and the file
  film 30 30 ",transpose=cclock" "${@:1:$#-1}" sideways.mp4
  ffmpeg -v error -y -i sideways.mp4 -c copy -metadata:s:v rotate=-90 -fflags +bitexact "${@: -1}"
  rm sideways.mp4
}
turned -c:v libx264 turned.mp4
turned -c:v libx265 -x265-params log-level=none:info=0 -pix_fmt yuv420p10le -tag:v hvc1 turned-hevc-10-bit.mov
film 30 30 ",settb=1/600,setpts='if(lt(N,10),N*30,if(lt(N,20),300+(N-10)*60,900+(N-20)*20))'" \
  -fps_mode passthrough -enc_time_base 1:600 -c:v libx264 20-10-30-fps.mp4
film 240 60 "" -c:v libx264 240-fps.mov
film 30 60 "" -c:v libx264 -movflags use_metadata_tags -metadata com.android.capture.fps=120 slowed-4-times.mp4
film 30 60 "" -c:v libx264 -g 1 -movflags faststart index-first.mp4
film 30 3 ",vflip,transpose=cclock" -c:v libx264 sideways.mp4
ffmpeg -v error -y -display_rotation -90 -display_vflip -i sideways.mp4 -c copy -fflags +bitexact mirrored.mkv
rm sideways.mp4
