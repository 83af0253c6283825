#!/usr/bin/env bash
# Trains Coyote's shipped networks again, in runs/champion/, and resumes there if it was stopped.
#
#   scripts/remake_coyote.sh                     all three
#   scripts/remake_coyote.sh opponents           any of learned, advantage and opponents
#
# It ends by saying how to ship them. PARLOR names another binary than the one that it would build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
[ $# -gt 0 ] || set -- learned advantage opponents

for network in "$@"; do
  case $network in
    learned | advantage | opponents) ;;
    *) echo "unknown network '$network': name learned, advantage or opponents" >&2 && exit 2 ;;
  esac
done
if [ -z "${PARLOR:-}" ]; then
  cargo build --release --manifest-path "$root/Cargo.toml" --bin parlor
  PARLOR=${CARGO_TARGET_DIR:-$root/target}/release/parlor
fi

train() {
  local out=runs/champion/$1
  shift
  [ ! -f "$out/checkpoint.safetensors" ] || set -- "$@" --resume
  [ -f "$out/summary.json" ] || "$PARLOR" train coyote "$@" --out "$out"
}

# One of the networks that the model of strangers watches: its seed, preset and iterations.
peer() {
  train "peer-$1" --seed "$1" --preset "$2" --iterations "$3" --set 'evaluation.opponents=[]'
}

opponents() {
  peer 21 champion 600
  peer 22 champion 350
  peer 23 champion 200
  peer 24 advantage 250
  peer 25 default 1200
  peer 26 default 200
  peer 27 advantage 700
  [ -f runs/champion/opponents/config.toml ] ||
    "$PARLOR" scout coyote --config "$root/games/coyote/configs/champion-opponents.toml" \
      --out runs/champion/opponents
}

for network in "$@"; do
  case $network in
    learned) train learned --preset champion ;;
    advantage) train advantage --preset advantage ;;
    opponents) opponents ;;
  esac
done

echo "To ship them, copy them and build again:"
for network in "$@"; do
  printf '  cp %s %q\n' "runs/champion/$network/model.safetensors" \
    "$root/games/coyote/models/coyote-${network/learned/champion}.safetensors"
done
