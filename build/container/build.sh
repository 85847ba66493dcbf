#!/bin/sh
# `make container`: builds dist/deskproof.oci.tar, or deskproof-small.oci.tar, with no registry and no engine.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
. "$top/build/image/steps.sh"

read_arguments "$@"
require mmdebstrap:mmdebstrap buildah:buildah unshare:util-linux \
    /usr/share/keyrings/debian-archive-keyring.gpg:debian-archive-keyring
become_root "$@"
open_workshop "$name.oci.tar"

bootstrap ca-certificates
contained "$top/build/container/assemble.sh" "$root_archive" "$top" "$work" "$flavour" "$name"
deliver "$work/image.tar" "$dist/$name.oci.tar"
announce "$dist/$name.oci.tar"
