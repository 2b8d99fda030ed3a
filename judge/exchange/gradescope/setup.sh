#!/usr/bin/env bash
# Gradescope runs this once, as root, from /autograder/source, when it builds the image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$source")

mapfile -t packages <"$source/apt-packages.txt"
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python=python3.11 # Ubuntu 22.04's own is 3.10.
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    "$python-venv" "${packages[@]}"

# Where a submission runs as another user, that user must be able to read the installation.
umask 022
"/usr/bin/$python" -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet "$source"/*.whl -r "$source/requirements.txt"

# Build the tests now, so that a fault shows in the build's log and no student waits for them.
"$root/venv/bin/python" -P -m judge.cli.autograder "$root" --prepare
