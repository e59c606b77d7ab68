#include "board/bands.hpp"

#include <algorithm>
#include <atomic>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

std::uint64_t for_each_band(Rect area, std::int32_t rows, const Job& job,
                            const std::function<std::uint64_t(Rect)>& visit) {
    if (area.empty()) return 0;
    std::atomic<std::uint64_t> sum = 0;
    job.for_each(count_bands(area, rows),
                 [&](std::size_t index) { sum += visit(band_of(area, rows, index)); });
    return sum;
}

std::uint64_t for_each_block(Rect area, Size most, const Job& job,
                             const std::function<std::uint64_t(Rect)>& visit) {
    return for_each_band(area, most.height, job, [&](Rect band) {
        std::uint64_t sum = 0;
        for (std::int32_t x = 0; x < band.width && !job.stop.stop_requested(); x += most.width)
            sum += visit(intersection(Rect::at({band.x + x, band.y}, most), band));
        return sum;
    });
}

std::uint64_t for_each_block(Rect area, const Job& job,
                             const std::function<std::uint64_t(Rect)>& visit) {
    // Blocks are wide enough for long vector loops, and tall enough to keep a kernel's margin
    // small.
    const std::int32_t width = std::clamp(area.width, 1, 256);
    return for_each_block(area, {width, static_cast<std::int32_t>(block_cells) / width}, job,
                          visit);
}

}  // namespace tileloom::rules
