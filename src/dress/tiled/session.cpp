#include "tiled/session.hpp"

#include <algorithm>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "tiled/blocks.hpp"
#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

constexpr std::int32_t farthest_tile = 1 << 29;

void add_uses(const std::vector<Piece>& pieces, bool takes_away, std::vector<std::uint64_t>& uses) {
    for (const Piece& piece : pieces) {
        for (std::size_t outcome = 0; outcome < uses.size(); ++outcome)
            uses[outcome] += takes_away ? 0 - piece.uses[outcome] : piece.uses[outcome];
    }
}

}  // namespace

AutomapSession::AutomapSession(std::shared_ptr<const RuleBook> book,
                               std::shared_ptr<const Plan> usual_plan, Map& map,
                               const DressOptions& options, bool expects_edits)
    : book_(std::move(book)),
      map_(map),
      map_name_(options.map_name.empty() ? book_->notes->file_name(map) : options.map_name),
      expects_edits_(expects_edits),
      scene_{.plan = std::move(usual_plan),
             .seed = options.seed.value_or(0),
             .origin = options.origin},
      committer_(*book_, map, expects_edits) {
    if (map_name_.empty()) map_name_ = map.name;
}

Result<bool> AutomapSession::meet_map(std::vector<Diagnostic>& warnings) {
    auto binding = bind_rules(*book_, map_, map_name_, warnings);
    if (!binding) return binding.error();
    const bool is_new = !binding->compiles_like(scene_.plan->binding);
    if (is_new) {
        auto plan = compile(*book_, *std::move(binding));
        if (!plan) return plan.error();
        scene_.plan = *std::move(plan);
    }
    warnings.insert(warnings.end(), scene_.plan->warnings.begin(), scene_.plan->warnings.end());
    const std::vector<std::uint32_t> found = committer_.find_layers();
    undressed_.forget_lost(map_);
    for (const std::uint32_t target : found) {
        const Layer* layer = committer_.layers()[target];
        if (!expects_edits_ || layer == nullptr || !layer->tiles()) continue;
        if (const Status kept = undressed_.keep(*layer, everywhere); !kept) return kept.error();
    }
    point_scene_at_layers();
    map_revision_ = map_.revision();
    return is_new || !found.empty();
}

void AutomapSession::point_scene_at_layers() {
    scene_.layers.clear();
    for (const Layer* layer : committer_.layers()) {
        const TileLayer* tiles = layer ? layer->tiles() : nullptr;
        scene_.layers.push_back(tiles != nullptr && expects_edits_ ? undressed_.find(*layer)
                                                                   : tiles);
    }
}

void AutomapSession::warn_if_idle() {
    const auto warn = [&](std::string message, std::string hint) {
        report.warnings.push_back({{}, std::move(message), std::move(hint), {}, Severity::warning});
    };
    const Plan& plan = *scene_.plan;
    if (plan.passes.empty()) {
        warn("no rule map is for a map named " + in_quotes(map_name_),
             "see the filters in square brackets in the list of rule maps");
    }
    std::optional<std::string> missing;
    for (const Pass& pass : plan.passes) {
        for (const std::uint32_t target : pass.tested) {
            if (committer_.layers()[target]) return;
            if (!missing) missing = book_->targets[target].name;
        }
    }
    if (!missing) return;
    std::vector<std::string_view> names;
    for (const Layer& layer : map_.layers()) {
        if (layer.tiles()) names.push_back(layer.name);
    }
    warn("the map has none of the tile layers that the rules read, such as " + in_quotes(*missing),
         suggest(*missing, names));
}

Result<Rect> AutomapSession::bounds_after(const Edit& edit) const {
    if (!map_.settings().infinite) return Rect::at({}, map_.size());
    const auto as_painted = [&](const Layer& layer) {
        const bool is_kept = expects_edits_ && is_target(&layer);
        return is_kept ? undressed_.find(layer) : layer.tiles();
    };
    bool may_shrink = edit.layer == nullptr;
    if (edit.layer != nullptr && is_near_edge(edit.cells, scene_.bounds)) {
        const TileLayer* before = as_painted(*edit.layer);
        may_shrink = before == edit.layer->tiles();
        if (before != nullptr && !may_shrink) {
            before->for_each_tile(edit.cells, [&](Point cell, Tile) {
                may_shrink = may_shrink || edit.layer->tiles()->tile_at(cell).empty();
            });
        }
    }
    Rect bounds = may_shrink ? Rect{} : scene_.bounds;
    for (const Layer& layer : map_.layers()) {
        if (const TileLayer* tiles = may_shrink ? as_painted(layer) : nullptr)
            widen_to_tiles(bounds, *tiles, everywhere, &layer == edit.layer ? edit.cells : Rect{});
    }
    if (edit.layer) widen_to_tiles(bounds, *edit.layer->tiles(), edit.cells);
    if (holds(grown({}, farthest_tile), bounds)) return bounds;
    return Error(ErrorCode::invalid_input, "the map has a tile past the limit of " +
                                               count_of(farthest_tile, "cell") + " from (0, 0)");
}

