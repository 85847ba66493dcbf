#!/bin/sh
# `make image`: builds dist/deskproof.qcow2, or deskproof-small.qcow2, which lacks the outside programs.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
here=$top/build/image
. "$here/steps.sh"

read_arguments "$@"
require mmdebstrap:mmdebstrap qemu-img:qemu-utils mke2fs:e2fsprogs sfdisk:fdisk unshare:util-linux \
    grub-mkimage:grub-common /usr/lib/grub/i386-pc/boot.img:grub-pc-bin \
    /usr/share/keyrings/debian-archive-keyring.gpg:debian-archive-keyring
become_root "$@"
open_workshop "$name.qcow2"

# shellcheck disable=SC2046
set -- $(listed "$top/build/packages.txt" "$here/desktop-packages.txt" "$here/vm-packages.txt") linux-image-amd64
programs=
if [ "$flavour" = full ]; then
    # shellcheck disable=SC2046
    set -- "$@" $(listed "$top"/build/programs/*.txt)
    programs=--programs
fi
bootstrap "$@"
contained "$here/assemble.sh" "$root_archive" "$bundle" "$work" "$programs"
deliver "$work/packages.txt" "$dist/$name.qcow2.packages.txt"
deliver "$work/image.qcow2" "$dist/$name.qcow2"
announce "$dist/$name.qcow2"
