
#include <algorithm>

#include <tileloom/rules/scheduling.hpp>

namespace tileloom::rules {
namespace {

template <typename Layer>
void add_layers(std::size_t count, std::vector<Part>& parts) {
    for (std::uint32_t index = 0; index < count; ++index) parts.emplace_back(Layer{index});
}

}  // namespace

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