Status AutomapSession::draw_and_commit(std::span<const Rect> blocks, const Job& job) {
    const Plan& plan = *scene_.plan;
    // Tiles go to the map a few blocks at a time, which spares holding them twice. They wait if the
    // whole must show which tilesets to add, or whether art is missing.
    const bool waits =
        plan.last_drawn_tileset >= map_.tilesets().size() || !plan.missing_art.empty();
    const std::size_t wave =
        4 * std::max<std::size_t>(job.executor ? job.executor->concurrency() : 1, 1);
    pieces_.resize(blocks.size());
    std::size_t committed = 0;
    for (std::size_t drawn = 0; drawn < blocks.size();) {
        const std::size_t count = std::min(wave, blocks.size() - drawn);
        Status status = draw_blocks(scene_, blocks.subspan(drawn, count), job, canvas_,
                                    std::span(pieces_).subspan(drawn, count));
        drawn += count;
        const bool is_last = drawn == blocks.size();
        if (status && is_last) status = committer_.add_tilesets(plan, pieces_);
        for (; status && committed < drawn; ++committed) {
            Piece& piece = pieces_[committed];
            if (!is_last && (waits || piece.area.bottom() + plan.reach.margin > blocks[drawn].y))
                break;
            for (std::uint32_t target = 0; target < piece.tiles.size() && status; ++target) {
                const std::vector<Tile> tiles = std::move(piece.tiles[target]);
                if (!tiles.empty()) status = committer_.write(target, piece.area, tiles);
            }
        }
        if (!status) return status;
        job.report("dressing", static_cast<double>(drawn) / static_cast<double>(blocks.size()));
    }
    return {};
}

Status AutomapSession::dress_all(const Job& job) {
    if (const auto met = meet_map(report.warnings); !met) return met.error();
    const std::shared_ptr<const Plan> plan = scene_.plan;
    warn_if_idle();
    const auto bounds = bounds_after({});
    if (!bounds) return bounds.error();
    scene_.bounds = *bounds;
    for (std::uint32_t target = 0; target < book_->targets.size(); ++target) {
        const auto deletes = [&](const Pass& pass) {
            return pass.options.delete_tiles && std::ranges::binary_search(pass.outputs, target);
        };
        const Layer* layer = committer_.layers()[target];
        if (layer != nullptr && layer->objects() && std::ranges::any_of(plan->passes, deletes))
            committer_.objects().add_bystanders(target, scene_.bystanders);
    }

    const auto blocks = blocks_of(scene_, scene_.extent(), {});
    if (!blocks) return blocks.error();
    if (Status status = draw_and_commit(*blocks, job); !status) return status;
    if (const auto placed = committer_.replace_objects(scene_.extent(), pieces_, scene_); !placed)
        return placed.error();

    uses_.assign(plan->outcome_count, 0);
    add_uses(pieces_, false, uses_);
    report.matches.resize(book_->rule_count);
    for (const Pass& pass : plan->passes) {
        for (const CompiledRule& rule : pass.rules) {
            for (const Outcome& outcome : rule.outcomes)
                report.matches[rule.number] += uses_[outcome.number];
        }
    }
    pieces_.clear();
    return finish_dressing();
}

Status AutomapSession::finish_dressing() {
    if (!scene_.plan->property_sources.empty()) committer_.set_properties(*scene_.plan, uses_);
    if (!expects_edits_) return {};
    layer_revisions_.clear();
    for (const Layer* layer : committer_.layers())
        layer_revisions_.push_back(layer && layer->tiles() ? layer->tiles()->revision() : 0);
    if (map_revision_ == map_.revision()) return {};
    std::vector<Diagnostic> repeated;
    if (const auto met = meet_map(repeated); !met) return met.error();
    return {};
}

Rect AutomapSession::area_changed_by(Rect cells) const {
    const Rect extent = scene_.extent();
    cells = intersection(cells, extent);
    if (cells.empty()) return {};
    const Rect near = grown(cells, scene_.plan->reach.margin);
    Rect area = near;
    // Whether an object is deleted depends on all its cells.
    for (const Bystander& one : scene_.bystanders) {
        if (!intersection(thickened(one.footprint), near).empty())
            area = enclosing(area, thickened(one.footprint));
    }
    return intersection(area, extent);
}

void AutomapSession::read_piece(const Piece& piece, std::uint32_t target, Rect block,
                                std::vector<Tile>& tiles) const {
    const std::vector<Tile>& drawn = piece.tiles[target];
    if (!drawn.empty() && piece.area == block) {
        tiles = drawn;
        return;
    }
    tiles.assign(static_cast<std::size_t>(block.size().area()), Tile{});
    if (scene_.layers[target]) scene_.layers[target]->read(block, tiles);
    const Point corner = piece.area.origin() - block.origin();
    for (std::ptrdiff_t y = 0; y < piece.area.height && !drawn.empty(); ++y) {
        std::copy_n(drawn.begin() + y * piece.area.width, piece.area.width,
                    tiles.begin() + (corner.y + y) * block.width + corner.x);
    }
}

