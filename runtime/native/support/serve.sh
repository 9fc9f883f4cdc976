# Builds and runs a program on a server, in a scratch folder that the caller removes.
# order.sh, beside it, sets $compiler and $seconds, and defines launch, build and run.
. ./order.sh

frame=$(printf '\036cublocks:')
event() { printf '%s%s\t%s\n' "$frame" "$1" "${2-}" >&2; }

# What the launcher starts, perhaps on another node that shares this folder.
job() {
  PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin:/opt/cuda/bin
  export TMPDIR="$PWD" CB_RESULTS="$PWD/results"
  event building
  if ! command -v "$compiler" >/dev/null; then
    event no-compiler
  elif ! build >&2; then
    event not-built
  else
    printf '%s' "$frame" # what a login script printed before this is not the program's output
    cd inputs && run
    event exit $?
  fi
}

send_results() {
  for file in results/*; do
    [ -f "$file" ] || continue
    event file "$(printf %s "${file#results/}" | base64 -w0)"
    base64 -w 4096 <"$file" | sed "s/^/${frame}data\t/" >&2
    event file-end
  done
}

# Standard input ends when the user stops the run or the link drops, and the job ends with it.
serve() {
  event connected
  exec 3<&0
  launch timeout -k 2 "$seconds" sh serve.sh job </dev/null &
  launched=$!
  { cat; kill "$launched"; } <&3 >/dev/null 2>&1 &
  watcher=$!
  wait "$launched"
  status=$?
  kill "$watcher" 2>/dev/null
  send_results
  event ended "$status"
}

"$1"
