#include <algorithm>
#include <cmath>

#include <tileloom/core/text.hpp>
#include <tileloom/files/text/regex.hpp>

#include "tiled/read/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

/// Only a hint for editors, so one that is wrong does not stop the maps from loading.
Size declared_size(const Fields& entry, std::string_view width, std::string_view height,
                   Vec2 fallback) {
    const auto side = [&](std::string_view key, double otherwise) {
        const json::Value* value = entry.peek(key);
        return std::max(0.0, value ? json::number_in(*value).value_or(otherwise) : otherwise);
    };
    const Point size = floor_to_point({side(width, fallback.x), side(height, fallback.y)});
    return {size.x, size.y};
}

/// Tiled takes anything but a whole number for 0.
double captured_index(const std::string& text) {
    return static_cast<double>(json::whole_in(text).value_or(0));
}

void list_by_pattern(Fields pattern, Reading& reading, std::vector<ListedMap>& listed) {
    const auto regex = Regex::compile(pattern.text("regexp"));
    if (!regex || regex->capture_count() != 2) {
        pattern.fail("regexp", "this must be a regular expression that captures x and y",
                     regex ? "it has " + count_of(regex->capture_count(), "capturing group")
                           : regex.error().message);
        return;
    }
    const FolderLister& list = reading.loading.options.list;
    const std::filesystem::path folder = path_from_utf8(pattern.source().file()).parent_path();
    const auto names = list ? list(folder) : list_entries(folder);
    if (!pattern.check("regexp", names)) return;

    const Vec2 step{pattern.number("multiplierX", 1), pattern.number("multiplierY", 1)};
    const Vec2 offset{pattern.number("offsetX"), pattern.number("offsetY")};
    const Size size =
        declared_size(pattern, "mapWidth", "mapHeight", {std::fabs(step.x), std::fabs(step.y)});
    for (const std::string& name : *names) {
        // As in Tiled, folders and hidden files are passed over.
        if (name.starts_with('.') || name.ends_with('/')) continue;
        const auto match = regex->search(name);
        if (!match) {
            pattern.fail(
                "regexp",
                "cannot try this pattern on " + in_quotes(name) + ": " + match.error().message,
                "avoid a repetition within a repetition");
            return;
        }
        if (!*match) continue;
        const Vec2 index{captured_index((**match)[0]), captured_index((**match)[1])};
        listed.push_back({{resolve_path(pattern.source(), name)},
                          Rect::at(floor_to_point(index * step + offset), size),
                          &pattern.value()});
    }
}

}  // namespace

std::string ListedMap::name() const {
    return to_utf8(path_from_utf8(place.path).stem());
}

std::vector<ListedMap> list_maps(Fields& root, Reading& reading) {
    std::vector<ListedMap> listed;
    for (const json::Value& value : root.array("maps")) {
        Fields entry = root.nested(value);
        entry.require({"fileName"});
        const Point position = floor_to_point({entry.number("x"), entry.number("y")});
        const std::string path = resolve_path(root.source(), entry.text("fileName"));
        const Size size = declared_size(entry, "width", "height", {});
        listed.push_back({{path, notes_of(entry)}, Rect::at(position, size), &value});
    }
    for (const json::Value& value : Fields(root).array("patterns"))
        list_by_pattern(root.nested(value), reading, listed);
    return listed;
}

std::optional<Map> read_listed_map(const ListedMap& listed, const Fields& root, Reading& reading) {
    std::optional<Map> map;
    std::string path = listed.place.path;
    reading.follow(root.nested(*listed.entry), "fileName", path, "map",
                   [&](Fields& top) { map = read_map(top, reading); });
    if (map) map->place.position = listed.bounds.origin();
    return map;
}

void read_world(Fields& root, Reading& reading, MapFile& file) {
    const std::vector<ListedMap> listed = list_maps(root, reading);
    WorldNotes notes;
    notes.path = root.source().file();
    notes.properties = read_properties(root, reading);
    if (const Project* project = reading.project()) notes.project_reach = project->reach;
    const auto& wanted = reading.loading.options.level;
    std::vector<std::string> names;
    for (const ListedMap& one : listed) {
        names.push_back(one.name());
        if (wanted && names.back() != *wanted) continue;
        std::optional<Map> map = read_listed_map(one, root, reading);
        if (!map) continue;
        file.maps.push_back(*std::move(map));
        notes.places.push_back(one.place);
    }
    if (wanted && file.maps.empty())
        reading.loading.fault.report(no_such_level(root.source(), *wanted, names));
    if (wanted) root.take("patterns");
    file.notes = notes_of(root, std::move(notes));
}

}  // namespace tileloom::formats::tiled
