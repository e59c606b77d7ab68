#include <tileloom/rules/themes.hpp>

#include <algorithm>
#include <set>

#include <tileloom/core/lists.hpp>
#include <tileloom/rules/matchers.hpp>

#include "actions/common.hpp"
#include "actions/processing.hpp"
#include "board/bands.hpp"
#include "board/settings_check.hpp"
#include "board/weights.hpp"

namespace tileloom::rules {

struct TerrainPlan {
    struct Rule {
        std::size_t layer;
        Filter weight;
    };

    std::vector<TerrainLayer> layers;
    std::vector<Tag> areas;
    std::vector<std::vector<Rule>> rules;  ///< Indexed by area.
    Blend blend;
};

/// Blends one square of the index at a time, in buffers that stay in the cache.
class SquareBlender {
public:
    static constexpr std::int32_t side = AreaIndex::square_side;

    SquareBlender(const TerrainPlan& plan, const AreaIndex& index, Board& board)
        : plan_(plan), index_(index), board_(board), sums_(plan.layers.size()) {}

    std::uint64_t blend(Rect square) {
        const auto count = static_cast<std::size_t>(square.size().area());
        for (std::vector<float>& sum : sums_) sum.clear();
        total_.assign(count, 0);
        covered_.assign(count, 0);
        const std::span<const AreaIndex::Presence> present = index_.areas_near(square.origin());
        for (const AreaIndex::Presence near : present) cover(near.area, square);
        for (const AreaIndex::Presence near : present) add(near, square);

        std::uint32_t weighted = 0;
        for (std::size_t at = 0; at < count; ++at) {
            // Dividing by infinity gives 0 with no branch in the loop below.
            const float total = total_[at] * static_cast<float>(covered_[at]);
            total_[at] = total > 0 ? total : INFINITY;
            weighted += total > 0 ? 1 : 0;
        }
        for (std::size_t layer = 0; layer < sums_.size(); ++layer) {
            std::vector<float>& sum = sums_[layer];
            for (std::size_t at = 0; at < sum.size(); ++at) sum[at] /= total_[at];
            sum.resize(count);
            board_[plan_.layers[layer].weights].write(square, sum);
        }
        return weighted;
    }

private:
    void cover(std::size_t area, Rect square) {
        mask_.resize(covered_.size());
        board_[plan_.areas[area]].read(square, mask_);
        acting::unite_cells(covered_, mask_);
    }

    void ask(const Filter& weight, AreaIndex::Presence near, Rect square) {
        if (near.full || !may_fault(weight.access())) {
            weight.fill(board_, square, weights_);
            return;
        }
        // Where the weight does not count, it must not report a fault.
        std::size_t at = 0;
        for (std::int32_t y = square.y; y < square.bottom(); ++y) {
            for (std::int32_t x = square.x; x < square.right(); ++x, ++at) {
                const bool counts = covered_[at] != 0 && influence_[at] > 0;
                weights_[at] = counts ? weight.at(board_, Point{x, y}) : 0;
            }
        }
    }

    void add(AreaIndex::Presence near, Rect square) {
        const std::size_t count = total_.size();
        if (plan_.rules[near.area].empty()) return;

        influence_.assign(count, static_cast<float>(plan_.blend.depth));
        if (!near.full) index_.fill(near.area, square, influence_);
        weights_.resize(count);
        for (const TerrainPlan::Rule& rule : plan_.rules[near.area]) {
            ask(rule.weight, near, square);
            std::vector<float>& sum = sums_[rule.layer];
            sum.resize(count);
            for (std::size_t at = 0; at < count; ++at) {
                const float part = usable_weight(weights_[at]) * influence_[at];
                sum[at] += part;
                total_[at] += part;
            }
        }
    }

