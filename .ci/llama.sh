#!/bin/sh
# Run a command with LLAMA_SERVER and LLAMA_MODEL set, for the tests against a real llama.cpp:
#
#     .ci/llama.sh .venv/bin/pytest tests/providers/test_llama.py
#
# Whatever is missing is installed once, in a cache folder outside the repository.
set -eu

cache="${XDG_CACHE_HOME:-$HOME/.cache}/copydesk-llama"
mkdir -p "$cache"

LLAMA_SERVER="${LLAMA_SERVER:-$(command -v llama-server || echo "$cache/llama/bin/llama-server")}"
if [ ! -x "$LLAMA_SERVER" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "llama.sh: put llama-server or micromamba on PATH, or set LLAMA_SERVER" >&2
        exit 2
    fi
    LLAMA_SERVER="$cache/llama/bin/llama-server"
    micromamba create --yes --quiet --prefix "$cache/llama" --channel conda-forge 'llama.cpp=*=cpu*'
fi

LLAMA_MODEL="${LLAMA_MODEL:-$cache/smollm2-135m-instruct.gguf}"
if [ ! -f "$LLAMA_MODEL" ]; then
    python3 -m venv "$cache/convert"
    "$cache/convert/bin/pip" install --quiet --disable-pip-version-check gguf huggingface_hub safetensors
    "$cache/convert/bin/python" "$(dirname "$0")/to_gguf.py" HuggingFaceTB/SmolLM2-135M-Instruct "$LLAMA_MODEL"
fi

export LLAMA_SERVER LLAMA_MODEL
exec "$@"
