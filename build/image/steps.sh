# shellcheck shell=sh
# What the builds of the VM, the container and the Debian 13 root share. They source it, after setting `top` to the checkout.

PATH=$PATH:/usr/sbin:/sbin
umask 022

die() {
    echo "$0: $*" >&2
    exit 2
}

# Takes TOOL:PACKAGE pairs. A TOOL that starts with a slash is a file.
require() {
    tools= packages=
    for pair; do
        case ${pair%:*} in /*) [ ! -e "${pair%:*}" ] || continue ;; *) ! command -v "${pair%:*}" >/dev/null || continue ;; esac
        tools="$tools ${pair%:*}" packages="$packages ${pair#*:}"
    done
    [ -z "$tools" ] || die "missing:$tools. On Debian or Ubuntu, run: sudo apt-get install$packages"
}

# Takes the script's arguments, FLAVOUR [FOLDER]. Sets `flavour`, `dist`, `bundle` and `name`.
read_arguments() {
    case $#:${1:-} in [12]:full | [12]:small) ;; *) die "usage: $0 full|small [OUTPUT_FOLDER]" ;; esac
    flavour=$1 dist=${2:-$top/dist} bundle=$top/dist/deskproof-apps name=deskproof
    [ "$flavour" = full ] || name=deskproof-small
    [ "$(uname -sm)" = "Linux x86_64" ] || die "this needs x86-64 Linux, and this is $(uname -sm)."
}

# Takes the script's arguments.
become_root() {
    [ -x "$bundle/deskproof-apps" ] || die "there is no bundle in $bundle. Run \`make bundle\` first."
    mkdir -p "$dist" "$top/.cache/image"
    dist=$(cd "$dist" && pwd)
    as_root SUITE,SOURCES,http_proxy,https_proxy,no_proxy "$@"
}

# Takes the names of the variables to keep, with commas, and the script's arguments.
as_root() {
    [ "$(id -u)" != 0 ] || return 0
    kept=$1
    shift
    command -v sudo >/dev/null || die "installing packages into a new root needs root, and there is no sudo. Run it as root."
    echo "Installing packages into a new root needs root: running sudo."
    exec sudo --preserve-env="$kept" "$0" "$@"
}

# Sets `work`, a folder that is removed however the script ends. It lies in `dist`, so that a result arrives by a rename.
open_workshop() {
    exec 9>"$dist/.$1.lock"
    flock --nonblock 9 || die "another build of $1 is running. Wait for it."
    work=$dist/.$1.partial step=
    rm -rf --one-file-system "$work" # What a killed build left.
    mkdir -m 700 "$work"
    trap 'close_workshop' EXIT
    trap 'exit 130' HUP INT TERM
}

close_workshop() {
    trap '' HUP INT TERM
    if [ -n "$step" ]; then
        kill -KILL "$step" 2>/dev/null || true
        wait "$step" 2>/dev/null || true
    fi
    # The step's last processes may still be on their way out.
    for _ in 1 2 3 4 5; do ! rm -rf --one-file-system "$work" 2>/dev/null || return 0; sleep 1; done
    rm -rf --one-file-system "$work"
}

# Runs a command in namespaces of its own, so that its mounts and processes end with it, even if this script is killed.
contained() {
    # In the background, since a shell runs no trap while it waits for a command in the foreground.
    setpriv --pdeathsig KILL unshare --mount --pid --fork --kill-child --mount-proc "$@" 9>&- &
    step=$!
    wait "$step" || die "$1 failed; its messages are above."
    step=
}

deliver() {
    chmod 644 "$1"
    chown "${SUDO_UID:-0}:${SUDO_GID:-0}" "$1"
    mv "$1" "$2"
}

announce() {
    echo "$1: $(($(stat --format=%s "$1") / 1000000)) MB."
}

listed() {
    cat "$@" | grep '^[a-z]'
}

# Writes this machine's Debian sources and download options to $work/apt, and sets `suite`.
borrow_apt_settings() {
    mkdir -p "$work/apt"
    # The bundle needs a C library as new as this machine's.
    suite=${SUITE:-$(. /etc/os-release && if [ "$ID" = debian ]; then echo "$VERSION_CODENAME"; else echo trixie; fi)}
    if [ -n "${SOURCES:-}" ]; then
        [ -f "$SOURCES" ] || die "SOURCES is $SOURCES, which is not a file. It must hold lines as in sources.list."
        cp "$SOURCES" "$work/apt/sources.list"
    else
        debian_sources >"$work/apt/sources.list"
        [ -s "$work/apt/sources.list" ] || { apt-get update -qq && debian_sources >"$work/apt/sources.list"; } || true
        [ -s "$work/apt/sources.list" ] ||
            die "this machine has no source of Debian $suite. Name a file of sources.list lines: make SOURCES=FILE SUITE=$suite"
    fi
    apt-config dump | { grep -E '^Acquire::(https?::|Check-|Retries)' || true; } >"$work/apt/apt.conf"
}

# The mirrors of this machine's own release have the others too.
debian_sources() {
    own=$(. /etc/os-release && echo "${VERSION_CODENAME:-$suite}")
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
        sed -n -E "s/ ($own|$suite)(-updates|-security)? main\$/ $suite\2 main/p" | sort -u
}

# Takes packages, and sets `root_archive` to a Debian root that has them and none of this machine's settings.
# It is kept in .cache/image, since it takes most of a build's time and does not depend on the bundle.
bootstrap() {
    borrow_apt_settings
    key=$({ echo "$suite $*" && cat "$top/build/image/dpkg.cfg" "$top/build/image/initramfs.conf"; } | sha256sum | cut -c1-16)
    root_archive=$top/.cache/image/$suite-$key.tar
    [ ! -f "$root_archive" ] || return 0
    contained env TMPDIR="$work" mmdebstrap --mode=root --variant=apt --include="$*" \
        --aptopt="$work/apt/apt.conf" --aptopt='APT::Sandbox::User "root"' --dpkgopt="$top/build/image/dpkg.cfg" \
        --setup-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
        --setup-hook="upload '$top/build/image/initramfs.conf' /etc/initramfs-tools/conf.d/deskproof" \
        --customize-hook='rm -f "$1"/etc/resolv.conf "$1"/etc/hostname' \
        "$suite" "$work/root.tar" "$work/apt/sources.list"
    # Only now, since mmdebstrap itself reads the first two to the end.
    tar --delete --file "$work/root.tar" --wildcards './etc/apt/apt.conf.d/99mmdebstrap' './etc/apt/sources.list*'
    deliver "$work/root.tar" "$root_archive.partial"
    mv "$root_archive.partial" "$root_archive"
}
