#include "tiled/canvas.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

/// Enough for loops to run at full speed, and few enough that they often stop at the first test.
constexpr std::int64_t batch_words = 64;

/// Whether the pass matches on what it draws there.
bool is_live(const Pass& pass, std::uint32_t target) {
    return pass.options.in_order && std::ranges::binary_search(pass.tested, target);
}

/// How many cells after `from` a rule is next tried. Tiled starts at `first` plus a remainder that
/// it takes in unsigned 32 bits, and the pattern is laid on the world's cells.
std::int64_t steps_to_period(std::int32_t from, std::int32_t origin, std::int32_t first,
                             std::int32_t offset, std::int32_t modulo) {
    if (modulo == 1) return 0;
    const std::uint32_t shift =
        (static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(offset)) %
        static_cast<std::uint32_t>(modulo);
    const std::int64_t remainder = (std::int64_t{first} + shift - from - origin) % modulo;
    return remainder < 0 ? remainder + modulo : remainder;
}

Point in_world(Point cell, Point origin) {
    return {static_cast<std::int32_t>(std::int64_t{cell.x} + origin.x),
            static_cast<std::int32_t>(std::int64_t{cell.y} + origin.y)};
}

}  // namespace

void Canvas::draw(const Scene& scene, Rect area, Piece& piece, const std::stop_token& stop) {
    const Plan& plan = *scene.plan;
    const std::size_t targets = plan.alphabets.size();
    area = piece.area = intersection(area, scene.extent());
    piece.uses.assign(plan.outcome_count, 0);
    piece.placements.clear();
    piece.removed_bystanders.clear();
    piece.tiles.resize(targets);
    for (std::vector<Tile>& kept : piece.tiles) kept.clear();
    if (area.empty()) return;

    scene_ = &scene;
    piece_ = &piece;
    window_ = plan.reach.unbounded_rule
                  ? scene.extent()
                  : intersection(grown(area, plan.reach.margin), scene.extent());
    writable_ = plan.binding.is_infinite ? window_ : intersection(window_, scene.bounds);
    sheets_.resize(targets);
    claims_.resize(targets + 1);
    frozen_tiles_.resize(targets);
    for (std::size_t target = 0; target < targets; ++target)
        sheets_[target].open(scene.layers[target], window_, scene.bounds, plan.alphabets[target]);
    can_grow_ = plan.binding.is_infinite && !holds(scene.bounds, window_);
    has_grown_ = false;
    for (const Pass& pass : plan.passes) run_pass(pass, stop);

    for (std::size_t target = 0; target < targets; ++target) {
        Sheet& sheet = sheets_[target];
        std::vector<Tile>& kept = piece.tiles[target];
        if (!sheet.is_changed()) continue;
        kept.reserve(static_cast<std::size_t>(area.size().area()));
        for (std::int32_t y = area.y; y < area.bottom(); ++y) {
            const Tile* row = &sheet.tiles()[sheet.index_of({area.x, y})];
            kept.insert(kept.end(), row, row + area.width);
        }
    }
}

std::vector<std::optional<Dresser::Cause>> Canvas::explain(const Scene& scene, Point cell) {
    std::vector<std::optional<Dresser::Cause>> causes(scene.layers.size());
    Piece piece;
    causes_ = &causes;
    draw(scene, cell_rect(cell), piece);
    causes_ = nullptr;
    return causes;
}

void Canvas::run_pass(const Pass& pass, const std::stop_token& stop) {
    if (pass.options.delete_tiles) delete_tiles(pass);
    for (const std::uint32_t target : pass.tested) sheets_[target].sort_into_planes(pass.border);
    growing_.clear();
    for (const CompiledRule& rule : pass.rules) {
        if (stop.stop_requested()) return;
        run_rule(rule, pass);
    }
    if (!growing_.empty() && !std::exchange(has_grown_, true)) grown_.reset(window_);
    for (const Point cell : growing_) grown_.set(cell);
}

