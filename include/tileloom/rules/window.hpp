#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// How far around a window the stages must work, if `wanted` is to be read within it afterwards:
/// the greatest sum of reaches along stages that depend on each other. A stage that finds markers
/// by their rims also reaches the largest radius that any has been given by then.
///
/// Fails, and names the stage, if one needs the whole board or the sum passes `max_reach`.
Result<std::int32_t> total_reach(std::span<const Stage> stages, const Access& wanted);

struct Window {
    /// Covers the window and `wanted.reach` cells around it. Only what `wanted` reads is filled in.
    Board board;
    std::vector<std::uint64_t> counts;  ///< For each stage, with what it did around the window.
};

/// Makes one window of an endless world. It holds exactly what any larger window has there.
///
/// The work starts on a board that is larger by `total_reach`, which is cut down as it goes on.
Result<Window> make_window(const Layout& layout, std::span<const Stage> stages,
                           const Access& wanted, Rect area, std::uint64_t seed,
                           const Job& job = {});

}  // namespace tileloom::rules
