# shellcheck shell=bash
# What the scripts in this folder share.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps
# shellcheck disable=SC2034
benchmark_packages=(sassy-rs==0.3.0 matplotlib==3.10.7)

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

# Prints the folder that holds a release of CCCL, which NVIDIA publishes as a wheel.
fetch_cccl() {
  local folder=$deps/cccl-$1
  [[ -d $folder ]] || need_python_packages --no-deps --target "$folder" "nvidia-cuda-cccl==$1"
  dirname "$(find "$folder" -type d -name thrust -path '*/include/*' -prune -print -quit)"
}

# The newest release that the project is checked against.
newest_cccl() { fetch_cccl 13.3.5.0.6; }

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
