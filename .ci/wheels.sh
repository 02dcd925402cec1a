#!/bin/sh
# Fail unless the pinned dependencies install with no compiler on every supported system.
#
# breame is pure Python, and is published only as source. Python 3.15 is left out until Prefect's
# pydantic-core, pyahocorasick and sentencex have wheels for it.
set -eu
cd "$(dirname "$0")/.."

for python in 3.11 3.14; do
    for system in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin x86_64-pc-windows-msvc; do
        echo "wheels for Python $python on $system"
        .venv/bin/uv pip compile --quiet --no-python-downloads pyproject.toml --extra postgres \
            --constraints constraints.txt --only-binary :all: --no-binary breame \
            --python-version "$python" --python-platform "$system" >/dev/null
    done
done
