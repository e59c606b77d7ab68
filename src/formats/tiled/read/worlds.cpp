#include <algorithm>
#include <regex>

#include <tileloom/core/text.hpp>

#include "tiled/read/maps.hpp"

namespace tileloom::formats::tiled {
namespace {

struct Listed {
    WorldNotes::Place place;
    Point position;
    const json::Value* entry;
};

std::optional<std::regex> compile_pattern(const std::string& text) {
    constexpr std::size_t longest = 1000;
    auto syntax = std::regex::ECMAScript;
#ifdef __GLIBCXX__
    syntax |= std::regex_constants::__polynomial;  // No pattern can then take exponential time.
#endif
    try {
        if (text.size() <= longest) return std::regex(text, syntax);
    } catch (const std::regex_error&) {
        return {};
    }
    return {};
}

void list_by_pattern(Fields pattern, Reading& reading, std::vector<Listed>& listed) {
    const auto regex = compile_pattern(pattern.text("regexp"));
    if (!regex || regex->mark_count() != 2) {
        pattern.fail("regexp", "this must be a regular expression that captures x and y");
        return;
    }
    const auto names =
        reading.loading.options.list(path_from_utf8(pattern.source().file()).parent_path());
    if (!names) {
        pattern.fail("regexp", names.error());
        return;
    }

    const Vec2 step{pattern.number("multiplierX", 1), pattern.number("multiplierY", 1)};
    const Vec2 offset{pattern.number("offsetX"), pattern.number("offsetY")};
    for (const std::string& name : *names) {
        std::smatch match;
        if (!std::regex_search(name, match, *regex)) continue;
        const Vec2 index{json::number_in(match.str(1)).value_or(0),
                         json::number_in(match.str(2)).value_or(0)};
        listed.push_back({{resolve_path(pattern.source(), name)},
                          floor_to_point(index * step + offset),
                          &pattern.value()});
    }
}

std::string level_name_of(const Listed& listed) {
    return to_utf8(path_from_utf8(listed.place.path).stem());
}

}  // namespace

void read_world(Fields& root, Reading& reading, MapFile& file) {
    std::vector<Listed> listed;
    for (const json::Value& value : root.array("maps")) {
        Fields entry = root.nested(value);
        entry.require({"fileName"});
        const Point position = floor_to_point({entry.number("x"), entry.number("y")});
        const std::string path = resolve_path(root.source(), entry.text("fileName"));
        listed.push_back({{path, notes_of(entry)}, position, &value});
    }
    for (const json::Value& value : Fields(root).array("patterns"))
        list_by_pattern(root.nested(value), reading, listed);

    WorldNotes notes;
    notes.path = root.source().file();
    notes.properties = read_properties(root);
    const auto& wanted = reading.loading.options.level;
    std::vector<std::string> names;
    for (const Listed& one : listed) {
        names.push_back(level_name_of(one));
        if (wanted && names.back() != *wanted) continue;
        reading.follow(root.nested(*one.entry), "fileName", one.place.path, "map",
                       [&](Fields& top) {
                           auto map = read_map(top, reading);
                           if (!map) return;
                           map->place.position = one.position;
                           file.maps.push_back(*std::move(map));
                           notes.places.push_back(one.place);
                       });
    }
    if (wanted && file.maps.empty())
        reading.loading.fault.report(no_such_level(root.source(), *wanted, names));
    if (wanted) root.take("patterns");
    file.notes = notes_of(root, std::move(notes));
}

}  // namespace tileloom::formats::tiled
