#include <algorithm>

#include <tileloom/rules/scheduling.hpp>

namespace tileloom::rules {
namespace {

void unite(std::vector<Part>& parts, const std::vector<Part>& more) {
    for (const Part part : more) {
        if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
    }
}

template <typename Layer>
void add_layers(std::size_t count, std::vector<Part>& parts) {
    for (std::uint32_t index = 0; index < count; ++index) parts.emplace_back(Layer{index});
}

}  // namespace

Access Access::unknown() {
    return {.hints = Hints::reads_anything};
}

Access Access::further(std::int32_t cells) const {
    Access wider = *this;
    wider.reach =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{reach} + cells, INT32_MAX));
    return wider;
}

Access& Access::operator|=(const Access& other) {
    unite(reads, other.reads);
    unite(writes, other.writes);
    reach = std::max(reach, other.reach);
    whole_board = whole_board || other.whole_board;
    finds_rims = finds_rims || other.finds_rims;
    marker_radius = std::max(marker_radius, other.marker_radius);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enumerators are bits
    hints = static_cast<Hints>(static_cast<unsigned>(hints) | static_cast<unsigned>(other.hints));
    return *this;
}

std::optional<std::vector<Stage>> assuming_the_worst(std::span<const Stage> stages,
                                                     const Layout& layout) {
    const auto is_open = [](const Stage& stage) {
        return has_hint(stage.access, Hints::reads_anything) || names_no_part(stage.access);
    };
    if (std::ranges::none_of(stages, is_open)) return {};

    Access all{.writes = {the_markers, the_entities}};
    add_layers<Tag>(layout.tag_names.size(), all.writes);
    add_layers<Field>(layout.field_names.size(), all.writes);
    add_layers<Labels>(layout.labels_names.size(), all.writes);
    for (const Stage& stage : stages)
        all |= Access{.writes = stage.access.reads} | Access{.writes = stage.access.writes};
    std::vector<Stage> closed(stages.begin(), stages.end());
    for (Stage& stage : closed) {
        if (names_no_part(stage.access)) stage.access |= all;
        if (has_hint(stage.access, Hints::reads_anything))
            stage.access |= Access{.reads = all.writes};
        stage.access.hints = static_cast<Hints>(static_cast<unsigned>(stage.access.hints) &
                                                ~static_cast<unsigned>(Hints::reads_anything));
    }
    return closed;
}

}  // namespace tileloom::rules
