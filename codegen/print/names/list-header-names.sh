#!/bin/bash
# Rewrites the lists of macros and globals from the headers of this system's nvcc and clang.
# Run it when a new toolkit or C library declares names that generated code trips over.
set -euo pipefail
export LC_ALL=C
folder=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# Names with a leading underscore, or a prefix in keywords.txt, are reserved by rule.
save() { grep -vE "^(_|$2)" | sort -u | fmt -w 100 -g 100 > "$folder/$1"; }
macros() { awk '$1 == "#define" && $2 !~ /\(/ { print $2 }'; }
macros_with_arguments() { awk '$1 == "#define" && sub(/\(.*/, "", $2) { print $2 }'; }

# What generated code, or an engine's prelude, may include.
for header in assert errno fcntl float limits math signal stdarg stdbool stddef stdint stdio \
  stdlib string strings sys/stat sys/time time unistd; do
  echo "#include <$header.h>"
done > headers.cu
nvcc -E -Xcompiler -dM headers.cu > defines
macros < defines | save macros.txt _

# A namespace clashes with every other kind of name, so the compiler's errors are the list.
nvcc -E headers.cu | grep -v '^#' | grep -oE '\b[A-Za-z][A-Za-z0-9_]*' | sort -u |
  grep -vxFf <(tr -s ' ' '\n' < "$folder/macros.txt"; tr -s ' ' '\n' < "$folder/keywords.txt") |
  sed 's/.*/namespace & {}/' | cat headers.cu - > probe.cu
{
  { nvcc -c -Xcudafe --error_limit=100000 probe.cu 2>&1 || true; } |
    sed -n 's/^ *namespace \([A-Za-z0-9_]*\) {}$/\1/p'
  macros_with_arguments < defines
  echo std nv | tr ' ' '\n'
} | save globals.txt 'cuda[A-Z]'

clang -x cl -cl-std=CL2.0 -E -dM /dev/null | macros | save opencl-macros.txt 'cl_|CL_|CLK_'
{
  grep -ohE '__ovld.* \*?[a-z][a-z0-9_]*\(' "$(clang -print-resource-dir)/include/opencl-c.h" |
    grep -oE '[a-z0-9_]+\($' | tr -d '('
  grep -ohE '\bcl[A-Z][A-Za-z0-9]*' /usr/include/CL/cl.h
} | save opencl-globals.txt 'atom_|atomic_|convert_|vload|vstore|intel_|amd_|arm_|sub_group_|work_group_'
