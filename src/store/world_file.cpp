#include <tileloom/formats/world_file.hpp>

#include <mutex>
#include <optional>
#include <utility>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/disk/references.hpp>

#include "tables.hpp"

namespace tileloom {

bool is_world_path(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".db" || extension == ".sqlite";
}

class WorldFile::State {
public:
    explicit State(store::Database database) : database_(std::move(database)) {}

    static Result<WorldFile> file_for(Result<store::Database> database, const Map& map,
                                      WorldOrigin origin) {
        if (!database) return database.error();
        auto state = std::make_shared<State>(*std::move(database));
        if (const Status opened = state->open_for(map, std::move(origin)); !opened)
            return opened.error();
        return WorldFile(std::move(state));
    }

    static Result<WorldFile> file_alone(Result<store::Database> database, const FileReader& read) {
        if (!database) return database.error();
        auto state = std::make_shared<State>(*std::move(database));
        if (const Status opened = state->open_alone(read); !opened) return opened.error();
        return WorldFile(std::move(state));
    }

    Status open_for(const Map& map, WorldOrigin origin) {
        edition_ = store::Edition::of(map, std::move(origin));
        auto blank = store::blank_copy(map);
        if (!blank) return blank.error();
        adopt(*std::move(blank));
        // A file that exists is only read, so one on a read-only disk opens too.
        bool is_new = false;
        Status compared = database_.read([&] { return compare_unless_new(is_new); });
        if (!compared || !is_new) return compared;
        return database_.write([&]() -> Status {
            // Another process may have come first.
            if (Status again = compare_unless_new(is_new); !again || !is_new) return again;
            if (Status created = store::create_tables(database_); !created) return created;
            const auto id = enter_edition();
            return id ? Status() : id.error();
        });
    }

    Status open_alone(const FileReader& read) {
        return database_.read([&]() -> Status {
            const auto is_new = store::is_new_world(database_);
            if (!is_new) return is_new.error();
            if (*is_new) return database_.fault("the file holds no world");
            const auto id = database_.integer("SELECT last_edition FROM world");
            auto last = id ? store::Edition::read(database_, *id) : id.error();
            if (!last) return last.error();
            edition_ = *std::move(last);
            auto blank = store::read_blank_map(database_, *id, read, warnings_);
            if (!blank) return blank.error();
            adopt(*std::move(blank));
            return {};
        });
    }

    Result<ChunkContent> baked(Rect area, const std::stop_token& stop) {
        return read_in<ChunkContent>(area, [&](ChunkContent& content) -> Status {
            const auto id = database_.integer("SELECT baked_edition FROM world");
            if (!id || *id == 0) return id ? Status() : id.error();
            const auto translation = translations_->from(*id);
            const auto renames = translation ? translations_->layers() : translation.error();
            if (!renames) return renames.error();
            if (Status read = store::read_baked(database_, area, stop, content); !read) return read;
            store::translate(content, **translation, **renames, *blank_);
            return {};
        });
    }

private:
    friend class WorldFile;

    void adopt(Map blank) {
        blank_ = std::move(blank);
        translations_.emplace(database_, edition_, blank_->tilesets());
    }

    /// Runs `work` in a transaction, with the id of the current edition.
    Status write(const std::function<Status(std::int64_t edition)>& work) {
        Result<std::int64_t> id = std::int64_t{0};
        Status written = database_.write([&] {
            id = enter_edition();
            return id ? work(*id) : id.error();
        });
        if (written) edition_id_ = *id;
        return written;
    }

    Status check(Rect area) const {
        if (area.size().area() > max_cells_at_once)
            return database_.fault(to_string(area.size()) + " cells are too many at once",
                                   "take them in parts");
        if (area.right() - 1 > INT32_MAX || area.bottom() - 1 > INT32_MAX)
            return database_.fault("the area at " + to_string(area.origin()) +
                                   " passes the last cell");
        return {};
    }

    Status bake_area(Rect area, const ChunkContent& content) {
        if (Status usable = check(area); !usable) return usable;
        if (area.empty())
            return database_.fault("cannot bake " + to_string(area.size()) + " cells");
        return store::write_baked(database_, *blank_, area, content);
    }

    template <typename T, typename Fill>
    Result<T> read_in(Rect area, Fill fill) {
        if (const Status usable = check(area); !usable) return usable.error();
        const std::scoped_lock lock(mutex_);
        T value;
        if (const Status read = database_.read([&] { return fill(value); }); !read)
            return read.error();
        return value;
    }

    Status compare_unless_new(bool& is_new) {
        const auto empty = store::is_new_world(database_);
        if (!empty) return empty.error();
        is_new = *empty;
        if (is_new) return {};
        return store::warn_of_changes(database_, edition_, *translations_, warnings_);
    }