void Canvas::delete_tiles(const Pass& pass) {
    const auto has_tiles = [&](std::uint32_t target) {
        return scene_->layers[target] != nullptr || sheets_[target].is_changed();
    };
    if (scene_->bystanders.empty() && std::ranges::none_of(pass.outputs, has_tiles)) return;
    std::vector<std::uint8_t> is_covered(static_cast<std::size_t>(window_.size().area()));
    for (const std::uint32_t target : pass.inputs) {
        const Tile* tiles = sheets_[target].tiles().data();
        std::uint8_t* covered = is_covered.data();
        for (std::size_t at = 0, end = is_covered.size(); at < end; ++at)
            covered[at] |= static_cast<std::uint8_t>(tiles[at].empty() ? 0 : 1);
    }
    const auto covers = [&](Point cell) {
        return window_.contains(cell) && is_covered[sheets_[0].index_of(cell)] != 0;
    };
    for (const std::uint32_t target : pass.outputs) {
        if (!has_tiles(target)) continue;
        const std::span<Tile> tiles = sheets_[target].change_tiles();
        for (std::size_t at = 0; at < tiles.size(); ++at)
            tiles[at] = is_covered[at] != 0 ? Tile{} : tiles[at];
        if (causes_ != nullptr && covers(piece_->area.origin())) (*causes_)[target].reset();
    }
    for (std::size_t index = 0; index < scene_->bystanders.size(); ++index) {
        const Bystander& one = scene_->bystanders[index];
        if (touches(one.footprint, piece_->area, covers) &&
            std::ranges::binary_search(pass.outputs, one.target))
            piece_->removed_bystanders.push_back(index);
    }
}

Rect Canvas::anchors_of(const CompiledRule& rule, const Pass& pass) const {
    const Rect bounds = scene_->bounds;
    const Size slack{rule.input_size.width - 1, rule.input_size.height - 1};
    if (!pass.options.match_outside && !scene_->plan->binding.is_infinite)
        return {0, 0, bounds.width - slack.width, bounds.height - slack.height};
    return swept(grown(bounds, pass.options.radius),
                 Rect::at({-slack.width, -slack.height}, rule.input_size));
}

void Canvas::mark_anchors(const CompiledRule& rule, Rect anchors, Point first_tried,
                          std::size_t rows) {
    const std::size_t stride = BitPlane::stride_of(window_);
    const std::int32_t period = rule.options.modulo.x;
    const std::int64_t end = anchors.right() - window_.x;
    // Neighbouring rules are often of one size.
    const std::array<std::int64_t, 4> layout{anchors.x - window_.x, end,
                                             static_cast<std::int64_t>(stride),
                                             static_cast<std::int64_t>(rows)};
    if (period == 1 && layout == anchor_layout_) return;
    anchor_layout_ = period == 1 ? layout : decltype(layout){};
    anchor_words_.assign(stride, 0);
    std::int64_t x =
        anchors.x - window_.x +
        steps_to_period(anchors.x, scene_->origin.x, first_tried.x, rule.options.offset.x, period);
    while (x < end) {
        const std::int64_t bit = x % BitPlane::word_cells;
        const std::int64_t run = period == 1 ? std::min(BitPlane::word_cells - bit, end - x) : 1;
        anchor_words_[static_cast<std::size_t>(x / BitPlane::word_cells)] |=
            ~std::uint64_t{0} >> (BitPlane::word_cells - run) << bit;
        x += period == 1 ? run : period;
    }
    anchor_words_.resize(rows * stride);
    for (std::size_t at = stride; at < anchor_words_.size(); ++at)
        anchor_words_[at] = anchor_words_[at - stride];
}

