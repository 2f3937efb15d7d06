#!/bin/sh
# Installs ard-check without root. Needs curl, tar, and sha256sum or shasum.
#
#   ARD_CHECK_DOWNLOAD_BASE   the URL of the folder that holds the archives and SHA256SUMS
#   ARD_CHECK_INSTALL_DIR     where to put ard-check (default: ~/.local/bin)
set -eu

# The one place for the public release address. There is none yet.
DEFAULT_DOWNLOAD_BASE=

fail() {
  printf 'ard-check was not installed: %s\n' "$1" >&2
  exit 1
}

pick_archive() {
  case $(uname -m) in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) fail "there is no build for the processor $(uname -m)" ;;
  esac
  program=ard-check
  case $(uname -s) in
    Linux) archive=ard-check-$processor-unknown-linux-gnu.tar.gz ;;
    Darwin) archive=ard-check-$processor-apple-darwin.tar.gz ;;
    MINGW* | MSYS* | CYGWIN*) archive=ard-check-x86_64-pc-windows-msvc.zip program=ard-check.exe ;;
    *) fail "there is no build for $(uname -s)" ;;
  esac
}

# The address is not printed: a mirror's may hold a password.
download() {
  curl --fail --silent --show-error --location --connect-timeout 30 --output "$work/$1" "${base%/}/$1" ||
    fail "$1 could not be downloaded from ARD_CHECK_DOWNLOAD_BASE"
}

verify() {
  expected=
  while read -r sum name; do
    case $name in "$archive" | "*$archive") expected=$sum ;; esac
  done <"$work/SHA256SUMS"
  [ -n "$expected" ] || fail "SHA256SUMS does not list $archive"
  if command -v sha256sum >/dev/null; then
    actual=$(sha256sum <"$work/$archive")
  elif command -v shasum >/dev/null; then
    actual=$(shasum -a 256 <"$work/$archive")
  else
    fail "neither sha256sum nor shasum is here to verify the checksum"
  fi
  [ "${actual%% *}" = "$expected" ] || fail "the checksum of $archive is not the one in SHA256SUMS"
}

clean_up() {
  rm -rf "$work"
  rm -f "$staged"
  # Only folders that this run made, and only while they are empty.
  while [ "$folder" != "$existing" ]; do
    rmdir "$folder" 2>/dev/null || true
    folder=$(dirname "$folder")
  done
}

main() {
  base=${ARD_CHECK_DOWNLOAD_BASE:-$DEFAULT_DOWNLOAD_BASE}
  [ -n "$base" ] || fail "there is no public release address yet; set ARD_CHECK_DOWNLOAD_BASE to the URL of a release folder"
  folder=${ARD_CHECK_INSTALL_DIR:-${HOME:?set HOME or ARD_CHECK_INSTALL_DIR}/.local/bin}
  existing=$folder
  while [ ! -e "$existing" ]; do existing=$(dirname "$existing"); done
  pick_archive

  work=$(mktemp -d)
  staged=$folder/.new-$$-$program
  trap clean_up EXIT
  trap 'exit 130' HUP INT TERM

  download SHA256SUMS
  download "$archive"
  verify
  case $archive in
    *.zip) unzip -q "$work/$archive" "$program" -d "$work" ;;
    *) tar -xzf "$work/$archive" -C "$work" "$program" ;;
  esac || fail "$archive could not be unpacked"

  # An earlier version stays until the new one has been seen to run.
  { mkdir -p "$folder" && cp "$work/$program" "$staged" && chmod 755 "$staged"; } || fail "$folder cannot be written"
  version=$("$staged" --version) || fail "it does not run on this system; on Linux it needs glibc"
  mv -f "$staged" "$folder/$program"
  printf 'Installed %s as %s\n' "$version" "$folder/$program"
  case :$PATH: in *:"$folder":*) ;; *) printf 'Add %s to PATH to run it by name.\n' "$folder" ;; esac
}

# Nothing runs unless the whole script has arrived.
main
