#include <tileloom/rules/actions.hpp>

#include "actions/common.hpp"

namespace tileloom::rules {

Action store_marker() {
    return {[](Edit& edit, const Marker& subject, std::uint64_t) {
                edit.add(subject);
                return true;
            },
            {.writes = {the_markers}}};
}

Action replace_marker() {
    return {[](Edit& edit, const Marker& subject, std::uint64_t) {
                if (!edit.source) return false;
                edit.replace(*edit.source, subject);
                return true;
            },
            {.writes = {the_markers}}};
}

Action remove_marker() {
    return {[](Edit& edit, const Marker&, std::uint64_t) {
                if (!edit.source) return false;
                edit.remove(*edit.source);
                return true;
            },
            {.writes = {the_markers}}};
}

Action place_marker(Marker marker) {
    return on_imaginary({std::move(marker)}, store_marker());
}

Action place_group(std::vector<Marker> markers, MarkerTest each) {
    const std::int32_t away = acting::cells_for(markers);
    Action whole{
        .access = {.writes = {the_markers}, .marker_radius = acting::largest_radius(markers)},
        .spread = away};
    whole.access |= acting::from_afar(each.access, away);
    whole.function = [markers = std::move(markers), each = std::move(each)](
                         Edit& edit, const Marker& subject, std::uint64_t seed) {
        std::vector<Marker> group = markers;
        for (Marker& member : group) {
            member = acting::child_of(subject, std::move(member));
            member.group = seed | 1;
            if (!each(edit.board(), member)) return false;
        }
        for (Marker& member : group) edit.add(std::move(member));
        return true;
    };
    return whole;
}

Action place_entity(Blueprint blueprint) {
    return {[blueprint = std::move(blueprint)](Edit& edit, const Marker& subject, std::uint64_t) {
                Entity entity{blueprint.class_name, subject.transform.apply(blueprint.transform),
                              subject.cell(), subject.properties};
                entity.properties.insert(blueprint.properties.begin(), blueprint.properties.end());
                edit.add(std::move(entity));
                return true;
            },
            {.writes = {the_entities}}};
}

Action place_tags(std::vector<Tag> tags, Merge merge, std::vector<Point> offsets) {
    Action whole{.access = {.writes = {tags.begin(), tags.end()}},
                 .spread = acting::cells_for(offsets)};
    if (whole.spread == acting::too_far) return whole;
    if (merge == Merge::toggle)
        whole.access |= {.reads = whole.access.writes, .reach = whole.spread};
    whole.function = [tags = std::move(tags), merge, offsets = std::move(offsets)](
                         Edit& edit, const Marker& subject, std::uint64_t) {
        const Place place = place_of(subject);
        for (const Point offset : offsets) {
            const Point cell = place.cell + place.turned(offset);
            if (!edit.board().area().contains(cell)) continue;
            for (const Tag tag : tags) {
                const Board& board = edit.board();
                const bool had = board[tag][cell] != 0;
                const bool value = merge == Merge::toggle ? !had : merge == Merge::set;
                if (value != had && board.care.keeps && board.care.keeps(tag, cell)) return false;
                edit.set(tag, cell, value);
            }
        }
        return true;
    };
    return whole;
}

Action write_field(Field field, const Filter& value) {
    return {[field, value](Edit& edit, const Marker& subject, std::uint64_t) {
                const Place place = place_of(subject);
                edit.set(field, place.cell,
                         static_cast<float>(acting::finite_at(value, edit.board(), place)));
                return true;
            },
            value.access() | Access{.writes = {field}}};
}

Action write_label(Labels layer, std::uint16_t label) {
    return {[layer, label](Edit& edit, const Marker& subject, std::uint64_t) {
                edit.set(layer, subject.cell(), label);
                return true;
            },
            {.writes = {layer}}};
}

}  // namespace tileloom::rules
