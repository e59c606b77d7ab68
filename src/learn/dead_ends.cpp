#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/analysis.hpp>

#include "draft.hpp"

namespace tileloom::learn {

void list_some(const std::vector<std::string>& lines, Diagnostic& warning) {
    constexpr std::size_t most_listed = 8;
    const std::size_t listed = lines.size() <= most_listed + 1 ? lines.size() : most_listed;
    warning.details.insert(warning.details.end(), lines.begin(),
                           lines.begin() + static_cast<std::ptrdiff_t>(listed));
    if (listed < lines.size())
        warning.details.push_back(fmt::format("and {} more", lines.size() - listed));
}

Result<Learned> finish_draft(Draft draft, const std::string& file, const std::string& remedy) {
    const auto rules = draft.rules();
    if (!rules) return rules.error();
    std::vector<std::string> lines;
    for (const auto [index, side] : wfc::find_dead_ends(*rules)) {
        DraftTile& tile = draft.tiles[index];
        const std::string fault = fmt::format(
            "{} {} it",
            rules->neighbours(index, side).empty() ? "nothing fits" : "only dead ends fit",
            relation(side));
        lines.push_back(fmt::format("{}{}: {}", in_quotes(tile.name),
                                    tile.note.empty() ? "" : " (" + tile.note + ")", fault));
        tile.note += (tile.note.empty() ? "" : "; ") + fault;
    }
    draft.quiet = !lines.empty();

    Learned learned{draft.to_yaml(), count_of(draft.tiles.size(), "tile")};
    if (lines.empty()) return learned;
    const auto usable =
        std::ranges::count_if(draft.tiles, [](auto& tile) { return tile.weight > 0; });
    const std::string cause = std::ssize(lines) == usable
                                  ? "every tile is a dead end, so only small maps can be made"
                                  : fmt::format("{} of {} can stand only near the edge of a map",
                                                lines.size(), learned.summary);
    list_some(lines, learned.warnings.emplace_back(warning_on(file, cause, remedy)));
    return learned;
}

}  // namespace tileloom::learn
