#!/usr/bin/env bash
# Runs the engine tests of 0.1.0, unchanged and straight from its commit, against today's code.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
git -C "$root" archive 6c7adb7 tests pyproject.toml | tar -x -C "$folder"
cd "$folder"

# Each of these asserts something that has changed on purpose.
outdated=(
)
PYTHONPATH=$root "$root/.venv/bin/pytest" -q --numprocesses auto -W ignore::DeprecationWarning \
    "${outdated[@]/#/--deselect=}" tests/rules tests/actions tests/files "$@"
