#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>

#include <tileloom/core/geometry.hpp>

namespace tileloom::rules::windows {

/// Remembers recent windows, to tell which way the camera is travelling. Threads may share it.
class WindowHistory {
public:
    /// Records `window`. Returns the direction of travel, if earlier windows line up behind it.
    std::optional<Side> heading_at(Rect window);

private:
    std::mutex lock_;
    std::array<Rect, 64> recent_;
    std::size_t added_ = 0;
};

/// Lengthens `area` towards `heading`, so that a tier's margins are a small share of its work.
Rect with_work_ahead(Rect area, Side heading);

}  // namespace tileloom::rules::windows
