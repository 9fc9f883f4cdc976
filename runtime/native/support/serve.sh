# Builds and runs a program on a server, in a scratch folder that the caller removes.
# order.sh, beside it, sets $compiler and $seconds, and defines launch, build and run.
# It may set $patience, the seconds of silence that end the job.
# shellcheck shell=sh disable=SC1091,SC2154
. ./order.sh

frame=$(printf '\036cublocks:')
event() { printf '%s%s\t%s\n' "$frame" "$1" "${2-}" >&2; }

# What the launcher starts, perhaps on another node that shares this folder.
job() {
  PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin:/opt/cuda/bin
  export TMPDIR="$PWD"
  event building
  if ! command -v "$compiler" >/dev/null; then
    event no-compiler
  elif ! build >&2; then
    event not-built
  else
    printf '%s' "$frame" # what a login script printed before this is not the program's output
    cd run && run
    event exit $?
  fi
}

send_results() {
  rm -rf run/cublocks-data
  [ -z "$(ls run)" ] || tar -C run -czf - . | base64 -w 4096 | sed "s/^/${frame}results\t/" >&2
}

# Standard input brings a byte every few seconds. It ends when the user stops the run or the link
# drops, and falls quiet when the link goes silent.
await_silence() {
  while [ "$(timeout "${patience-60}" head -c 1 | wc -c)" -gt 0 ]; do :; done
}

serve() {
  event connected
  exec 3<&0
  launch timeout -k 2 "$seconds" sh serve.sh job </dev/null &
  launched=$!
  { await_silence; kill "$launched"; } <&3 >/dev/null 2>&1 &
  watcher=$!
  wait "$launched"
  status=$?
  kill "$watcher" 2>/dev/null
  send_results
  event ended "$status"
}

"$1"
