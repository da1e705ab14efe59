#!/usr/bin/env bash
# Runs the engine tests of 0.1.0, unchanged and straight from its commit, against today's code.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
if ! git -C "$root" cat-file -e 6c7adb7 2>/dev/null; then
    echo "Skipped: this clone lacks the commit of 0.1.0. Fetch the whole history to run its tests."
    exit 0
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
git -C "$root" archive 6c7adb7 tests pyproject.toml | tar -x -C "$folder"
cd "$folder"

# Each of these asserts something that has changed on purpose.
outdated=(
    # The list of tracks has grown.
    tests/actions/test_rerolls.py::test_a_flicker_past_the_cap_costs_vitality_and_a_push_returns_it
    # The file format's version is 2.
    tests/actions/test_campaign_data.py::test_a_large_export_is_compressed_and_one_without_its_log_still_plays
    'tests/files/test_characters.py::test_a_bad_file_names_the_line_or_field[a.json-{\n  "format": "veil-lead-chara-Field version]'
)
PYTHONPATH=$root "$root/.venv/bin/pytest" -q --numprocesses auto -W ignore::DeprecationWarning \
    "${outdated[@]/#/--deselect=}" tests/rules tests/actions tests/files "$@"
