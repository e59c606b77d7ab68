#include <algorithm>
#include <cstdlib>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/object_query.hpp>

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

struct Footprint {
    Box box;
    std::int64_t depth = 0;
};

/// Empty unless the two touch at one depth, or overlap at depths next to each other.
std::string direction_to(const Footprint& other, const Footprint& level) {
    const Box a = level.box;
    const Box b = other.box;
    if (b.x > a.right() || b.right() < a.x || b.y > a.bottom() || b.bottom() < a.y) return {};
    if (std::abs(other.depth - level.depth) > 1) return {};
    std::string direction;
    if (b.bottom() == a.y) direction += 'n';
    if (b.y == a.bottom()) direction += 's';
    if (b.right() == a.x) direction += 'w';
    if (b.x == a.right()) direction += 'e';
    if (other.depth == level.depth) return direction.empty() ? "o" : direction;
    if (!direction.empty()) return {};
    return other.depth > level.depth ? ">" : "<";
}

/// Finds the levels that may be neighbours without trying every pair.
class FootprintIndex {
public:
    explicit FootprintIndex(std::span<const Footprint> footprints) : outlines_(footprints.size()) {
        std::map<std::int64_t, std::vector<const MapObject*>> by_depth;
        for (std::size_t i = 0; i < footprints.size(); ++i) {
            const Box box = footprints[i].box;
            outlines_[i].shape = {.position = box.origin(), .size = box.size()};
            by_depth[footprints[i].depth].push_back(&outlines_[i]);
        }
        for (auto& [depth, outlines] : by_depth) indices_.try_emplace(depth, std::move(outlines));
    }

    /// Their indices, in order.
    std::vector<std::size_t> around(const Footprint& level) const {
        const Box reach = Box::at(level.box.origin() - Vec2{1, 1}, level.box.size() + Vec2{2, 2});
        std::vector<std::size_t> found;
        for (auto index = indices_.lower_bound(level.depth - 1);
             index != indices_.upper_bound(level.depth + 1); ++index) {
            for (const MapObject* outline : index->second.find({.area = reach}))
                found.push_back(outline - outlines_.data());
        }
        std::ranges::sort(found);
        return found;
    }

private:
    std::vector<MapObject> outlines_;
    std::map<std::int64_t, ObjectIndex> indices_;  ///< By depth.
};

std::multiset<std::string> sorted_texts(const json::Array& items) {
    std::multiset<std::string> texts;
    for (const json::Value& item : items) texts.insert(json::to_text(item));
    return texts;
}

void locate_entities(json::Object& level, bool has_position) {
    for (json::Object* layer : objects_at(level, "layerInstances")) {
        for (json::Object* entity : objects_at(*layer, "entityInstances")) {
            json::erase(*entity, "__worldX");
            json::erase(*entity, "__worldY");
            if (!has_position) continue;
            const json::Array pixel = list_at(*entity, "px");
            assign(*entity,
                   {{"__worldX", whole_at(level, "worldX") + *pixel[0].as<std::int64_t>()},
                    {"__worldY", whole_at(level, "worldY") + *pixel[1].as<std::int64_t>()}});
        }
    }
}

/// What the table of contents has for one class.
struct Contents {
    std::set<Uid> fields;
    json::Array entries;
};

json::Object contents_entry(const json::Object& entity, const Contents& contents,
                            const json::Object& level, json::Object iids) {
    json::Object fields;
    for (const json::Object* field : objects_at(entity, "fieldInstances")) {
        if (contents.fields.contains(whole_at(*field, "defUid")))
            fields.push_back({text_at(*field, "__identifier"), *json::find(*field, "__value")});
    }
    const json::Array pixel = json::items_of(*json::find(entity, "px"));
    iids.push_back({"entityIid", text_at(entity, "iid")});
    return {{"iids", std::move(iids)},
            {"worldX", whole_at(level, "worldX") + *pixel[0].as<std::int64_t>()},
            {"worldY", whole_at(level, "worldY") + *pixel[1].as<std::int64_t>()},
            {"widPx", whole_at(entity, "width")},
            {"heiPx", whole_at(entity, "height")},
            {"fields", std::move(fields)}};
}

void list_entities(const json::Object& world, std::map<Uid, Contents>& by_class) {
    for (const json::Object* level : objects_at(world, "levels")) {
        for (const json::Object* layer : objects_at(*level, "layerInstances")) {
            for (const json::Object* entity : objects_at(*layer, "entityInstances")) {
                const auto found = by_class.find(whole_at(*entity, "defUid"));
                if (found == by_class.end()) continue;
                Contents& contents = found->second;
                contents.entries.emplace_back(
                    contents_entry(*entity, contents, *level,
                                   {{"worldIid", text_at(world, "iid")},
                                    {"levelIid", text_at(*level, "iid")},
                                    {"layerIid", text_at(*layer, "iid")}}));
            }
        }
    }
}

}  // namespace

void link_levels(json::Object& world) {
    const bool is_linear = text_at(world, "worldLayout").starts_with("Linear");
    const std::vector<json::Object*> levels = objects_at(world, "levels");
    std::vector<Footprint> footprints;
    footprints.reserve(levels.size());
    for (const json::Object* level : levels) {
        footprints.push_back({{number_at(*level, "worldX"), number_at(*level, "worldY"),
                               number_at(*level, "pxWid"), number_at(*level, "pxHei")},
                              whole_at(*level, "worldDepth")});
    }
    const FootprintIndex index(is_linear ? std::span<Footprint>() : footprints);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        json::Array neighbours;
        for (const std::size_t j : index.around(footprints[i])) {
            const std::string direction = direction_to(footprints[j], footprints[i]);
            if (i == j || direction.empty()) continue;
            neighbours.emplace_back(
                json::Object{{"levelIid", text_at(*levels[j], "iid")}, {"dir", direction}});
        }
        json::Array& former = list_at(*levels[i], "__neighbours");
        if (sorted_texts(former) != sorted_texts(neighbours)) former = std::move(neighbours);
        if (is_linear) assign(*levels[i], {{"worldX", -1}, {"worldY", -1}});
        locate_entities(*levels[i], !is_linear);
    }
}

json::Array table_of_contents(const Definitions::List& worlds, const Definitions& entities,
                              bool with_old_form) {
    std::map<Uid, Contents> by_class;
    for (const json::Object& definition : entities.list()) {
        if (!flag_at(definition, "exportToToc")) continue;
        Contents& contents = by_class[whole_at(definition, "uid")];
        for (const json::Object* field : objects_at(definition, "fieldDefs")) {
            if (flag_at(*field, "exportToToc")) contents.fields.insert(whole_at(*field, "uid"));
        }
    }
    for (const json::Object& world : worlds) list_entities(world, by_class);

    json::Array table;
    for (const json::Object& definition : entities.list()) {
        if (!flag_at(definition, "exportToToc")) continue;
        json::Array entries = std::exchange(by_class[whole_at(definition, "uid")].entries, {});
        json::Array old_entries;
        for (const json::Value& entry : entries) {
            if (with_old_form)
                old_entries.push_back(*json::find(*entry.as<json::Object>(), "iids"));
        }
        table.emplace_back(json::Object{{"identifier", text_at(definition, "identifier")},
                                        {"instances", std::move(old_entries)},
                                        {"instancesData", std::move(entries)}});
    }
    return table;
}

}  // namespace tileloom::formats::ldtk
