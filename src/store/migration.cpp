#include "migration.hpp"

#include <map>

#include "schema.hpp"

namespace tileloom::store {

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
