#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>

#include "ldtk/write/writing.hpp"
#include "worlds/footprints.hpp"

namespace tileloom::formats::ldtk {
namespace {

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
    std::vector<worlds::Footprint> footprints(levels.size());
    for (std::size_t i = 0; i < levels.size() && !is_linear; ++i) {
        const json::Object& level = *levels[i];
        footprints[i] = {enclosing_rect({number_at(level, "worldX"), number_at(level, "worldY"),
                                         number_at(level, "pxWid"), number_at(level, "pxHei")}),
                         whole_at(level, "worldDepth")};
    }
    const worlds::FootprintIndex index(std::move(footprints));
    for (std::size_t i = 0; i < levels.size(); ++i) {
        json::Array neighbours;
        for (const auto& [other, side] : index.neighbours_of(i)) {
            neighbours.emplace_back(
                json::Object{{"levelIid", text_at(*levels[other], "iid")},
                             {"dir", level_sides[static_cast<std::size_t>(side)]}});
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
