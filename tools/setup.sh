# shellcheck shell=bash
# Gets a machine ready for a job: installs what is missing and configures a build folder.
# Sourced by dev and .ci/run.

# Prints a group's Debian packages. PACKAGE=COMMAND is also met by that command from anywhere else.
packages_of() {
  case $1 in
    build) echo cmake=cmake ninja-build=ninja clang-19 libc6-dev ;;
    native) echo pkg-config=pkg-config libjansson-dev libspng-dev libjpeg-dev libwebp-dev \
      libexif-dev libdeflate-dev libcsv-dev libgif-dev liblcms2-dev libexpat1-dev librsvg2-dev \
      libpango1.0-dev fonts-dejavu-core libsdl2-dev libegl-dev libgles-dev ;;
    node) echo nodejs=node npm=npm ;;
    wasm) echo lld-19 llvm-19 wasi-libc libclang-rt-19-dev-wasm32 binaryen=wasm-opt ;;
    gl) echo libegl-mesa0 libgl1-mesa-dri libgles2 ;;
    video) echo ffmpeg=ffmpeg ;;
    test-headers) echo libcmocka-dev libpng-dev libturbojpeg0-dev fonts-noto-color-emoji libglfw3-dev ;;
    test-programs) echo gcc=gcc g++=g++ git=git dpkg-dev file man-db=man xvfb=Xvfb xdotool=xdotool \
      imagemagick=import parallel=parallel openbox=openbox time ;;
    lint) echo git=git clang-format-19=clang-format-19 clang-tidy-19=clang-tidy-19 \
      shellcheck=shellcheck ;;
    sanitizers) echo libclang-rt-19-dev ;;
    aarch64) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user=qemu-aarch64 ;;
    windows) echo gcc-mingw-w64-x86-64-win32=x86_64-w64-mingw32-gcc libz-mingw-w64-dev wine=wine \
      wine64 dpkg-dev clang-tools-19=clang-cl-19 ;;
    # Ubuntu's browsers are snaps, which containers cannot run: see require_browser.
    firefox) has firefox || is_ubuntu || echo firefox-esr=firefox-esr ;;
    webkit) echo webkit2gtk-driver=WebKitWebDriver xauth=xauth dbus-x11=dbus-launch ;;
    browser) find_browser || is_ubuntu || echo chromium=chromium ;;
    *) return 1 ;;
  esac
}

has() { command -v "$1" >/dev/null; }
has_apt() { has apt-get && has dpkg-query; }
is_ubuntu() { grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }
is_installed() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. As root, run: $*" >&2
    return 1
  fi
}

# require GROUP...
require() {
  local group entries entry missing=() unknown=()
  for group; do
    entries=$(packages_of "$group")
    for entry in $entries; do
      if [[ $entry == *=* ]]; then
        has "${entry#*=}" || missing+=("${entry%=*}")
      elif has_apt; then
        is_installed "$entry" || missing+=("$entry")
      else
        unknown+=("$entry")
      fi
    done
  done
  if ((${#unknown[@]})); then
    echo "This needs your system's equivalents of these Debian packages: ${unknown[*]}" >&2
  fi
  if ((${#missing[@]} == 0)); then
    return
  elif ! has_apt; then
    echo "Install these, then try again: ${missing[*]}" >&2
    return 1
  fi
  echo "Installing: ${missing[*]}"
  # An unreachable third-party source fails the update, yet leaves the system's lists usable.
  as_root apt-get -qq update || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=300 install "${missing[@]}" >/dev/null
}

require_node_modules() {
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    echo "Installing the npm packages of package-lock.json into node_modules/"
    npm ci --ignore-scripts --no-audit --no-fund --loglevel error
  fi
}

find_browser() {
  [[ -n ${CHROMIUM:-} ]] || has chromium || has google-chrome
}

# After `require browser` and require_node_modules.
require_browser() {
  find_browser && return
  CHROMIUM=$(node -p 'require("playwright-core").chromium.executablePath()')
  export CHROMIUM
  if [[ ! -x $CHROMIUM ]]; then
    echo "Installing Playwright's Chromium and the libraries it needs"
    npx playwright-core install --with-deps --no-shell chromium
  fi
}

# configure FOLDER OPTION...: with Ninja, and with clang-19 unless CC names another compiler.
configure() {
  local folder=$1 fresh=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    fresh=(-G Ninja)
    if [[ -z ${CC:-} ]] && has clang-19; then
      fresh+=(-DCMAKE_C_COMPILER=clang-19)
    fi
  fi
  cmake -S . -B "$folder" --log-level=WARNING "${fresh[@]}" -DSPANGLE_WERROR="${CI:+ON}" "$@" \
    >/dev/null
}
