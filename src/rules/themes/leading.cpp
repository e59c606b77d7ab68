#include <algorithm>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/themes.hpp>

#include "actions/common.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

/// The noise by which each weight is multiplied. Empty for a sharp border.
std::vector<Filter> border_factors(std::size_t count, Border border, std::uint64_t seed) {
    std::vector<Filter> factors;
    for (std::size_t index = 0; index < count && border.roughness > 0; ++index) {
        const std::uint64_t salt = derive_seed(seed, index);
        const Filter wander =
            border.scale > 1 ? noise({.scale = border.scale, .salt = salt}) : random(salt);
        // Never quite 0, so that a weight with no rival always leads.
        factors.push_back(max(1 + border.roughness * (2 * wander - 1), 0.001));
    }
    return factors;
}

std::uint64_t tag_block(Board& board, Rect block, std::span<const WeightedTag> choices,
                        std::span<const Filter> factors) {
    const auto count = static_cast<std::size_t>(block.size().area());
    std::vector<float> best(count);
    std::vector<std::uint32_t> leader(count, UINT32_MAX);
    std::vector<float> weights(count);
    std::vector<float> factor(count, 1);
    for (std::uint32_t index = 0; index < choices.size(); ++index) {
        choices[index].weight.fill(board, block, weights);
        if (std::ranges::none_of(weights, [](float weight) { return weight > 0; })) continue;
        if (!factors.empty()) factors[index].fill(board, block, factor);
        for (std::size_t at = 0; at < count; ++at) {
            const float score = weights[at] * factor[at];
            leader[at] = score > best[at] ? index : leader[at];
            best[at] = std::max(best[at], score);
        }
    }
    std::vector<std::uint8_t> leads(count);
    for (std::uint32_t index = 0; index < choices.size(); ++index) {
        std::ranges::transform(leader, leads.begin(),
                               [=](std::uint32_t one) { return one == index; });
        board[choices[index].tag].write(block, leads);
    }
    return count - std::ranges::count(leader, UINT32_MAX);
}

}  // namespace

Stage tag_leading(std::string name, std::vector<WeightedTag> choices, Border border) {
    const bool in_range = border.roughness >= 0 && border.roughness <= 1 && border.scale >= 1 &&
                          border.scale <= max_reach;
    if (!in_range)
        return refusing_stage(name, "needs a roughness from 0 to 1 and a scale from 1 to 4096");
    Access access;
    for (const WeightedTag& choice : choices)
        access |= choice.weight.access() | Access{.writes = {choice.tag}};
    if (access.writes.size() != choices.size()) return refusing_stage(name, "lists a tag twice");
    if (acting::reads_any(access, access.writes))
        return refusing_stage(name, "has a weight that reads one of its own tags");
    return {
        std::move(name), std::move(access),
        [choices = std::move(choices), border](Board& board, std::uint64_t seed, const Job& job) {
            const std::vector<Filter> factors = border_factors(choices.size(), border, seed);
            return for_each_block(board.focus(), job, [&](Rect block) {
                return tag_block(board, block, choices, factors);
            });
        }};
}

}  // namespace tileloom::rules
