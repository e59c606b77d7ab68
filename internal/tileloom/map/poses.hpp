#pragma once

#include <string>

#include <tileloom/map/tile.hpp>

namespace tileloom {

/// Poses 0 to 3 are quarter turns clockwise, and 4 to 7 are the same turns of the mirror image.
inline constexpr std::int32_t pose_count = 8;

constexpr Orientation orientation_of(std::int32_t pose) {
    return Orientation{.flip_x = pose >= 4}.then(Orientation::quarter_turns(pose));
}

/// It ignores `hex_turn`.
constexpr std::int32_t pose_of(Orientation orientation) {
    orientation.hex_turn = false;
    std::int32_t pose = 0;
    while (orientation_of(pose) != orientation) ++pose;
    return pose;
}

/// What recipes add to the name of a tile: nothing, or such as " mirrored turned 90".
inline std::string spell_turns(Orientation orientation) {
    const std::int32_t pose = pose_of(orientation);
    return (pose >= 4 ? " mirrored" : "") +
           (pose % 4 == 0 ? "" : " turned " + std::to_string(pose % 4 * 90));
}

}  // namespace tileloom