    const TerrainPlan& plan_;
    const AreaIndex& index_;
    Board& board_;
    std::vector<std::vector<float>> sums_;  ///< Empty for a layer that no rule has touched.
    std::vector<float> total_;
    std::vector<float> influence_;
    std::vector<float> weights_;
    std::vector<std::uint8_t> covered_;
    std::vector<std::uint8_t> mask_;
};

namespace {

std::size_t place_of_layer(const std::vector<TerrainLayer>& layers, Field weights) {
    return std::ranges::find(layers, weights, &TerrainLayer::weights) - layers.begin();
}

std::uint64_t blend_board(const TerrainPlan& plan, Board& board, std::uint64_t /*seed*/,
                          const Job& job) {
    constexpr std::int32_t side = SquareBlender::side;
    const AreaIndex index(board, plan.areas, plan.blend, job);
    return for_each_band(board.area(), side, job, [&](Rect band) {
        SquareBlender blender(plan, index, board);
        std::uint64_t weighted = 0;
        for (std::int32_t x = band.x; x < band.right(); x += side) {
            const Rect square = intersection({x, band.y, side, side}, board.focus());
            if (!square.empty()) weighted += blender.blend(square);
        }
        return weighted;
    });
}

/// The stage that blends the themes' terrain layers. Counts the cells that got weights.
Stage blend_terrain(const std::string& name, const std::vector<Theme>& themes, Blend blend) {
    TerrainPlan plan{terrain_layers(themes), mapped(themes, &Theme::area), {}, blend};
    Access access{.reads = {plan.areas.begin(), plan.areas.end()}, .reach = blend.reach()};
    for (const Theme& theme : themes) {
        auto& rules = plan.rules.emplace_back();
        for (const TerrainRule& rule : theme.terrain) {
            const std::size_t layer = place_of_layer(plan.layers, rule.layer.weights);
            if (plan.layers[layer].surface != rule.layer.surface)
                return refusing_stage(name, "gives one layer two different surfaces");
            rules.push_back({layer, rule.weight});
            access |= rule.weight.access() | Access{.writes = {rule.layer.weights}};
        }
    }
    if (acting::reads_any(access, access.writes))
        return refusing_stage(name, "has a weight that reads one of its own layers");
    return {name, std::move(access), std::bind_front(blend_board, std::move(plan))};
}

Stage process_by_theme(const std::string& name, const std::vector<Theme>& themes, Blend blend) {
    acting::Processor processor(mapped(themes, &Theme::markers));
    if (processor.goes_too_far()) return acting::too_far_stage(name);
    std::vector<Tag> areas = mapped(themes, &Theme::area);
    Access access =
        processor.access({.reads = {areas.begin(), areas.end()}, .reach = blend.reach()});
    return {name, std::move(access),
            [name, processor = std::move(processor), areas = std::move(areas), blend](
                Board& board, std::uint64_t seed, const Job& job) {
                const AreaIndex index(board, areas, blend, job);
                return processor.run(name, board, seed, job,
                                     [&](const Marker& marker, std::uint64_t own) {
                                         return index.draw(marker.cell(), own);
                                     });
            }};
}

Stage place_in_area(const std::string& name, Theme theme) {
    for (PlacementRule& rule : theme.cells.rules) rule.where = Matcher(theme.area) && rule.where;
    return place_by_rules(name + " cells of " + theme.name, std::move(theme.cells));
}

}  // namespace

std::vector<TerrainLayer> terrain_layers(const std::vector<Theme>& themes) {
    std::vector<TerrainLayer> layers;
    for (const Theme& theme : themes) {
        for (const TerrainRule& rule : theme.terrain) {
            if (place_of_layer(layers, rule.layer.weights) == layers.size())
                layers.push_back(rule.layer);
        }
    }
    return layers;
}

std::vector<Stage> theme_stages(const std::string& name, std::vector<Theme> themes, Blend blend) {
    if (!blend.valid()) {
        return {refusing_stage(
            name, "needs a depth from 1 to 64 cells, and a spill from 0 to the depth")};
    }
    std::set<std::string_view> names;
    for (const Theme& theme : themes) {
        if (!names.insert(theme.name).second)
            return {refusing_stage(name, "has two themes named " + in_quotes(theme.name))};
    }

    std::vector<Stage> stages;
    if (!terrain_layers(themes).empty())
        stages.push_back(blend_terrain(name + " terrain", themes, blend));
    if (std::ranges::any_of(themes, [](const Theme& theme) { return !theme.markers.empty(); }))
        stages.push_back(process_by_theme(name + " markers", themes, blend));
    for (Theme& theme : themes) {
        if (!theme.cells.rules.empty()) stages.push_back(place_in_area(name, std::move(theme)));
    }
    return stages;
}

}  // namespace tileloom::rules
