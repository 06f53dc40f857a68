#!/usr/bin/env bash
# Gradescope runs this once, as root and with a network, to build the autograder's image.
# The workbook's sources are beside it, in the folder `workbook`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export CARGO_HOME=$here/cargo RUSTUP_HOME=$here/rustup

# Rust needs the system's linker, which the image may not have.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev
curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --profile minimal
PATH=$CARGO_HOME/bin:$PATH
cargo install --path "$here/workbook" --bin workbook

# Marks a blank copy, so that an image that cannot mark fails now, and not on a student.
# Exit code 1 means that it was marked, and is not all right.
trial=$(mktemp -d)
workbook new "$trial/copy" --chapters sudoku
workbook grade "$trial/copy" --unconfined || [ $? = 1 ]
rm -r "$trial"
