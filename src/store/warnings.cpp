#include <tileloom/core/text.hpp>

#include "tables.hpp"

namespace tileloom::store {
namespace {

/// Reading every baked block would take too long, so any tile of their edition counts as used.
Status find_lost_baked_tiles(Database& database, Translations& translations,
                             std::set<std::string>& names) {
    const auto id = database.integer("SELECT baked_edition FROM world");
    if (!id || *id == 0) return id ? Status() : id.error();
    const auto translation = translations.from(*id);
    if (!translation) return translation.error();
    for (const Tile tile : (*translation)->lost_tiles())
        names.insert((*translation)->name_of(tile));
    return {};
}

}  // namespace

Status warn_of_changes(Database& database, const Edition& current, Translations& translations,
                       std::vector<Diagnostic>& warnings) {
    const auto warn = [&](std::string message, const char* hint) {
        warnings.push_back({.where = {to_utf8(database.path())},
                            .message = std::move(message),
                            .hint = hint,
                            .severity = Severity::warning});
    };
    const auto id = database.integer("SELECT last_edition FROM world");
    const auto last = id ? translations.from(*id) : id.error();
    if (!last) return last.error();
    const auto renames = translations.layers();
    if (!renames) return renames.error();
    for (std::string& change : current.changes_since((*last)->from(), **renames))
        warn(std::move(change), "every edit is kept, but the ground around it may differ");

    const char* const kept = "its edits are not shown, but stay in the file until it is back";
    for (const std::string& name : (*last)->lost_tilesets())
        warn("the tileset " + in_quotes(name) + " is gone", kept);
    const auto editions = database.integer("SELECT count(*) FROM editions");
    if (!editions) return editions.error();
    // This spares most openings a pass over the edits.
    if (*editions == 1 && (*last)->is_trivial()) return {};
    std::set<std::string> lost;
    Status found = find_lost_tiles(database, translations, lost);
    if (found) found = find_lost_baked_tiles(database, translations, lost);
    for (const std::string& name : lost) warn("the tile " + in_quotes(name) + " is gone", kept);
    return found;
}

}  // namespace tileloom::store
