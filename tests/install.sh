#!/usr/bin/env bash
# Installs Quisim from its last commit and from its packages, and tries each outside the checkout. Takes some minutes.
# Usage: tests/install.sh [ARGUMENT FOR CARGO INSTALL...], such as --debug
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

# They share their dependencies, but Cargo would also take the checkout's build for the commit's, and the other way round.
forget_builds() {
    for profile in dev release; do cargo clean --manifest-path "$checkout/Cargo.toml" --workspace --profile "$profile"; done
}

try() {
    local quisim=$folder/$1/bin/quisim
    "$quisim" --version
    "$quisim" run --help | grep Examples:
    "$quisim" examples mm1 >bank.qml
    "$quisim" run bank.qml --report bank.html
    "$quisim" draw bank.qml --out bank.png
    xvfb-run --auto-servernum --server-args='-screen 0 1440x900x24' bash "$checkout/.ci/open-window" "$quisim"
}

cargo package --locked --workspace --no-verify --allow-dirty --quiet --target-dir "$folder/packed"
commit=$(git rev-parse HEAD)
cd "$folder"

# The unpacked packages stand in for crates.io. They have no profiles of their own.
mkdir -p unpacked/.cargo
for package in packed/package/*.crate; do tar -xzf "$package" -C unpacked; done
{
    sed -n '/^\[profile/,$p' "$checkout/Cargo.toml"
    echo '[patch.crates-io]'
    for crate in "$folder"/unpacked/quisim-[a-z]*; do
        name=${crate##*/}
        echo "${name%-*} = { path = '$crate' }"
    done
} >unpacked/.cargo/config.toml
(
    cd unpacked/quisim-[0-9]*
    cargo update --workspace --quiet
    cargo install --locked --path . --root "$folder/from-packages" "$@"
)
rm -r unpacked
try from-packages

forget_builds
cargo install --locked --git "file://$checkout" --rev "$commit" --root "$folder/from-git" "$@" quisim
forget_builds
try from-git
