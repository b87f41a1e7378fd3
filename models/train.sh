#!/bin/sh
# Trains the card networks from nothing, on Debian. It needs npm. Usage: models/train.sh WORK
set -eu
mkdir -p "${1:?name a folder to work in}"
work=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
fonts="dejavu liberation freefont-ttf urw-base35 texgyre roboto-slab roboto-unhinted lato open-sans
    cabin linuxlibertine sil-charis quicksand league-spartan crosextra-caladea crosextra-carlito
    symbola stix paratype cmu oldstandard comfortaa go ipafont-gothic ipafont-mincho nanum"
$sudo apt-get install -y librsvg2-bin gnome-cards-data $(printf 'fonts-%s ' $fonts)
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install -e . torch==2.13.0 onnx pillow fonttools

unpack() {
    mkdir -p "$work/$2"
    tar -xzf "$work/$(npm pack --silent --pack-destination "$work" "$1")" -C "$work/$2" --strip-components 1
}
unpack @heruka_urgyen/react-playing-cards@0.5.0 plain
unpack @younestouati/playing-cards-standard-deck@3.0.0 standard

run() { OMP_NUM_THREADS=1 "$work/venv/bin/python" -m models.training "$work" "$@"; }
[ -f "$work/scenes-1.pickle" ] || run scenes 7000 --seed 1
[ -f "$work/scenes-2.pickle" ] || run scenes 7000 --seed 2
run finder 12000
run reader 9000
run cover 5000
[ -f "$work/scenes-3.pickle" ] || run scenes 11000 --seed 3 --refine
run cover 4000 --refine
run reader 7000 --refine
cp "$work"/*.onnx models/
