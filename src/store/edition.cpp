#include "edition.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/references.hpp>

#include "tables.hpp"

namespace tileloom::store {
namespace {

std::string encoded_names(const Edition& edition) {
    return encode(Names{edition.layers, edition.tilesets, edition.origin.tile_names});
}

/// Format 1 has no catalogs, but its editions keep their tilesets. It tells nothing of the pictures
/// that have files of their own, which may have changed since.
Catalog catalog_of_kept_tilesets(Database& database, std::int64_t id, std::size_t count) {
    std::vector<Diagnostic> missing_images;
    const auto blank = read_blank_map(database, id, formats::read_no_file, missing_images);
    // If the tilesets cannot be read, edits can still follow the edition's own names.
    return blank && blank->tilesets().size() == count ? Catalog::of(*blank) : Catalog();
}

Status read_catalog(Database& database, std::int64_t id, Edition& edition) {
    const auto is_first = has_first_format(database);
    if (!is_first) return is_first.error();
    if (*is_first) {
        edition.catalog = catalog_of_kept_tilesets(database, id, edition.tilesets.size());
        return {};
    }
    bool is_read = false;
    Status status =
        database.run("SELECT marks FROM tileloom_catalogs WHERE edition = ?", {id}, [&](Row row) {
            is_read = decode(row.bytes(0), edition.catalog);
            return Status();
        });
    return !status || is_read ? status : database.damage("the marks of its tiles cannot be read");
}

using LayerSet = std::set<std::string_view>;
/// By the layer beneath them, the runs of layers that another edition lacks.
using LayerRuns = std::map<std::optional<std::string_view>, std::vector<std::string_view>>;

LayerRuns runs_missing_from(const LayerSet& other, const std::vector<std::string>& layers) {
    LayerRuns runs;
    std::optional<std::string_view> beneath;
    for (const std::string& layer : layers) {
        if (other.contains(layer)) {
            beneath = layer;
        } else {
            runs[beneath].emplace_back(layer);
        }
    }
    return runs;
}

/// `editions` has the layers of each, oldest first, and ends with the current one. A layer counts
/// as renamed where a new name takes its place in the stack, unless some edition has both names.
Renames find_renames(std::span<const std::vector<std::string>> editions) {
    std::vector<LayerSet> sets;
    for (const auto& layers : editions) sets.emplace_back(layers.begin(), layers.end());
    // Both ways, since a game may go back to an edition that the file has already.
    std::map<std::string_view, LayerSet> other_names;
    for (std::size_t later = 1; later < editions.size(); ++later) {
        LayerRuns added = runs_missing_from(sets[later - 1], editions[later]);
        for (const auto& [beneath, gone] : runs_missing_from(sets[later], editions[later - 1])) {
            const std::vector<std::string_view>& came = added[beneath];
            for (std::size_t index = 0; index < gone.size() && gone.size() == came.size();
                 ++index) {
                other_names[gone[index]].insert(came[index]);
                other_names[came[index]].insert(gone[index]);
            }
        }
    }
    Renames renames;
    for (const std::string& current : editions.back()) {
        for (std::deque<std::string_view> open{current}; !open.empty(); open.pop_front()) {
            for (const std::string_view name : other_names[open.front()]) {
                const auto has_both = [&](const LayerSet& set) {
                    return set.contains(name) && set.contains(current);
                };
                if (std::ranges::none_of(sets, has_both) && renames.emplace(name, current).second)
                    open.push_back(name);
            }
        }
    }
    return renames;
}

}  // namespace

Edition Edition::of(const Map& map, WorldOrigin origin) {
    Edition edition{std::move(origin)};
    for (const Layer& layer : map.layers()) {
        if (layer.tiles()) edition.layers.push_back(layer.name);
    }
    for (const auto& tileset : map.tilesets()) edition.tilesets.push_back(tileset->name());
    edition.catalog = Catalog::of(map);
    return edition;
}

Result<Edition> Edition::read(Database& database, std::int64_t id) {
    std::optional<Edition> edition;
    const Status status = database.run(
        "SELECT seed, generator_version, rules_hash, names FROM editions WHERE id = ?", {id},
        [&](Row row) {
            Names names;
            if (!decode(row.bytes(3), names)) return Status();
            edition = {{static_cast<std::uint64_t>(row.integer(0)), std::string(row.bytes(2)),
                        row.coordinate(1), std::move(names.tiles)},
                       std::move(names.layers),
                       std::move(names.tilesets)};
            return Status();
        });
    if (!status) return status.error();
    if (!edition) return database.damage("the names of its tiles cannot be read");
    if (const Status marked = read_catalog(database, id, *edition); !marked) return marked.error();
    return *std::move(edition);
}

Result<std::int64_t> Edition::find(Database& database) const {
    return database.integer(
        "SELECT id FROM editions JOIN tileloom_catalogs ON edition = id WHERE (seed, "
        "generator_version, rules_hash, names, marks) = (?, ?, ?, ?, ?)",
        {static_cast<std::int64_t>(origin.seed), origin.generator_version, origin.rules_hash,
         Blob{encoded_names(*this)}, Blob{encode(catalog)}});
}

Result<std::int64_t> Edition::insert(Database& database) const {
    auto id = database.integer("INSERT INTO editions VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                               {static_cast<std::int64_t>(origin.seed), origin.generator_version,
                                origin.rules_hash, Blob{encoded_names(*this)}});
    const Status written = id ? write_catalog(database, *id, catalog) : Status();
    return written ? id : written.error();
}

std::vector<std::string> Edition::changes_since(const Edition& old, const Renames& renames) const {
    std::vector<std::string> changes;
    const auto compare = [&](std::string_view what, const auto& was, const auto& is) {
        if (was != is)
            changes.push_back(fmt::format("the {} has changed from {} to {}", what, was, is));
    };
    compare("seed", old.origin.seed, origin.seed);
    compare("generator version", old.origin.generator_version, origin.generator_version);
    if (old.origin.rules_hash != origin.rules_hash) {
        changes.push_back(fmt::format("the recipe has changed: its hash was {}, and is {}",
                                      in_quotes(old.origin.rules_hash),
                                      in_quotes(origin.rules_hash)));
    }
    if (!old.catalog.cell_size.empty())
        compare("size of a cell", to_string(old.catalog.cell_size), to_string(catalog.cell_size));
    for (const std::string& name : old.layers) {
        if (const auto renamed = renames.find(name); renamed != renames.end()) {
            changes.push_back(fmt::format("the layer {} has taken the place and the edits of {}",
                                          in_quotes(renamed->second), in_quotes(name)));
        } else if (std::ranges::find(layers, name) == layers.end()) {
            changes.push_back(fmt::format("the layer {} is gone", in_quotes(name)));
        }
    }
    return changes;
}

Result<Renames> read_renames(Database& database, const Edition& current) {
    std::vector<std::vector<std::string>> layers;
    const Status listed = database.run("SELECT names FROM editions ORDER BY id", {}, [&](Row row) {
        // `Edition::read` reports one that is damaged, if anything needs it.
        if (Names names; decode(row.bytes(0), names)) layers.push_back(std::move(names.layers));
        return Status();
    });
    if (!listed) return listed.error();
    layers.push_back(current.layers);
    return find_renames(layers);
}

Status write_catalog(Database& database, std::int64_t edition, const Catalog& catalog) {
    return database.run("INSERT INTO tileloom_catalogs VALUES (?, ?)",
                        {edition, Blob{encode(catalog)}});
}

}  // namespace tileloom::store
