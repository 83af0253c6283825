#!/usr/bin/env bash
# Checks that Parlor trains Coyote outside this checkout, however it was installed.
#
#   scripts/check_installs.sh [--unoptimised] [PART...]
#
#   git      cargo install --git, of the last commit
#   package  cargo install, from the crates that cargo package makes
#   sdist    pip install, from the sdist that maturin makes
#   copy     Coyote's folder, copied into a crate that depends on parlor
#
# With no part it checks all. They share this checkout's build of the dependencies, and each
# compiles Parlor's own crates again, which --unoptimised makes much quicker.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$root/target}
export CARGO_TARGET_DIR=$scratch/target XDG_STATE_HOME=$scratch/state
config=$scratch/config.toml

# The main job, and then the embedded models, by way of the champion and the coach.
use() {
  local parlor=$1
  "$parlor" train coyote --iterations 1 --out trained \
    --set evaluation.games=6 --set evaluation.closing_games=6
  "$parlor" tournament coyote:players=2,lives=1 champion model:trained/model.safetensors --games 2
  "$parlor" advise coyote --cards "5 x2 10" --bids "4 9 12"
}

check_git() {
  cargo install --config "$config" --locked --root . --git "file://$root" parlor
  use bin/parlor
}

check_package() {
  cargo package --manifest-path "$root/Cargo.toml" --locked --allow-dirty --no-verify --workspace
  rm "$CARGO_TARGET_DIR"/package/parlor-{python,testing}-*.crate
  # The crates are in no registry, so each is patched in by its path.
  local crate name
  echo "[patch.crates-io]" >patch.toml
  for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    name=$(basename "${crate%-[0-9]*}")
    unpack "$crate" "$name"
    [ "$name" = parlor ] || echo "$name.path = '$PWD/$name'" >>patch.toml
  done
  cargo update --config "$PWD/patch.toml" --manifest-path parlor/Cargo.toml --workspace
  cargo install --config "$config" --config "$PWD/patch.toml" --locked --root . --path parlor
  use bin/parlor
}

check_sdist() {
  python3 -m venv venv
  venv/bin/pip install --quiet maturin
  (cd "$root" && "$OLDPWD/venv/bin/maturin" sdist --out "$OLDPWD")
  unpack ./*.tar.gz source
  MATURIN_PEP517_ARGS="--config '$config'" venv/bin/pip install --quiet ./source
  use venv/bin/parlor
}

check_copy() {
  cp -R "$root/games/coyote/." "$root/Cargo.lock" .
  {
    cat <<TOML
[package]
name = "my-coyote"
edition = "2024"

[dependencies]
parlor = { path = '$root' }
TOML
    # Coyote's other dependencies and the profiles, as the workspace has them.
    grep -E '^(arrayvec|console|libm|serde|serde_json) = ' "$root/Cargo.toml"
    sed -n '/^\[profile/,$p' "$root/Cargo.toml"
  } >Cargo.toml
  cat >src/main.rs <<'RUST'
use parlor::{App, BuiltIn};

fn main() -> std::process::ExitCode {
    App::new().game(my_coyote::Coyote::kit()).run()
}
RUST
  sed 's/^parlor-coyote\(.*\)/&\nmy-coyote\1/' "$config" >copy.toml
  cargo build --config copy.toml --release
  use "$CARGO_TARGET_DIR/release/my-coyote"
}

# The files get today's date, or cargo could take the checkout's build for theirs.
unpack() {
  mkdir "$2"
  tar -xzmf "$1" -C "$2" --strip-components 1
}

parts=()
touch "$config"
for word in "$@"; do
  case $word in
    --unoptimised) cp "$root/.ci/unoptimised.toml" "$config" ;;
    git | package | sdist | copy) parts+=("$word") ;;
    *)
      echo "usage: $0 [--unoptimised] [git] [package] [sdist] [copy]" >&2
      exit 2
      ;;
  esac
done
[ ${#parts[@]} -gt 0 ] || parts=(git package sdist copy)

for part in "${parts[@]}"; do
  mkdir -p "$scratch/$part"
  cd "$scratch/$part"
  "check_$part"
  echo "$part: works"
done
