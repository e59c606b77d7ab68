#include "filters/nodes.hpp"

#include <tileloom/rules/stage.hpp>

#include "board/bands.hpp"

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
    return for_each_block(area, {std::max(height, 256), height}, job, visit);
}

}  // namespace tileloom::rules::filtering
