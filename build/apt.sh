#!/bin/sh
# Installs those of the named Debian packages that are missing, after saying which. Where it cannot, it says what to
# install and lets the build go on: the machine may have them from elsewhere, and a step that lacks one names it.
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. With your own package manager, install what Debian calls: $*"
    echo "The isolated desktop, and so the tests, need Linux. \`deskproof doctor\` names what is still missing."
    exit 0
fi

# Ubuntu 24.04 and Debian 13 add t64 to the names of some libraries.
missing=
for package; do
    case $(dpkg-query -W -f '${db:Status-Abbrev}\n' "$package" "${package}t64" 2>/dev/null | cut -c2) in
        *i*) ;;
        *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

echo "These system packages are missing:$missing"
if [ "$(id -u)" = 0 ]; then
    sudo=
elif command -v sudo >/dev/null; then
    sudo=sudo
else
    echo "There is no sudo here. As root, run: apt-get update && apt-get install$missing"
    exit 0
fi

echo "Installing them with ${sudo:+sudo }apt-get."
$sudo apt-get update -qq || echo "Some package lists could not be updated; trying those that are here."
set --
for package in $missing; do
    if apt-cache show "${package}t64" 2>/dev/null | grep -q '^Package:'; then package=${package}t64; fi
    set -- "$@" "$package"
done
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
