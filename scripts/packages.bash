# The Debian packages that mincc needs, and how to get them. The scripts beside this file source it.
# shellcheck shell=bash disable=SC2034

build_packages=(g++ cmake ninja-build make libboost-dev libfmt-dev libcli11-dev nlohmann-json3-dev qemu-user graphviz)
host=$(uname -m)
[[ $host == riscv64 ]] || build_packages+=(gcc-riscv64-linux-gnu libc6-dev-riscv64-cross)
[[ $host == aarch64 ]] || build_packages+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
[[ $host == x86_64 ]] || build_packages+=(gcc-x86-64-linux-gnu libc6-dev-amd64-cross)

test_packages=(catch2 python3 chromium ocaml-nox gdb git time dpkg-dev file)
lint_packages=(clang clang-format clang-tidy libclang-rt-dev shellcheck flake8 mypy)

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Going on as if this system had its own versions of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -q || echo "Going on with the package lists that apt has." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
}

# Configures and builds in build/.
build_mincc() {
  local generator=(-G Ninja)
  [[ -f build/CMakeCache.txt ]] && generator=()
  cmake -S . -B build "${generator[@]}"
  cmake --build build --parallel "$(nproc)"
}
