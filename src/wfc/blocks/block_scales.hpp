#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "blocks/background.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

/// A block that fails at one scale is cut up and solved at the next.
struct Scale {
    std::int32_t length;
    /// A cell that stays lies at least twice this far from any background.
    std::int32_t margin;
    Method method;
    std::uint32_t tries;
    Budget budget;
};

inline constexpr std::array<Scale, 4> scales{{
    {.length = 128, .margin = 6, .method = Method::repair, .tries = 1, .budget = {8192, 4}},
    {.length = 24, .margin = 4, .method = Method::careful_repair, .tries = 8, .budget = {4096, 12}},
    {.length = 14,
     .margin = 3,
     .method = Method::careful_repair,
     .tries = 16,
     .budget = {4096, 12}},
    {.length = 10, .margin = 2, .method = Method::exhaustive, .tries = 16, .budget = {4096, 12}},
}};

/// Over a barren background nearly every block fails, so each gets one small try.
inline constexpr std::array<Scale, 1> last_resort{
    {{.length = 14, .margin = 3, .method = Method::repair, .tries = 1, .budget = {256, 2}}}};

using Scales = std::span<const Scale>;

inline Scales scales_for(const Background& background) {
    if (!background.fertile) return last_resort;
    return Scales(scales).subspan(background.hard ? 1 : 0);
}

}  // namespace tileloom::wfc
