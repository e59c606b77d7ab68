#include "tiled/write/worlds.hpp"

#include <set>

#include <tileloom/core/text.hpp>

#include "tiled/write/maps.hpp"

namespace tileloom::formats::tiled {
namespace {

json::Object write_place(const Map& map, const std::string& path, Entry entry) {
    const Rect cells = Rect::at({}, map.size());
    const Size size = map.frame.value_or(enclosing_rect(map.projection().bounds(cells))).size();
    entry.set("fileName", entry.writing().saving.reference_to(path));
    entry.set("x", map.place.position.x);
    entry.set("y", map.place.position.y);
    entry.default_to("width", size.width);
    entry.default_to("height", size.height);
    return entry.finish();
}

/// Saves the map beside the world, and returns its path, which may differ from `wanted`.
Result<std::filesystem::path> write_level(const Map& map, const std::filesystem::path& wanted,
                                          Writing& world) {
    Saving& saving = world.saving;
    return saving.companions.save_level(wanted, saving.path, [&](const ByteSink& sink) {
        SaveOptions options = saving.options;
        options.open = [&](const std::filesystem::path&) { return sink; };
        Saving part(wanted, options, saving.companions);
        Writing writing(part, Syntax::xml);
        writing.saved_images = world.saved_images;
        writing.made_images = world.made_images;
        Status written = write_map({&map, 1}, writing);
        saving.add_losses_of(part);
        return written;
    });
}

}  // namespace

Status write_world(std::span<const Map> maps, const Notes& file_notes, Writing& writing) {
    Saving& saving = writing.saving;
    const auto* notes = notes_as<WorldNotes>(file_notes);
    if (notes != nullptr && notes->places.size() != maps.size()) notes = nullptr;
    // Patterns only find maps in the world's own folder.
    const bool patterns_hold = notes != nullptr && saving.options.link_maps &&
                               saving.reference_to(notes->path).find('/') == std::string::npos;

    json::Array places;
    std::set<std::string> taken;
    for (const std::size_t i : order_by_depth(maps)) {
        const Notes listed = notes ? notes->places[i].entry : nullptr;
        if (patterns_hold && !listed) continue;
        const auto* origin = notes_as<MapNotes>(maps[i].notes);
        std::string path = origin != nullptr && saving.options.link_maps ? origin->path : "";
        if (path.empty()) {
            // Under its own name, the copy would match the pattern that found the original.
            const std::string name =
                notes != nullptr && !listed ? "map" + std::to_string(i + 1) : maps[i].name;
            const auto saved =
                write_level(maps[i], free_sibling_of(saving.path, name, ".tmx", taken), writing);
            if (!saved) return saved.error();
            path = to_utf8(*saved);
        }
        places.emplace_back(
            write_place(maps[i], path, {writing, listed, "level " + in_quotes(maps[i].name)}));
    }

    Entry entry(writing, file_notes, "the project");
    entry.set("type", "world");
    entry.set("maps", std::move(places));
    writing.leaves_out_defaults = notes != nullptr && writing.stays_within(notes->project_reach);
    if (notes) entry.set_properties(notes->properties, {});
    json::Object root = entry.finish();
    if (!patterns_hold) json::erase(root, "patterns");
    return writing.print(std::move(root));
}

}  // namespace tileloom::formats::tiled
