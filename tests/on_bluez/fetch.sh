#!/usr/bin/env bash
# Installs QEMU, and unpacks the guest's kernel and BlueZ into FOLDER. It expects Debian on x86-64.
set -euo pipefail
folder=$(realpath -m "$1")
here=$(dirname "$(realpath "$0")")
PATH=$PATH:/usr/sbin:/sbin

packages=(qemu-system-x86 kmod dbus-daemon dbus-system-bus-common libglib2.0-0 libdw1 libreadline8
  libudev1 libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon0 fonts-dejavu-core)
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo apt-get install -y -qq --no-install-recommends "${packages[@]}"

# These are only unpacked, so the machine's own kernel and Bluetooth stay as they are.
rm -rf "$folder"
mkdir -p "$folder"/initrd/{host,modules}
cd "$folder"
kernel=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ {print $2}')
version=${kernel#linux-image-}
apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$kernel" bluez busybox-static
for package in *.deb; do
  dpkg -x "$package" root
  rm "$package"
done
cp root/boot/vmlinuz-* kernel

# Nothing in the guest can load a module on demand, so its first program loads them all, in order.
depmod -b root "$version"
modprobe -d root -S "$version" --show-depends -a virtio_pci virtio_console 9pnet_virtio 9p \
  sha512_generic ctr drbg cmac ecb algif_hash algif_skcipher hci_uart |
  awk '$1 == "insmod" && !seen[$2]++ {print $2}' | nl -nrz |
  while read -r number module; do cp "$module" "initrd/modules/$number.ko"; done
cp root/bin/busybox "$here/init" initrd
(cd initrd && find . | ./busybox cpio -o -H newc) >initrd.cpio
