#include "renames.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string_view>

namespace tileloom::store {
namespace {

using LayerSet = std::set<std::string_view>;
/// By the layer beneath them, the runs of layers that another edition lacks.
using LayerRuns = std::map<std::optional<std::string_view>, std::vector<std::string_view>>;

LayerRuns runs_missing_from(const LayerSet& other, const std::vector<std::string>& layers) {
    LayerRuns runs;
    std::optional<std::string_view> beneath;
    for (const std::string& layer : layers) {
        if (other.contains(layer)) {
            beneath = layer;
        } else {
            runs[beneath].emplace_back(layer);
        }
    }
    return runs;
}

}  // namespace

Renames find_renames(std::span<const std::vector<std::string>> editions) {
    std::vector<LayerSet> sets;
    for (const auto& layers : editions) sets.emplace_back(layers.begin(), layers.end());
    // Both ways, since a game may go back to an edition that the file has already.
    std::map<std::string_view, LayerSet> other_names;
    for (std::size_t later = 1; later < editions.size(); ++later) {
        LayerRuns added = runs_missing_from(sets[later - 1], editions[later]);
        for (const auto& [beneath, gone] : runs_missing_from(sets[later], editions[later - 1])) {
            const std::vector<std::string_view>& came = added[beneath];
            for (std::size_t index = 0; index < gone.size() && gone.size() == came.size();
                 ++index) {
                other_names[gone[index]].insert(came[index]);
                other_names[came[index]].insert(gone[index]);
            }
        }
    }
    Renames renames;
    for (const std::string& current : editions.back()) {
        for (std::deque<std::string_view> open{current}; !open.empty(); open.pop_front()) {
            for (const std::string_view name : other_names[open.front()]) {
                const auto has_both = [&](const LayerSet& set) {
                    return set.contains(name) && set.contains(current);
                };
                if (std::ranges::none_of(sets, has_both) && renames.emplace(name, current).second)
                    open.push_back(name);
            }
        }
    }
    return renames;
}

}  // namespace tileloom::store
