#include <algorithm>
#include <map>
#include <set>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/wfc/analysis.hpp>

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {
namespace {

class SketchFitter {
public:
    SketchFitter(const WfcBlocks& blocks, wfc::Constraints& constraints)
        : blocks_(blocks),
          rules_(blocks.settings().rules),
          sketch_(*blocks.settings().sketch),
          constraints_(constraints),
          looks_(blocks.bounds().size(), open),
          matches_(1) {}

    Status run() {
        const CellsIn cells(looks_.size());
        for (const Point cell : cells) looks_[cell] = look_at(cell);
        for (const Point cell : cells) {
            if (!is_solved(cell)) continue;
            if (sketch_.patterns) {
                fit_square(cell);
            } else if (looks_[cell] != open) {
                fit_painted_tile(cell);
            }
        }
        return status_;
    }

private:
    /// A number for each different stack of painted tiles.
    using Look = std::uint32_t;
    static constexpr Look open = 0;

    bool is_solved(Point cell) const {
        return looks_.bounds().contains(cell) &&
               blocks_.is_solved(blocks_.bounds().origin() + cell);
    }

    Look look_at(Point cell) {
        const rules::Board& board = blocks_.board();
        const Point place = blocks_.cells().origin() + cell;
        if (board[sketch_.painted][place] == 0) return open;
        stack_.clear();
        for (const auto& layer : sketch_.layers) stack_.push_back(board[layer.second][place]);
        const auto [entry, is_new] =
            numbers_.try_emplace(stack_, static_cast<Look>(matches_.size()));
        if (is_new) matches_.push_back(closest_to_stack());
        return entry->second;
    }

    static bool may_draw(const rules::Stamp& stamp, rules::Labels layer, std::uint16_t label) {
        if (label == SketchParts::any_label) return true;
        const auto last = std::ranges::find(stamp.labels.rbegin(), stamp.labels.rend(), layer,
                                            &rules::Stamp::LabelCell::layer);
        if (last == stamp.labels.rend() || last->choices.empty()) return label == 0;
        return std::ranges::count(last->choices, label, [](auto one) { return one.first; }) != 0;
    }

    /// The symbols that match the painted stack on the most layers from the bottom up, so that a
    /// designer's own barrel on known ground counts as that ground.
    WfcTileList closest_to_stack() const {
        const std::size_t first_drawn =
            std::ranges::find_if(stack_, SketchParts::is_drawn) - stack_.begin();
        std::size_t best = std::min(first_drawn + 1, stack_.size());
        WfcTileList found;
        for (std::size_t symbol = 0; symbol < sketch_.symbols.size(); ++symbol) {
            std::size_t agreed = 0;
            while (agreed < stack_.size() &&
                   may_draw(sketch_.symbols[symbol], sketch_.layers[agreed].first, stack_[agreed]))
                ++agreed;
            if (agreed > best) found.clear();
            best = std::max(best, agreed);
            if (agreed == best) found.push_back(static_cast<wfc::TileIndex>(symbol));
        }
        return found;
    }

    void leave_alone(Point cell) {
        constraints_.pins.push_back({cell, static_cast<wfc::TileIndex>(rules_.tile_count() - 1)});
        const WfcTileList& symbols = matches_[looks_[cell]];
        const auto is_shown = [&](wfc::TileIndex tile) {
            return std::ranges::binary_search(
                symbols, sketch_.patterns ? sketch_.patterns->shown_by(tile) : tile);
        };
        // The solver does not see this cell, so take its tile off the counts here.
        for (wfc::Constraints::Count& count : constraints_.counts) {
            if (std::ranges::none_of(count.tiles, is_shown)) continue;
            if (count.most == 0) {
                status_ = Error(ErrorCode::unsatisfiable, "the sketch already holds more of " +
                                                              in_quotes(count.name) +
                                                              " than its count allows");
            }
            count.least -= std::min<std::uint64_t>(count.least, 1);
            count.most -= std::min<std::uint64_t>(count.most, 1);
        }
    }

    void allow(Point cell, WfcTileList tiles) {
        constraints_.allowed.push_back({Rect::at(cell, {1, 1}), std::move(tiles)});
    }

    /// Only a pin overrules a weight of 0.
    void keep(Point cell, const WfcTileList& tiles) {
        const auto has_weight = [&](wfc::TileIndex tile) { return rules_.weight(tile) > 0; };
        if (tiles.size() > 1 && std::ranges::any_of(tiles, has_weight)) {
            allow(cell, tiles);
        } else {
            constraints_.pins.push_back({cell, tiles.front()});
        }
    }

    const WfcTileList& fitting_tiles(Look look, Side side) {
        const auto [entry, is_new] = beside_.try_emplace({look, side});
        if (is_new) entry->second = wfc::tiles_beside(rules_, matches_[look], side);
        return entry->second;
    }

    bool clashes(Point cell, Side side) {
        if (!is_solved(cell + step(side))) return false;
        const WfcTileList& theirs = matches_[looks_[cell + step(side)]];
        const WfcTileList& fitting = fitting_tiles(looks_[cell], side);
        return !theirs.empty() && std::ranges::none_of(theirs, [&](wfc::TileIndex tile) {
            return std::ranges::binary_search(fitting, tile);
        });
    }

    void fit_painted_tile(Point cell) {
        const Look look = looks_[cell];
        if (!matches_[look].empty() &&
            std::ranges::none_of(all_sides, [&](Side side) { return clashes(cell, side); })) {
            keep(cell, matches_[look]);
            return;
        }
        leave_alone(cell);
        for (const Side side : all_sides) {
            const Point next = cell + step(side);
            if (!matches_[look].empty() && is_solved(next) && looks_[next] == open)
                allow(next, fitting_tiles(look, side));
        }
    }

    /// The look of each cell of a square, or `open` where the look is unknown.
    using Square = std::vector<Look>;

    Point offset_in_square(std::size_t index) const {
        const std::int32_t side = sketch_.patterns->side;
        return {static_cast<std::int32_t>(index) % side,
                -(static_cast<std::int32_t>(index) / side)};
    }

    const WfcTileList& patterns_showing(const Square& square) {
        const auto [entry, is_new] = showing_.try_emplace(square);
        for (std::size_t number = 0; is_new && number < sketch_.patterns->size(); ++number) {
            const auto pattern = static_cast<wfc::TileIndex>(number);
            bool agrees = true;
            for (std::size_t index = 0; agrees && index < square.size(); ++index) {
                agrees = square[index] == open ||
                         std::ranges::binary_search(
                             matches_[square[index]],
                             sketch_.patterns->at(pattern, offset_in_square(index)));
            }
            if (agrees) entry->second.push_back(pattern);
        }
        return entry->second;
    }

    void fit_square(Point cell) {
        Square square(Size{sketch_.patterns->side, sketch_.patterns->side}.area(), open);
        bool has_open_cell = false;
        for (std::size_t index = 0; index < square.size(); ++index) {
            const Point place = cell + offset_in_square(index);
            if (!is_solved(place)) continue;
            has_open_cell |= looks_[place] == open;
            if (!matches_[looks_[place]].empty()) square[index] = looks_[place];
        }
        const std::size_t unknown = std::ranges::count(square, open);
        if (has_open_cell) {
            if (unknown < square.size()) allow(cell, patterns_showing(square));
        } else if (unknown == 0 && !patterns_showing(square).empty()) {
            keep(cell, patterns_showing(square));
        } else {
            leave_alone(cell);
        }
    }

    const WfcBlocks& blocks_;
    const wfc::RuleSet& rules_;
    const SteeredWfc::Sketch& sketch_;
    wfc::Constraints& constraints_;
    Status status_;
    Grid<Look> looks_;
    std::vector<WfcTileList> matches_;  ///< By look: the symbols that match it.
    std::vector<std::uint16_t> stack_;
    std::map<std::vector<std::uint16_t>, Look> numbers_;
    std::map<std::pair<Look, Side>, WfcTileList> beside_;
    std::map<Square, WfcTileList> showing_;
};

}  // namespace

std::optional<SteeredWfc::Sketch> sketch_for(const Step& step, const WfcTiles& tiles) {
    Scope& scope = step.scope;
    if (!scope.sketch || scope.skipping || step.has("at") || step["scale"].whole() != 1) return {};
    SteeredWfc::Sketch sketch{
        scope.sketch->painted, {}, tiles.patterns ? tiles.symbols : tiles.stamps, tiles.patterns};
    std::set<std::uint32_t> drawn;
    for (const rules::Stamp& stamp : sketch.symbols) {
        for (const rules::Stamp::LabelCell& entry : stamp.labels) drawn.insert(entry.layer.index);
    }
    for (const auto& [name, layer] : scope.layers) {
        if (!drawn.contains(layer.index)) continue;
        if (!scope.sketch->layers.contains(name))
            scope.sketch->layers[name] = scope.scratch_labels();
        sketch.layers.emplace_back(layer, scope.sketch->layers[name]);
    }
    return drawn.empty() ? std::nullopt : std::optional(std::move(sketch));
}

Status fit_to_sketch(const WfcBlocks& blocks, wfc::Constraints& constraints) {
    return SketchFitter(blocks, constraints).run();
}

}  // namespace tileloom::recipe
