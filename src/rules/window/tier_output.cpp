#include "window/tier_output.hpp"

#include <algorithm>
#include <tuple>

#include <tileloom/core/rects.hpp>

namespace tileloom::rules::windows {
namespace {

/// The cache is searched linearly, so it must stay short.
constexpr std::size_t most_outputs = 256;

template <typename T>
void copy_cells(const Raster<T>& from, Rect area, Raster<T>& to) {
    for (std::int32_t y = area.y; y < area.bottom(); ++y)
        std::copy_n(&from[{area.x, y}], area.width, &to[{area.x, y}]);
}

/// The indices of `items`, sorted into reading order. Empty if the items are already sorted.
template <typename Item, typename CellOf>
std::vector<std::size_t> cell_order(std::span<const Item> items, CellOf cell_of) {
    std::vector<std::tuple<std::int32_t, std::int32_t, std::size_t>> keys;
    keys.reserve(items.size());
    for (const Item& item : items) {
        const Point cell = std::invoke(cell_of, item);
        keys.emplace_back(cell.y, cell.x, keys.size());
    }
    if (std::ranges::is_sorted(keys)) return {};
    std::ranges::sort(keys);
    std::vector<std::size_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<2>(key); });
    return order;
}

/// Estimates a board's memory, without the text and properties of its markers and entities.
std::size_t bytes_of(const Board& board, std::span<const Part> parts) {
    std::size_t in_cell = 0;
    for (const Part part : parts) {
        if (part.kind == Part::Kind::tag) in_cell += sizeof(std::uint8_t);
        if (part.kind == Part::Kind::labels) in_cell += sizeof(std::uint16_t);
        if (part.kind == Part::Kind::field) in_cell += sizeof(float);
    }
    return in_cell * board.area().size().area() + sizeof(Marker) * board.markers.all().size() +
           sizeof(Entity) * board.entities.size();
}

}  // namespace

void copy_part(const Board& from, Part part, Rect area, Board& to) {
    const auto copy = [&](auto layer) { copy_cells(from[layer], area, to[layer]); };
    switch (part.kind) {
        case Part::Kind::tag: copy(Tag{part.index}); break;
        case Part::Kind::field: copy(Field{part.index}); break;
        case Part::Kind::labels: copy(Labels{part.index}); break;
        case Part::Kind::markers:
            for (const Marker& marker : from.markers.all()) {
                if (area.contains(marker.cell())) to.markers.add(marker);
            }
            break;
        case Part::Kind::entities:
            std::ranges::copy_if(from.entities, std::back_inserter(to.entities),
                                 [&](const Entity& entity) { return area.contains(entity.cell); });
            break;
    }
}

void copy_part(std::span<const TierOutput> from, Part part, Rect area, Board& to) {
    std::vector<Rect> left{area};
    for (const TierOutput& output : from) {
        for (const Rect wanted : left) {
            const Rect held = intersection(wanted, output->area());
            if (!held.empty()) copy_part(*output, part, held, to);
        }
        subtract(left, output->area());
    }
    sort_by_cell(to, part);
}

void sort_by_cell(Board& board, Part part) {
    if (part == the_markers) {
        const auto order = cell_order(board.markers.all(), &Marker::cell);
        if (order.empty()) return;
        Markers sorted(board.area());
        for (const std::size_t index : order) sorted.add(board.markers.all()[index]);
        board.markers = std::move(sorted);
    } else if (part == the_entities) {
        const auto order = cell_order<Entity>(board.entities, &Entity::cell);
        if (order.empty()) return;
        std::vector<Entity> sorted;
        sorted.reserve(order.size());
        for (const std::size_t index : order) sorted.push_back(std::move(board.entities[index]));
        board.entities = std::move(sorted);
    }
}

std::vector<TierOutput> OutputCache::take_known(std::vector<Rect>& areas) {
    std::vector<TierOutput> found;
    const std::scoped_lock guard(lock_);
    Rect bounds;
    for (const Rect area : areas) bounds = enclosing(bounds, area);
    for (auto entry = entries_.end(); entry != entries_.begin() && !areas.empty();) {
        --entry;
        const auto overlaps = [&](Rect area) { return !intersection(area, entry->area).empty(); };
        if (!overlaps(bounds) || std::ranges::none_of(areas, overlaps)) continue;
        subtract(areas, entry->area);
        found.push_back(entry->output);
        std::rotate(entry, entry + 1, entries_.end());
    }
    return found;
}

void OutputCache::add(TierOutput output, std::span<const Part> parts) {
    const std::size_t bytes = bytes_of(*output, parts);
    if (bytes >= most_bytes_) return;
    const std::scoped_lock guard(lock_);
    entries_.push_back({output->area(), bytes, std::move(output)});
    bytes_ += bytes;
    while (bytes_ > most_bytes_ || entries_.size() > most_outputs) {
        bytes_ -= entries_.front().bytes;
        entries_.erase(entries_.begin());
    }
}

}  // namespace tileloom::rules::windows
