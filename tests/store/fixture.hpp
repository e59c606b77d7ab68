#pragma once

#include <sqlite3.h>

#include <tileloom/formats/world_file.hpp>

#include "support/endless.hpp"
#include "support/files.hpp"

namespace tileloom::testing::endless {

using Edits = std::vector<CellEdit>;

class WorldFiles : public ::testing::Test {
protected:
    WorldFile open() const {
        auto file = WorldFile::open(path, map, origin);
        EXPECT_TRUE(file) << file.error().message;
        return *std::move(file);
    }

    Edits saved_cells() const { return open().load({-100, -100, 200, 200}, {})->cells; }

    /// Through a connection of the test's own. Returns the first value of the last row.
    std::string sql(const std::string& statements) const {
        sqlite3* database = nullptr;
        sqlite3_open(path.c_str(), &database);
        std::string value;
        const auto keep = [](void* target, int, char** values, char**) {
            *static_cast<std::string*>(target) = values[0];
            return 0;
        };
        EXPECT_EQ(sqlite3_exec(database, statements.c_str(), keep, &value, nullptr), SQLITE_OK)
            << sqlite3_errmsg(database);
        sqlite3_close(database);
        return value;
    }

    /// Of the definitions of the tables that meet that condition.
    std::uint32_t tables_hash(const std::string& condition) const {
        std::uint32_t hash = 0;
        for (const unsigned char letter :
             sql("SELECT group_concat(sql, '') FROM sqlite_master WHERE " + condition))
            hash = hash * 31 + letter;
        return hash;
    }

    Scratch scratch;
    fs::path path = scratch / "world.sqlite";
    Map map = empty_map();
    WorldOrigin origin{.seed = UINT64_MAX - 1, .rules_hash = "first"};
};

}  // namespace tileloom::testing::endless
