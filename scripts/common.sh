# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it. All messages go to stderr, since stdout carries results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build ccache pkg-config libcli11-dev libdeflate-dev libfast-float-dev
    libfmt-dev libhwy-dev libnoise-dev libpcre2-dev libpugixml-dev libsimdjson-dev libspng-dev
    libsqlite3-dev libstb-dev libtbb-dev libutfcpp-dev libwebp-dev libyaml-cpp-dev libzstd-dev zlib1g-dev)
test_packages=(libbox2d-dev libgtest-dev nlohmann-json3-dev parallel rsync xauth xdotool xvfb)
gl_packages=(libegl-dev libegl-mesa0 libgl1-mesa-dri libgles-dev)
viewer_packages=(libgl1 libimgui-dev libsdl2-dev)
vulkan_packages=(libvulkan1 mesa-vulkan-drivers)
# llvm-19 puts names into the reports of the sanitizers.
clang_packages=(clang-19 libclang-rt-19-dev llvm-19 mold)
browser_packages=(chromium fonts-dejavu-core)
packaging_packages=(dpkg-dev file git mono-mcs)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
lint_packages=(clang-22 clang-format-19 clang-tidy-22 git libbenchmark-dev mold python3 shellcheck)
# From conda-forge, since Debian has neither. The header must be the one that the library implements.
webgpu_packages=(wgpu-native=27.0.4.0 webgpu-headers=0.0.0.2024.11.12.bac5208)
emscripten=${TILELOOM_EMSCRIPTEN:-$root/build/emscripten}

# Installs those of the named Debian packages that are missing, and says so.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Not a Debian system; assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    local missing=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    # Scripts that run side by side take turns, where apt itself would refuse the second.
    local apt=(flock --close "$root/scripts/common.sh" "${as_root[@]}" apt-get)
    # One unreachable source must not stop an install that the others can serve.
    "${apt[@]}" update -qq >&2 || true
    quietly "${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}"
}

# install_conda_packages FOLDER [--no-deps] NAME=VERSION...
# Installs these conda-forge packages, unless they are there.
install_conda_packages() {
    local folder=$1 package installer complete=true
    shift
    for package in "${@/--no-deps/}"; do
        [[ -n $package ]] || continue
        compgen -G "$folder/conda-meta/${package/=/-}-*.json" >/dev/null || complete=false
    done
    if $complete; then return; fi

    if ! installer=$(conda_installer); then
        # Only some distributions package it.
        if apt-cache show micromamba &>/dev/null; then install_packages micromamba; fi
        installer=$(conda_installer) || {
            echo "error: installing $* needs micromamba, mamba or conda, and none is on PATH" >&2
            echo "  hint: micromamba is one file; its manual says how to get it" >&2
            return 1
        }
    fi
    echo "Installing from conda-forge: $*" >&2
    rm -rf "$folder"
    quietly "$installer" create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
}

# Their installers leave a shell function, and the program's path in one of these variables.
conda_installer() {
    type -P micromamba || type -P "${MAMBA_EXE:-mamba}" || type -P "${CONDA_EXE:-conda}"
}

# install_part gl|webgpu|viewer|tiled
install_part() {
    case $1 in
        gl) install_packages "${gl_packages[@]}" ;;
        viewer) install_packages "${gl_packages[@]}" "${viewer_packages[@]}" ;;
        tiled) "$root/scripts/install-tiled" ;;
        webgpu)
            install_packages "${vulkan_packages[@]}" &&
                install_conda_packages "$root/build/wgpu-native" --no-deps "${webgpu_packages[@]}"
            ;;
    esac
}

install_emscripten() {
    install_conda_packages "$emscripten" emscripten=4.0.9
}

# Runs a command and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

# configure PRESET [CMAKE-ARGUMENT...]
configure() {
    local preset=$1
    shift
    quietly cmake -S "$root" --preset "$preset" "$@"
}

# build PRESET TARGET...
build() {
    cmake --build "$root/build/$1" --target "${@:2}" --parallel "$(nproc)" >&2
}

# run_ctest PRESET [CTEST-ARGUMENT...]
# This and run_node_tests leave a JUnit report in the folder TEST_REPORTS, if that is set.
run_ctest() {
    ctest --parallel "$(nproc)" ${TEST_REPORTS:+--output-junit "$TEST_REPORTS/$1.xml"} --preset "$@"
}

# run_node_tests NAME NODE-ARGUMENT...
run_node_tests() {
    node --test --test-reporter=spec --test-reporter-destination=stdout \
        ${TEST_REPORTS:+--test-reporter=junit "--test-reporter-destination=$TEST_REPORTS/$1.xml"} "${@:2}"
}

# Installs the npm packages of package.json: the peers, the linters and the browser's driver.
install_node_packages() {
    command -v npm >/dev/null || install_packages nodejs npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
    echo "Installing the npm packages of package.json" >&2
    quietly npm ci --prefix "$root" --ignore-scripts
}