    /// Makes the current edition the file's last one, and gives its id.
    Result<std::int64_t> enter_edition() {
        if (const Status migrated = store::migrate(database_, edition_, *translations_); !migrated)
            return migrated.error();
        auto id = edition_id_ != 0 ? edition_id_ : edition_.find(database_);
        if (id && *id == 0) {
            id = edition_.insert(database_);
            const Status kept = id ? store::write_blank_map(database_, *id, *blank_) : Status();
            if (!kept) return kept.error();
        }
        if (!id) return id;
        const Status marked =
            database_.run("UPDATE world SET last_edition = ?1 WHERE last_edition != ?1", {*id});
        return marked ? id : marked.error();
    }

    Status claim_baked_cells(std::int64_t edition) {
        const auto owner = database_.integer("SELECT baked_edition FROM world");
        if (!owner || *owner == edition) return owner ? Status() : owner.error();
        if (*owner != 0) {
            const auto baker = translations_->from(*owner);
            if (!baker) return baker.error();
            std::vector<std::string> changes = edition_.changes_since((*baker)->from());
            if (!changes.empty() || !(*baker)->keeps_numbers()) {
                Error error = database_.fault(
                    "its cells were baked from another seed, recipe or set of tiles",
                    "bake into a new file");
                error.details = std::move(changes);
                return error;
            }
        }
        return database_.run("UPDATE world SET baked_edition = ?", {edition});
    }

    std::mutex mutex_;  ///< Guards all that changes after opening.
    store::Database database_;
    store::Edition edition_;
    std::int64_t edition_id_ = 0;  ///< 0 until a write has shown that the file has it.
    std::optional<Map> blank_;
    std::optional<store::Translations> translations_;
    std::vector<Diagnostic> warnings_;
};

Result<WorldFile> WorldFile::open(const std::filesystem::path& path, const Map& map,
                                  WorldOrigin origin) {
    return State::file_for(store::Database::open(path, true), map, std::move(origin));
}

Result<WorldFile> WorldFile::open(const std::filesystem::path& path, const FileReader& read) {
    return State::file_alone(store::Database::open(path, false), read);
}

Result<WorldFile> WorldFile::open_in_memory(std::string_view bytes, const Map& map,
                                            WorldOrigin origin, const std::filesystem::path& path) {
    return State::file_for(store::Database::open_in_memory(bytes, path), map, std::move(origin));
}

Result<WorldFile> WorldFile::open_in_memory(std::string_view bytes,
                                            const std::filesystem::path& path,
                                            const FileReader& read) {
    return State::file_alone(store::Database::open_in_memory(bytes, path), read);
}

Result<WorldOrigin> WorldFile::origin_in(std::string_view bytes) {
    const auto file = open_in_memory(bytes, "world.db", formats::read_no_file);
    if (!file) return file.error();
    return file->origin();
}

Result<std::string> WorldFile::bytes() const {
    const std::scoped_lock lock(state_->mutex_);
    return state_->database_.bytes();
}

const WorldOrigin& WorldFile::origin() const {
    return state_->edition_.origin;
}

const std::vector<Diagnostic>& WorldFile::warnings() const {
    return state_->warnings_;
}

Result<Map> WorldFile::blank_map() const {
    return store::blank_copy(*state_->blank_);
}

Status WorldFile::save(const WorldEdits& edits) {
    const std::scoped_lock lock(state_->mutex_);
    return state_->write([&](std::int64_t id) {
        return store::write_edits(state_->database_, *state_->translations_, id, edits);
    });
}

Result<WorldEdits> WorldFile::load(Rect area, std::span<const MapObject> entities) {
    return state_->read_in<WorldEdits>(area, [&](WorldEdits& edits) {
        return store::read_edits(state_->database_, *state_->translations_, area, entities, edits);
    });
}

Status WorldFile::bake(Rect area, const ChunkContent& content) {
    return bake_together([&](const Baker& bake) { return bake(area, content); });
}

Status WorldFile::bake_together(const std::function<Status(const Baker& bake)>& work) {
    // A failure leaves half an area, or has ended the transaction, so nothing may follow it.
    Status baked;
    const Baker bake = [&](Rect area, const ChunkContent& content) {
        if (baked) baked = state_->bake_area(area, content);
        return baked;
    };
    const std::scoped_lock lock(state_->mutex_);
    return state_->write([&](std::int64_t id) -> Status {
        if (Status claimed = state_->claim_baked_cells(id); !claimed) return claimed;
        const Status worked = work(bake);
        return worked ? baked : worked;
    });
}

Result<Rect> WorldFile::baked_area() const {
    const std::scoped_lock lock(state_->mutex_);
    return store::read_baked_area(state_->database_);
}

ChunkSource WorldFile::source() const {
    return [state = state_](Rect area, const std::stop_token& stop) {
        return state->baked(area, stop);
    };
}

}  // namespace tileloom
