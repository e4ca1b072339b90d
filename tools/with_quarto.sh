#!/bin/sh
# Run a command with Quarto on PATH. Without this check, nbdev would try to install Quarto with sudo.
set -eu
if command -v quarto >/dev/null; then
    exec "$@"
fi
if ! command -v micromamba >/dev/null; then
    echo "This needs Quarto. Install it from https://quarto.org/docs/get-started/, or install micromamba" >&2
    echo "and run this again to get conda-forge's build." >&2
    exit 1
fi
prefix="$PWD/.venv-quarto"
[ -x "$prefix/bin/quarto" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge quarto=1.9
program=$(command -v "$1")
shift
QUARTO_PYTHON=$(command -v python) exec micromamba run --prefix "$prefix" "$program" "$@"
