#!/bin/sh
# Trains the table network, and then fits the odds of each move, on Debian. Usage: models/moves.sh WORK
set -eu
mkdir -p "${1:?name a folder to work in}"
work=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get install -y librsvg2-bin gnome-cards-data
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install -e . torch==2.13.0 onnx scikit-learn

run() { OMP_NUM_THREADS=1 "$work/venv/bin/python" -m models.moves "$work" "$@"; }
once() { [ -f "$work/$1-$3.pickle" ] || run "$1" "$2" --first "$3"; }
once examples 950 0 & once examples 950 2000; wait $!
run table 30000
cp "$work/table.onnx" models/
once signs 125 10000 & once signs 125 10200; wait $!
run odds
cp "$work"/*.npz models/
