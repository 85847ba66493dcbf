#!/bin/sh
# `make container`: builds dist/deskproof.oci.tar, or deskproof-small.oci.tar, with no registry and no engine.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
. "$top/build/image/steps.sh"

read_arguments "$@"
require mmdebstrap:mmdebstrap buildah:buildah unshare:util-linux \
    /usr/share/keyrings/debian-archive-keyring.gpg:debian-archive-keyring

# Fetched out here, as the user, whose pip knows their index and proxy. The versions are those of Debian 12 and 13.
python=$top/.venv/bin/python
[ -x "$python" ] || python=python3
needed=$("$python" "$top/build/container/requirements.py" "$top/pyproject.toml")
wheels=$top/.cache/image/wheels-$(echo "$needed" | cat - "$top/build/constraints.txt" | sha256sum | cut -c1-16)
if [ ! -d "$wheels" ]; then
    for version in 3.11 3.13; do
        echo "$needed" | "$python" -m pip download --quiet --disable-pip-version-check --only-binary=:all: \
            --python-version=$version --requirement /dev/stdin --constraint "$top/build/constraints.txt" \
            --dest "$wheels.partial" || die "pip could not fetch the container's Python packages; its messages are above."
    done
    mv "$wheels.partial" "$wheels"
fi

become_root "$@"
open_workshop "$name.oci.tar"

bootstrap ca-certificates
contained "$top/build/container/assemble.sh" "$root_archive" "$top" "$work" "$flavour" "$name" "$wheels"
deliver "$work/image.tar" "$dist/$name.oci.tar"
announce "$dist/$name.oci.tar"
