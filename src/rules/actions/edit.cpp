#include <tileloom/rules/actions.hpp>

#include <algorithm>

#include <tileloom/core/random.hpp>

namespace tileloom::rules {
namespace {

/// Where a removed marker waits for the commit, out of reach of every search.
constexpr Vec2 limbo{-1e100, -1e100};

template <typename T>
void keep_first(std::vector<T>& items, std::size_t count) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(count), items.end());
}

}  // namespace

float Edit::exchange(const CellChange& change) {
    const auto swap_into = [&]<typename T>(Raster<T>& layer) {
        return static_cast<float>(std::exchange(layer[change.cell], static_cast<T>(change.value)));
    };
    switch (change.layer.kind) {
        case Part::Kind::tag: return swap_into((*board_)[Tag{change.layer.index}]);
        case Part::Kind::field: return swap_into((*board_)[Field{change.layer.index}]);
        default: return swap_into((*board_)[Labels{change.layer.index}]);
    }
}

void Edit::set_cell(CellChange change) {
    if (!board_->area().contains(change.cell)) return;
    if (timing_ != Timing::on_commit) change.value = exchange(change);
    if (timing_ == Timing::on_commit || open_attempts_ > 0) cells_.push_back(change);
}

void Edit::add(Marker marker) {
    ++added_markers_;
    if (timing_ != Timing::at_once) {
        markers_.push_back({{}, std::move(marker)});
        return;
    }
    board_->markers.add(std::move(marker));
    if (open_attempts_ > 0) markers_.emplace_back();
}

void Edit::add(Entity entity) {
    ++added_entities_;
    if (timing_ != Timing::at_once) {
        entities_.push_back(std::move(entity));
        return;
    }
    board_->entities.push_back(std::move(entity));
    if (open_attempts_ > 0) entities_.emplace_back();
}

void Edit::replace(std::size_t index, Marker marker) {
    if (timing_ != Timing::at_once) {
        markers_.push_back({index, std::move(marker)});
        return;
    }
    if (open_attempts_ > 0) markers_.push_back({index, board_->markers.all()[index]});
    board_->markers.replace(index, std::move(marker));
}

void Edit::remove(std::size_t index) {
    if (timing_ == Timing::at_once) replace(index, {.transform = {limbo}});
    removed_.push_back(index);
    if (source == index) source.reset();
}

std::optional<std::size_t> Edit::draw_unused(const void* pool, std::size_t count,
                                             std::uint64_t seed) {
    std::vector<std::size_t> used;
    for (const auto& [from, number] : draws_) {
        if (from == pool) used.push_back(number);
    }
    if (used.size() >= count) return {};
    std::ranges::sort(used);
    std::size_t drawn = Random(seed).below(static_cast<std::uint32_t>(count - used.size()));
    for (const std::size_t number : used) drawn += number <= drawn ? 1 : 0;
    draws_.emplace_back(pool, drawn);
    return drawn;
}

Edit::Mark Edit::begin_attempt() {
    ++open_attempts_;
    return {cells_.size(), markers_.size(), removed_.size(), entities_.size(),
            draws_.size(), added_markers_,  added_entities_, source};
}

void Edit::end_attempt(const Mark& mark, bool keep) {
    --open_attempts_;
    if (!keep) {
        restore_board(mark);
        keep_first(cells_, mark.cells);
        keep_first(markers_, mark.markers);
        keep_first(removed_, mark.removed);
        keep_first(entities_, mark.entities);
        keep_first(draws_, mark.draws);
        added_markers_ = mark.added_markers;
        added_entities_ = mark.added_entities;
        source = mark.source;
    }
    if (open_attempts_ > 0) return;
    if (timing_ != Timing::on_commit) cells_.clear();
    if (timing_ == Timing::at_once) {
        markers_.clear();
        entities_.clear();
    }
}

void Edit::restore_board(const Mark& mark) {
    if (timing_ == Timing::on_commit) return;
    for (std::size_t at = cells_.size(); at-- > mark.cells;) exchange(cells_[at]);
    if (timing_ != Timing::at_once) return;
    for (std::size_t at = markers_.size(); at-- > mark.markers;) {
        MarkerChange& change = markers_[at];
        if (change.index) {
            board_->markers.replace(*change.index, std::move(change.marker));
        } else {
            board_->markers.remove_last();
        }
    }
    for (std::size_t at = entities_.size(); at-- > mark.entities;) board_->entities.pop_back();
}

void Edit::make_changes() {
    for (const CellChange& change : std::exchange(cells_, {})) exchange(change);
    for (MarkerChange& change : std::exchange(markers_, {})) {
        if (change.index) {
            board_->markers.replace(*change.index, std::move(change.marker));
        } else {
            board_->markers.add(std::move(change.marker));
        }
    }
    for (Entity& entity : std::exchange(entities_, {}))
        board_->entities.push_back(std::move(entity));
}

void Edit::commit(std::span<Edit> edits) {
    std::vector<bool> goes;
    for (Edit& edit : edits) {
        edit.make_changes();
        for (const std::size_t index : std::exchange(edit.removed_, {})) {
            if (index >= goes.size()) goes.resize(index + 1);
            goes[index] = true;
        }
    }
    if (goes.empty()) return;
    std::size_t index = 0;
    edits.front().board_->markers.remove_if([&](const Marker&) {
        const std::size_t own = index++;
        return own < goes.size() && goes[own];
    });
}

}  // namespace tileloom::rules
