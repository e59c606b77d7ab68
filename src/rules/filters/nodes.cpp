#include "filters/nodes.hpp"

#include <atomic>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules::filtering {

std::size_t count_ones(std::span<const Bit> bits) {
    // Sums that fit a byte take sixteen cells to an instruction.
    constexpr std::size_t run = 128;
    std::size_t count = 0;
    for (std::size_t start = 0; start < bits.size(); start += run) {
        std::uint8_t sum = 0;
        for (const Bit bit : bits.subspan(start, std::min(run, bits.size() - start))) sum += bit;
        count += sum;
    }
    return count;
}

std::uint64_t for_each_block_reaching(std::int32_t reach, Rect area, const Job& job,
                                      const std::function<std::uint64_t(Rect)>& visit) {
    if (reach <= 4) return for_each_block(area, job, visit);
    const std::int32_t height = 4 * std::min(reach, 128);
    const std::int32_t width = std::max(height, 256);
    std::atomic<std::uint64_t> sum = 0;
    job.for_each(static_cast<std::size_t>((area.height - 1) / height) + 1, [&](std::size_t band) {
        const std::int32_t y = area.y + static_cast<std::int32_t>(band) * height;
        for (std::int32_t x = area.x; x < area.right() && !job.stop.stop_requested(); x += width)
            sum += visit(intersection({x, y, width, height}, area));
    });
    return sum;
}

}  // namespace tileloom::rules::filtering