void Canvas::run_rule(const CompiledRule& rule, const Pass& pass) {
    if (rule.feeds_itself) {
        for (const Outcome& outcome : rule.outcomes) {
            for (const CellWrite& write : outcome.writes) {
                if (is_live(pass, write.target)) sheets_[write.target].expect(write.symbol);
            }
        }
    }
    if (!matcher_.prepare(rule, sheets_, window_)) return;
    const Rect tried = anchors_of(rule, pass);
    const Rect fitting{window_.x, window_.y, window_.width - rule.input_size.width + 1,
                       window_.height - rule.input_size.height + 1};
    const Rect anchors = intersection(fitting, has_grown_ ? fitting : tried);
    if (anchors.empty()) return;

    const std::size_t stride = BitPlane::stride_of(window_);
    const std::int32_t period = rule.options.modulo.y;
    const std::int64_t batch_rows =
        period > 1 || rule.feeds_itself
            ? 1
            : std::clamp<std::int64_t>(batch_words / static_cast<std::int64_t>(stride), 1,
                                       anchors.height);
    mark_anchors(rule, anchors, tried.origin(), static_cast<std::size_t>(batch_rows));
    matched_.resize(anchor_words_.size());
    // A test would read past the plane from the words after a row's last anchor.
    const std::size_t last_row_words =
        static_cast<std::size_t>(anchors.right() - 1 - window_.x) / BitPlane::word_cells + 1;
    is_drawing_ = false;
    for (std::int64_t y = anchors.y + steps_to_period(anchors.y, scene_->origin.y, tried.y,
                                                      rule.options.offset.y, period);
         y < anchors.bottom(); y += batch_rows * period) {
        const auto rows = static_cast<std::size_t>(std::min(batch_rows, anchors.bottom() - y));
        run_batch(rule, pass, static_cast<std::int32_t>(y), (rows - 1) * stride + last_row_words);
    }
}

void Canvas::run_batch(const CompiledRule& rule, const Pass& pass, std::int32_t y,
                       std::size_t words) {
    const std::size_t stride = BitPlane::stride_of(window_);
    const std::size_t first = static_cast<std::size_t>(y - window_.y) * stride;
    if (!matcher_.match(first, {anchor_words_.data(), words}, matched_.data())) return;
    bool is_stale = false;
    std::size_t column = 0;
    for (std::size_t at = 0; at < words; ++at, ++column) {
        if (column == stride) {
            column = 0;
            ++y;
        }
        std::uint64_t matched = matched_[at];
        const auto match_again = [&](std::uint64_t anchors) {
            if (!matcher_.match(first + at, {&anchors, 1}, &matched)) matched = 0;
        };
        if (is_stale) match_again(anchor_words_[at]);
        if (matched == 0) continue;
        if (!is_drawing_) start_drawing(rule, pass);
        const Point start{window_.x + static_cast<std::int32_t>(column) * BitPlane::word_cells, y};
        if (is_plain_ && start.y >= plain_anchors_.y && start.y < plain_anchors_.bottom())
            matched = stamp(rule.outcomes[0], start, matched);
        while (matched != 0) {
            const std::uint64_t later = ~(matched ^ (matched - 1));
            apply(rule, pass, start + Point{std::countr_zero(matched), 0});
            matched &= later;
            is_stale = rule.feeds_itself;
            if (is_stale) match_again(anchor_words_[at] & later);
        }
    }
}

std::uint64_t Canvas::stamp(const Outcome& outcome, Point start, std::uint64_t matched) {
    const Rect span{start.x + std::countr_zero(matched), start.y,
                    BitPlane::word_cells - std::countl_zero(matched) - std::countr_zero(matched),
                    1};
    if (span.x < plain_anchors_.x || span.right() > plain_anchors_.right()) return matched;
    const Rect area = piece_->area;
    if (start.y >= area.y && start.y < area.bottom()) {
        const std::uint64_t inside =
            first_cells(area.right() - start.x) & ~first_cells(area.x - start.x);
        piece_->uses[outcome.number] += static_cast<std::uint64_t>(std::popcount(matched & inside));
    }
    const std::ptrdiff_t first = sheets_[0].index_of(start);
    // Where two matches of a row overlap, the later one's write lies further left in the rule.
    for (const Stroke& stroke : strokes_) {
        Tile* tiles = stroke.tiles;
        const std::ptrdiff_t place = first + stroke.offset;
        const Tile tile = stroke.tile;
        for_each_bit(matched, [=](int at) { tiles[place + at] = tile; });
    }
    return 0;
}