Result<Rect> AutomapSession::commit_block(std::size_t index, Rect block, const Edit& edit) {
    Rect changed;
    for (std::uint32_t target = 0; target < book_->targets.size(); ++target) {
        if (!scene_.plan->is_written[target] || book_->targets[target].has_objects) continue;
        const Layer* layer = committer_.layers()[target];
        read_piece(pieces_[index], target, block, wanted_);
        present_.assign(wanted_.size(), Tile{});
        if (layer) layer->tiles()->read(block, present_);
        if (wanted_ == present_) continue;
        const bool spares = is_painted_over_ && !pieces_before_.empty();
        if (spares) read_piece(pieces_before_[index], target, block, expected_);
        std::size_t at = 0;
        for (const Point cell : CellsIn(block)) {
            if (spares && present_[at] != expected_[at] &&
                (layer != edit.layer || !edit.cells.contains(cell)))
                wanted_[at] = present_[at];
            if (wanted_[at] != present_[at]) changed = enclosing(changed, cell_rect(cell));
            ++at;
        }
        if (const Status status = committer_.write(target, block, wanted_); !status)
            return status.error();
    }
    return changed;
}

bool AutomapSession::is_target(const Layer* layer) const {
    return layer != nullptr && std::ranges::count(committer_.layers(), layer) > 0;
}

Status AutomapSession::redraw(const Edit& edit, Rect bounds, std::span<const Rect> blocks,
                              bool looks_back) {
    pieces_.resize(blocks.size());
    pieces_before_.resize(looks_back ? blocks.size() : 0);
    Status status =
        looks_back ? draw_blocks(scene_, blocks, {}, canvas_, pieces_before_) : Status();
    if (status && is_target(edit.layer)) status = undressed_.keep(*edit.layer, edit.cells);
    point_scene_at_layers();
    scene_.bounds = bounds;
    if (status) status = draw_blocks(scene_, blocks, {}, canvas_, pieces_);
    return status ? committer_.add_tilesets(*scene_.plan, pieces_) : status;
}

Result<Rect> AutomapSession::dress_again(const Edit& edit, Rect bounds, bool is_rebound) {
    const Plan& plan = *scene_.plan;
    std::vector<const TileLayer*> shown;
    for (std::uint32_t target = 0; target < book_->targets.size(); ++target) {
        const Layer* layer = committer_.layers()[target];
        if (layer == nullptr || !layer->tiles() || !plan.is_written[target]) continue;
        is_painted_over_ =
            is_painted_over_ || layer->tiles()->revision() != layer_revisions_[target];
        shown.push_back(layer->tiles());
    }
    if (edit.layer) shown.push_back(edit.layer->tiles());
    const bool is_whole =
        is_rebound || bounds != scene_.bounds || plan.reach.unbounded_rule.has_value();
    const Rect area =
        is_whole ? enclosing(scene_.extent(), plan.extent_of(bounds)) : area_changed_by(edit.cells);
    const auto blocks = blocks_of(scene_, area, shown);
    if (!blocks) return blocks.error();
    const bool recounts = !is_whole && !plan.property_sources.empty();
    const Status status =
        redraw(edit, bounds, *blocks, recounts || (is_painted_over_ && !is_rebound));
    if (!status) return status.error();
    if (is_whole) uses_.assign(plan.outcome_count, 0);
    if (recounts) add_uses(pieces_before_, true, uses_);
    if (is_whole || recounts) add_uses(pieces_, false, uses_);

    Result<Rect> changed = committer_.replace_objects(area, pieces_, scene_);
    for (std::size_t index = 0; index < blocks->size() && changed; ++index) {
        const Result<Rect> more = commit_block(index, (*blocks)[index], edit);
        changed = more ? enclosing(*changed, *more) : more;
    }
    return changed;
}

Result<Rect> AutomapSession::update(const Layer& layer, Rect cells) {
    if (map_.find_layer(layer.id()) != &layer) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(layer.name) + " is not of the map that is being dressed");
    }
    std::vector<Diagnostic> repeated;
    const Result<bool> is_rebound = map_revision_ == map_.revision() ? false : meet_map(repeated);
    if (!is_rebound) return is_rebound.error();
    if (!layer.tiles() && !*is_rebound) return Rect{};
    const Edit edit{layer.tiles() ? &layer : nullptr, intersection(cells, everywhere)};
    const auto bounds = bounds_after(edit);
    if (!bounds) return bounds.error();
    if (!*is_rebound && *bounds == scene_.bounds && (!is_target(edit.layer) || edit.cells.empty()))
        return Rect{};
    Result<Rect> changed = dress_again(edit, *bounds, *is_rebound);
    if (const Status status = changed ? finish_dressing() : Status(); !status)
        return status.error();
    return changed;
}

std::vector<Dresser::Cause> AutomapSession::why(Point cell) const {
    const auto drawn = Canvas().explain(scene_, cell);
    std::vector<Dresser::Cause> causes;
    for (const Layer& layer : map_.layers()) {
        for (std::size_t target = 0; target < drawn.size(); ++target) {
            if (committer_.layers()[target] != &layer || !drawn[target]) continue;
            causes.push_back(*drawn[target]);
            causes.back().layer = &layer;
        }
    }
    return causes;
}

}  // namespace tileloom::dressing::automap
