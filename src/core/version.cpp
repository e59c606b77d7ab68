#include <tileloom/core/version.hpp>

namespace tileloom {

std::string_view version() {
    return TILELOOM_VERSION;
}

}  // namespace tileloom