void Canvas::start_drawing(const CompiledRule& rule, const Pass& pass) {
    is_drawing_ = true;
    rule_seed_ = derive_seed(scene_->seed, rule.number);
    std::vector<std::uint32_t> cleared;
    for (const Outcome& outcome : rule.outcomes) {
        for (const CellWrite& write : outcome.writes) {
            frozen_tiles_[write.target] =
                is_live(pass, write.target) ? nullptr : sheets_[write.target].change_tiles().data();
        }
        for (const Claim& claim : outcome.claims) {
            if (std::ranges::count(cleared, claim.plane) > 0) continue;
            cleared.push_back(claim.plane);
            claims_[claim.plane].reset(swept(window_, rule.output_box));
        }
    }

    const Outcome& only = rule.outcomes[0];
    is_plain_ = rule.outcomes.size() == 1 && rule.options.probability >= 1 && only.claims.empty() &&
                only.objects.empty() && !has_grown_ && causes_ == nullptr;
    strokes_.clear();
    for (const CellWrite& write : only.writes) {
        is_plain_ = is_plain_ && frozen_tiles_[write.target] != nullptr;
        strokes_.push_back({frozen_tiles_[write.target],
                            sheets_[0].index_of(window_.origin() + write.at), write.tile});
    }
    const Rect safe = intersection(window_, scene_->bounds);
    const Rect box = rule.output_box;
    plain_anchors_ = {safe.x - box.x, safe.y - box.y, safe.width - box.width + 1,
                      safe.height - box.height + 1};
}

bool Canvas::has_grown_to(Rect cells) const {
    return !intersection(cells, scene_->bounds).empty() ||
           touches(cells, window_, [&](Point cell) { return grown_.at(cell); });
}

bool Canvas::claim(const Outcome& outcome, Point anchor) {
    for (const Claim& one : outcome.claims) {
        if (claims_[one.plane].at(anchor + one.at)) return false;
    }
    for (const Claim& one : outcome.claims) claims_[one.plane].set(anchor + one.at);
    return true;
}

void Canvas::apply(const CompiledRule& rule, const Pass& pass, Point anchor) {
    if (has_grown_ && !has_grown_to(grown(Rect::at(anchor, rule.input_size), pass.options.radius)))
        return;
    std::uint32_t chosen = 0;
    if (rule.options.probability < 1 || rule.outcomes.size() > 1) {
        Random random(derive_seed(rule_seed_, in_world(anchor, scene_->origin)));
        if (random.share() >= rule.options.probability) return;
        const double roll = random.share() * rule.outcomes.back().weight_so_far;
        while (chosen + 1 < rule.outcomes.size() && roll >= rule.outcomes[chosen].weight_so_far)
            ++chosen;
    }
    const Outcome& outcome = rule.outcomes[chosen];
    if (!claim(outcome, anchor)) return;
    write(rule, outcome, pass, anchor);
    if (piece_->area.contains(anchor)) {
        ++piece_->uses[outcome.number];
        if (!outcome.objects.empty()) piece_->placements.push_back({&rule, anchor, chosen});
    }
    if (!can_grow_) return;
    for (const Point at : rule.output_cells) {
        const Point cell = anchor + at;
        if (!scene_->bounds.contains(cell) && window_.contains(cell)) growing_.push_back(cell);
    }
}

void Canvas::write(const CompiledRule& rule, const Outcome& outcome, const Pass& pass,
                   Point anchor) {
    for (const CellWrite& one : outcome.writes) {
        Point cell = anchor + one.at;
        if (pass.border == Border::wrap) cell = wrapped(cell, scene_->bounds.size());
        if (!writable_.contains(cell)) continue;
        Sheet& sheet = sheets_[one.target];
        if (Tile* tiles = frozen_tiles_[one.target]) {
            tiles[sheet.index_of(cell)] = one.tile;
        } else {
            sheet.draw_live(cell, one.tile, one.symbol);
        }
        if (causes_ != nullptr && cell == piece_->area.origin())
            (*causes_)[one.target] = Dresser::Cause{rule.number, anchor, nullptr, one.tile};
    }
}

}  // namespace tileloom::dressing::automap
