#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <tileloom/map_files/loading.hpp>

#include "tiled/notes.hpp"
#include "tiled/read/project_search.hpp"
#include "tiled/syntax/stand_ins.hpp"

namespace tileloom::formats::tiled {

using json::Fields;

/// The files of one load. A tileset or template that several maps use is read once.
class Reading {
public:
    explicit Reading(Loading& shared) : loading(shared), projects_(shared) {}

    Loading& loading;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets;
    StandInRecords stand_in_records;

    /// Call it before a map, or a tileset or template that is loaded by itself.
    void start_document(const Fields& root);
    /// The project of that document, or else of `file`, which the document uses. Null if there is
    /// none. Folders are listed only from here, so a map without classes needs none.
    const Project* project_for(const SourceText& file);
    /// The project that `project_for` last gave for this document, or null.
    const Project* project() const { return project_; }
    /// Whether the document has the version that Tileloom gives a new map, and Tiled never saved
    /// it.
    bool is_from_tileloom() const { return is_from_tileloom_; }

    /// Reads the file at `path`, which that member refers to, and hands its root to `use`. A
    /// missing file, one of another `kind`, and a cycle are reported at the member. `path` becomes
    /// the file's true spelling. With `missing`, the error for a missing file goes there instead.
    void follow(const Fields& from, std::string_view key, std::string& path, std::string_view kind,
                const std::function<void(Fields&)>& use, std::optional<Error>* missing = nullptr);

private:
    ProjectSearch projects_;
    std::string document_;
    const Project* project_ = nullptr;
    bool is_from_tileloom_ = false;
    std::vector<std::string> open_files_;
};

/// "map", "tileset", "template" or "world"; empty for anything else.
std::string kind_of(const json::Value& root);

/// Keeps the members that were never taken from `fields`, so it must be the last call on them.
void fill_notes(const Fields& fields, EntryNotes& notes);

template <typename Kind = EntryNotes>
Notes notes_of(const Fields& fields, Kind notes = {}) {
    fill_notes(fields, notes);
    return std::make_shared<const Kind>(std::move(notes));
}

/// Tiled 1.9 says "class" where every other version says "type".
std::string read_class_or_type(Fields& fields);

/// Reads and loads the image of a tileset, a tile or an image layer, if it has one. A failure to
/// load it stays in its notes, for `report_missing_art`.
std::optional<ImageSource> read_image(Fields& fields, Reading& reading);

}  // namespace tileloom::formats::tiled
