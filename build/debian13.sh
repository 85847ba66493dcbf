#!/bin/sh
# Runs a command in a Debian 13 root, in a copy of this checkout: `make test-debian13` gives it `make demo test`.
# The root starts with little but apt and make, so the project's own files must install the rest. It is kept.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd)
. "$top/build/image/steps.sh"
work=/var/cache/deskproof/debian13
root=$work/root
SUITE=trixie
PIP_SETTINGS="index-url extra-index-url proxy trusted-host cert timeout default-timeout"

# Puts the settings by which this user's pip reaches its index into the environment, and names them in `passed`.
borrow_pip_settings() {
    passed=http_proxy,https_proxy,no_proxy,DESKPROOF_CORPUS
    settings=$("$top/.venv/bin/python" -m pip config list) || die "there is no pip to ask. Run \`make install\` first."
    for setting in $PIP_SETTINGS; do
        name=PIP_$(echo "$setting" | tr a-z- A-Z_)
        # They are listed by section, and `:env:`, which overrides the files, comes first.
        value=$(echo "$settings" | sed -n -E "s/^(:env:|global|install)\.$setting='(.*)'\$/\2/p" | head -1)
        [ -z "$value" ] || export "$name=$value"
        passed=$passed,$name
    done
}

make_root() {
    rm -rf --one-file-system "$root.partial"
    contained mmdebstrap --mode=root --variant=apt --include=ca-certificates,make,mount \
        --aptopt="$work/apt/apt.conf" --aptopt='APT::Sandbox::User "root"' --dpkgopt=force-unsafe-io \
        "$suite" "$root.partial" "$work/apt/sources.list"
    mv "$root.partial" "$root"
}

lend_settings() {
    cp "$work/apt/sources.list" "$root/etc/apt/"
    cp --dereference --remove-destination /etc/resolv.conf /etc/hosts /etc/ssl/certs/ca-certificates.crt "$root/etc/"
    mv "$root/etc/ca-certificates.crt" "$root/etc/ssl/certs/"
    if [ -n "${PIP_CERT:-}" ]; then
        cp "$PIP_CERT" "$root/etc/ssl/pip.pem"
        PIP_CERT=/etc/ssl/pip.pem
    fi
}

# Uncommitted work too. Only .venv and the caches stay from the last time.
copy_checkout() {
    mkdir -p "$root/src"
    find "$root/src" -mindepth 1 -maxdepth 1 ! -name .venv ! -name .cache -exec rm -rf --one-file-system {} +
    git -c safe.directory="$top" -C "$top" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$top" --null --ignore-failed-read -T - | tar -x --touch --no-same-owner -C "$root/src"
    git -C "$root/src" init --quiet
    git -C "$root/src" add --all
}

# In namespaces of its own. The kernel refuses a user namespace, which bubblewrap needs, after a plain chroot.
enter() {
    mount --bind "$root" "$root"
    cd "$root"
    mount -t proc proc proc
    mount --rbind /dev dev
    mount --rbind /sys sys
    if [ -n "${DESKPROOF_CORPUS:-}" ]; then
        mount --bind -o ro "$DESKPROOF_CORPUS" srv
        DESKPROOF_CORPUS=/srv
    fi
    for name in $(echo "$passed" | tr , ' '); do
        eval "[ -z \"\${$name:-}\" ] || set -- \"$name=\$$name\" \"\$@\""
    done
    pivot_root . mnt
    hash -r
    umount --lazy /mnt
    cd /src
    # Not by exec: this shell is the first process here, and reaps orphans.
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 "$@"
}

if [ "${1:-}" = --inside ]; then
    passed=$2
    shift 2
    enter "$@"
    exit
fi
[ $# -gt 0 ] || die "usage: $0 COMMAND..., such as: $0 make demo test"
require mmdebstrap:mmdebstrap git:git unshare:util-linux /usr/share/keyrings/debian-archive-keyring.gpg:debian-archive-keyring
borrow_pip_settings
as_root "SOURCES,$passed" "$@"

install -d --mode=700 "$work"
exec 9>"$work/lock"
flock --nonblock 9 || die "another command is running in $root. Wait for it."
step=
trap '[ -z "$step" ] || kill -KILL "$step"; exit 130' HUP INT TERM
borrow_apt_settings
[ -d "$root" ] || make_root
lend_settings
copy_checkout
contained "$0" --inside "$passed" "$@"
