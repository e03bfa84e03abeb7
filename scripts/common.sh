# shellcheck shell=bash
# What the scripts in this folder share.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs the Debian or Ubuntu packages that are missing.
need_packages() {
  local missing=() name
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install the equivalents of: $*" >&2
    return
  fi
  for name in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs Python packages into .deps/python, and puts their commands on the path.
need_python_packages() {
  need_packages python3 python3-venv
  [[ -x $deps/python/bin/pip ]] || python3 -m venv "$deps/python"
  "$deps/python/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
  export PATH=$deps/python/bin:$PATH
}

# Configures a build folder for this machine's GPU. Without one, device code is compiled for Hopper.
configure() {
  local folder=$1 cccl gpu
  shift
  cccl=$("$root/scripts/setup")
  gpu=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d . | sort -u | paste -sd';') || true
  [[ $gpu =~ ^[0-9\;]+$ ]] || gpu=90-real
  cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -DCCCL_ROOT="$cccl" \
    -DCMAKE_CUDA_ARCHITECTURES="${CUDAARCHS:-$gpu}" "$@" >&2
}
