#include <array>
#include <span>

#include <fmt/format.h>

#include <tileloom/formats/world_file.hpp>

#include "tables.hpp"

namespace tileloom::store {
namespace {

constexpr std::int64_t application_id = 0x544c4f4d;  // "TLOM"

/// Files are compared with these texts, so even their spaces and comments belong to the format.
constexpr std::string_view first_tables = R"(
CREATE TABLE world (
    last_edition INTEGER NOT NULL,
    baked_edition INTEGER NOT NULL, -- 0 until something is baked
    x INTEGER NOT NULL, y INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL);
INSERT INTO world VALUES (0, 0, 0, 0, 0, 0);

CREATE TABLE editions (
    id INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL, -- its 64 bits, as a signed number
    generator_version INTEGER NOT NULL, rules_hash TEXT NOT NULL, names BLOB NOT NULL);
CREATE TABLE files (edition INTEGER NOT NULL, name TEXT NOT NULL, bytes BLOB NOT NULL);

CREATE TABLE edits (
    block_y INTEGER, block_x INTEGER, y INTEGER, x INTEGER, layer TEXT,
    edition INTEGER NOT NULL, tile INTEGER NOT NULL,
    PRIMARY KEY (block_y, block_x, y, x, layer)) WITHOUT ROWID;
CREATE TABLE removed_entities (id TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE baked_tiles (
    block_y INTEGER, block_x INTEGER, layers BLOB NOT NULL, PRIMARY KEY (block_y, block_x));
CREATE TABLE baked_entities (
    block_y INTEGER, block_x INTEGER, y INTEGER, x INTEGER, id TEXT UNIQUE, object BLOB NOT NULL,
    PRIMARY KEY (block_y, block_x, y, x, id)) WITHOUT ROWID;
)";
/// Format 2 adds these. Their prefix keeps them apart from a game's own tables.
constexpr std::string_view second_tables = R"(
CREATE TABLE tileloom_catalogs (edition INTEGER PRIMARY KEY, marks BLOB NOT NULL);
CREATE TABLE tileloom_entities (
    block_y INTEGER, block_x INTEGER, y INTEGER, x INTEGER, id TEXT UNIQUE,
    edition INTEGER NOT NULL, object BLOB NOT NULL, -- without its tile
    tile_edition INTEGER NOT NULL, tile INTEGER NOT NULL,
    PRIMARY KEY (block_y, block_x, y, x, id)) WITHOUT ROWID;
)";

constexpr std::array<std::string_view, 9> table_names{
    "world",          "editions",          "files",
    "edits",          "removed_entities",  "baked_tiles",
    "baked_entities", "tileloom_catalogs", "tileloom_entities"};
constexpr std::size_t first_table_count = 7;
using TableNames = std::span<const std::string_view>;

Error altered(const Database& database) {
    return database.damage("its tables have been altered");
}

/// An index can misspell its table in `sqlite_master`, and be loaded all the same.
Status check_indexes(Database& database, TableNames own_tables) {
    const auto refuse_added = [&](Row row) {
        constexpr int origin = 3;
        return row.bytes(origin) == "c" ? altered(database) : Status();
    };
    for (const std::string_view table : own_tables) {
        const std::string indexes = fmt::format("PRAGMA index_list({})", table);
        if (Status listed = database.run(indexes.c_str(), {}, refuse_added); !listed) return listed;
    }
    return {};
}

/// With other columns, keys or indexes, a table could lose edits or run the file's expressions.
/// Tables with other names are the game's own, and are never touched.
Status check_tables(Database& database, TableNames own_tables) {
    std::int64_t found = 0;
    const std::string definitions = fmt::format(
        "SELECT sql FROM sqlite_master WHERE sql NOT NULL AND lower(type) != 'trigger' AND "
        "lower(tbl_name) IN ('{}')",
        fmt::join(own_tables, "', '"));
    Status listed = database.run(definitions.c_str(), {}, [&](Row row) {
        const std::string statement = fmt::format("\n{};\n", row.bytes(0));
        const bool is_own = statement.starts_with("\nCREATE TABLE ") &&
                            (first_tables.find(statement) != std::string_view::npos ||
                             second_tables.find(statement) != std::string_view::npos);
        ++found;
        return is_own ? Status() : altered(database);
    });
    if (!listed) return listed;
    return found == std::ssize(own_tables) ? check_indexes(database, own_tables)
                                           : altered(database);
}

/// Takes a file from format 1 to 2. Each of its editions then needs a catalog.
Status add_second_tables(Database& database) {
    return database.run_script(fmt::format("PRAGMA user_version = 2; {}", second_tables));
}

}  // namespace

Result<bool> is_new_world(Database& database) {
    const auto table_count = database.integer("SELECT count(*) FROM sqlite_master");
    if (!table_count) return table_count.error();
    const auto owner = database.integer("PRAGMA application_id");
    if (!owner) return owner.error();
    if (*table_count == 0 && *owner == 0) return true;
    if (*owner != application_id) return database.fault("this database is not a world file");

    const auto version = database.integer("PRAGMA user_version");
    if (!version) return version.error();
    if (*version == 1 || *version == WorldFile::format_version) {
        const TableNames names(table_names.data(),
                               *version == 1 ? first_table_count : table_names.size());
        if (const Status checked = check_tables(database, names); !checked) return checked.error();
        return false;
    }
    return database.fault(
        fmt::format("the world file has format version {}, and this Tileloom reads up to {}",
                    *version, WorldFile::format_version),
        "open it with the Tileloom that wrote it");
}

Result<bool> has_first_format(Database& database) {
    const auto version = database.integer("PRAGMA user_version");
    if (!version) return version.error();
    return *version == 1;
}

Status create_tables(Database& database) {
    const Status created = database.run_script(
        fmt::format("PRAGMA application_id = {}; {}", application_id, first_tables));
    return created ? add_second_tables(database) : created;
}

Status migrate(Database& database, const Edition& current, Translations& translations) {
    const auto is_first = has_first_format(database);
    if (!is_first || !*is_first) return is_first ? Status() : is_first.error();
    std::map<std::int64_t, Catalog> catalogs;
    Status status = database.run("SELECT id FROM editions", {}, [&](Row row) -> Status {
        const auto translation = translations.from(row.integer(0));
        if (!translation) return translation.error();
        // Format 1 kept no picture that has a file of its own, so today's must stand for them.
        catalogs[row.integer(0)] = (*translation)->catalog_with_pictures(current.catalog);
        return {};
    });
    if (status) status = add_second_tables(database);
    for (const auto& [edition, catalog] : catalogs) {
        if (status) status = write_catalog(database, edition, catalog);
    }
    return status;
}

}  // namespace tileloom::store
