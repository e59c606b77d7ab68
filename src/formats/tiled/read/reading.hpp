#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "maps/loading.hpp"
#include "tiled/notes.hpp"

namespace tileloom::formats::tiled {

using json::Fields;

/// The files of one load. A tileset or template that several maps use is read once.
class Reading {
public:
    explicit Reading(Loading& shared) : loading(shared) {}

    Loading& loading;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets;

    /// Reads the file at `path`, which that member refers to, and hands its root to `use`. A
    /// missing file, one of another `kind`, and a cycle are reported at the member.
    void follow(const Fields& from, std::string_view key, const std::string& path,
                std::string_view kind, const std::function<void(Fields&)>& use);

private:
    std::vector<std::string> open_files_;
};

/// "map", "tileset", "template" or "world"; empty for anything else.
std::string kind_of(const json::Value& root);

/// Call it last, when all that the model holds has been taken.
void fill_notes(const Fields& fields, EntryNotes& notes);

template <typename Kind = EntryNotes>
Notes notes_of(const Fields& fields, Kind notes = {}) {
    fill_notes(fields, notes);
    return std::make_shared<const Kind>(std::move(notes));
}

/// Tiled 1.9 says "class" where every other version says "type".
std::string read_class_or_type(Fields& fields);

/// Reads and loads the image of a tileset, a tile or an image layer, if it has one.
std::optional<ImageSource> read_image(Fields& fields, Reading& reading);

Properties read_properties(Fields& owner);

}  // namespace tileloom::formats::tiled
