#!/bin/sh
# Installs the bundle that this script lies in, and the libraries that it needs, into a Debian or Ubuntu system.
set -eu
usage="usage: $0 [--programs] [--root FOLDER]
  --programs     also install the outside programs, which packages/programs.txt lists
  --root FOLDER  install into the system in FOLDER, such as a mounted image, and not into this one"
PATH=$PATH:/usr/sbin:/sbin
bundle=$(cd "$(dirname "$0")" && pwd)
root=/ programs=

die() {
    echo "install.sh: $*" >&2
    exit 2
}

while [ $# -gt 0 ]; do
    case $1 in
        --programs) programs=$1 ;;
        --root) [ -n "${2:-}" ] || die "--root needs a folder."; root=$2; shift ;;
        -h | --help) echo "$usage"; exit 0 ;;
        *) die "there is no option $1.
$usage" ;;
    esac
    shift
done
[ -x "$bundle/deskproof-apps" ] || die "this copy is not in a bundle. Run \`make bundle\`, then dist/deskproof-apps/install.sh."
[ -x "$root/usr/bin/apt-get" ] || die "$root is not the root of a Debian or Ubuntu system: it has no usr/bin/apt-get."
[ "$(id -u)" = 0 ] || die "it writes to /opt and installs packages. Run it as root."
root=$(cd "$root" && pwd -P)

if [ "$root" != / ]; then
    command -v unshare >/dev/null || die "unshare is missing. Run: apt-get install util-linux"
    # The mounts exist only in these namespaces, so none outlives the script, however it ends.
    exec unshare --mount --pid --fork --kill-child sh -euc '
        root=$1 bundle=$2
        shift 2
        mount -t proc proc "$root/proc"
        mount --rbind /dev "$root/dev"
        mount -t tmpfs -o mode=755 tmpfs "$root/run"
        mkdir "$root/run/bundle"
        mount --bind "$bundle" "$root/run/bundle"
        # This machine resolves the names for the time being. In a cloud image, the file is a link into /run.
        resolver=$root$(chroot "$root" readlink -m /etc/resolv.conf)
        if [ ! -e "$resolver" ]; then
            mkdir -p "${resolver%/*}" && touch "$resolver"
            trap "umount -q \"\$resolver\" || true; rm \"\$resolver\"" EXIT
        fi
        [ ! -e /etc/resolv.conf ] || mount --bind /etc/resolv.conf "$resolver"
        env -u TMPDIR LC_ALL=C.UTF-8 chroot "$root" /run/bundle/install.sh "$@"
    ' sh "$root" "$bundle" $programs
fi

packages=$(cat "$bundle/packages/libraries.txt" ${programs:+"$bundle/packages/programs.txt"})
if [ -n "$programs" ] && grep -qx ID=ubuntu /etc/os-release; then
    echo "Ubuntu has Chromium only as a snap, which cannot read a run's folder. Install Google Chrome for its tasks."
    packages=$(echo "$packages" | grep -vx chromium)
fi
# shellcheck disable=SC2086
"$bundle/packages/apt.sh" $packages

target=/opt/deskproof-apps
trap 'rm -rf "$target.partial"' EXIT
trap 'exit 130' HUP INT TERM
mkdir -p /opt /usr/local/bin
rm -rf "$target.partial"
cp -R "$bundle" "$target.partial"
chmod -R u=rwX,go=rX "$target.partial"
"$target.partial/deskproof-apps" doctor ||
    die "the bundle does not run here, and was not installed. It needs the processor of the machine that built it, and a C library as new."
rm -rf "$target"
mv "$target.partial" "$target"
ln -sf "$target/deskproof-apps" /usr/local/bin/deskproof-apps
echo "Installed $target, and the command deskproof-apps."
