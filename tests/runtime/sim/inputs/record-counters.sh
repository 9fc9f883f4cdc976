#!/bin/sh
# Reads the counters of each launch of a CUDA program with Nsight Compute, and prints them as JSON:
#
#   record-counters.sh patterns.cu > patterns.json
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
metrics="l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum global_load_requests
l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum global_load_sectors
l1tex__t_requests_pipe_lsu_mem_global_op_st.sum global_store_requests
l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum global_store_sectors
smsp__inst_executed_op_shared_ld.sum shared_load_requests
l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum shared_load_wavefronts
smsp__inst_executed_op_shared_st.sum shared_store_requests
l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum shared_store_wavefronts"

nvcc -arch=native -o "$folder/program" "$1"
ncu --csv --clock-control none --log-file "$folder/log" \
  --metrics "$(echo "$metrics" | cut -d' ' -f1 | paste -sd,)" "$folder/program" >&2
METRICS=$metrics awk -F'","' '
  BEGIN { n = split(ENVIRON["METRICS"], words, /[ \n]/) }
  /^"[0-9]/ { launch = substr($1, 2); gsub(/[",]/, "", $NF); value[launch, $(NF - 2)] = $NF }
  END {
    printf "{\"counters\": ["
    for (i = 2; i <= n; i += 2) printf "\"%s\"%s", words[i], i < n ? ", " : "],\n \"launches\": [\n"
    for (l = 0; l <= launch + 0; l++)
      for (i = 1; i < n; i += 2)
        printf "%s%s%s", i == 1 ? "  [" : "", value[l, words[i]],
          i < n - 1 ? ", " : l < launch + 0 ? "],\n" : "]]}\n"
  }' "$folder/log"
