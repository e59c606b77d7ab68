#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>

#include <tileloom/core/geometry.hpp>

namespace tileloom::rules::windows {

/// Tells from recent windows which way a walk is going. Threads may share it.
class WindowHistory {
public:
    /// Away from the side on which most of them lie in line with `window`, which it then adds.
    std::optional<Side> heading_at(Rect window);

private:
    std::mutex lock_;
    std::array<Rect, 64> recent_;
    std::size_t added_ = 0;
};

/// With enough more towards `heading` that a tier's margins and fixed costs are a small share.
Rect with_work_ahead(Rect area, Side heading);

}  // namespace tileloom::rules::windows
