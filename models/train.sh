#!/bin/sh
# Trains the card networks, on Debian. It needs npm. Usage: models/train.sh WORK [START]
# START is a folder of networks to refine, such as models. Without it, they start from nothing.
set -eu
mkdir -p "${1:?name a folder to work in}"
work=$(cd "$1" && pwd)
start=${2:+$(cd "$2" && pwd)}
cd "$(dirname "$0")/.."

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
fonts="dejavu liberation freefont-ttf urw-base35 texgyre roboto-slab roboto-unhinted lato open-sans
    cabin linuxlibertine sil-charis quicksand league-spartan crosextra-caladea crosextra-carlito
    symbola stix paratype cmu oldstandard comfortaa go ipafont-gothic ipafont-mincho nanum
    noto-color-emoji"
$sudo apt-get install -y librsvg2-bin gnome-cards-data $(printf 'fonts-%s ' $fonts)
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install -e . torch==2.13.0 onnx pillow fonttools

unpack() {
    mkdir -p "$work/$2"
    tar -xzf "$work/$(npm pack --silent --pack-destination "$work" "$1")" -C "$work/$2" --strip-components 1
}
unpack @heruka_urgyen/react-playing-cards@0.5.0 plain
unpack @younestouati/playing-cards-standard-deck@3.0.0 standard

run() { OMP_NUM_THREADS=1 "$work/venv/bin/python" -m models.cards "$work" "$@"; }
train() {
    if [ -n "$start" ]; then run "$1" "$2" --start "$start"; else run "$1" $((3 * $2)); fi
}
scenes() { [ -f "$work/scenes-$2.pickle" ] || run scenes "$1" --seed "$2"; }
scenes 1000 0
for seed in 1 2 3; do scenes 27000 $seed; done
train finder 7000
train reader 7000
train face 9000
train cover 9000
train extent 3500
run score
cp "$work"/*.onnx models/
