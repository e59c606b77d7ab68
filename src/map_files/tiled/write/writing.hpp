#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tileloom/map_files/saving.hpp>

#include "tiled/notes.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {

/// What the writers of one document share.
class Writing {
public:
    Writing(Saving& shared, Syntax target) : saving(shared), syntax(target) {}

    Saving& saving;
    const Syntax syntax;
    /// The first failure. The document is not printed after one.
    Status status;
    /// The paths that `save_image` gave, which the maps of a world share.
    using SavedImages = std::map<const void*, std::string>;
    std::shared_ptr<SavedImages> saved_images = std::make_shared<SavedImages>();

    /// Whether the document stays with the project that gave its class defaults.
    bool leaves_out_defaults = false;
    std::shared_ptr<const DeclaredTypes> declared_types = std::make_shared<DeclaredTypes>();
    /// Keeps the pictures made for the document alive, since `saved_images` goes by their
    /// addresses.
    std::shared_ptr<std::vector<ImageSource>> made_images =
        std::make_shared<std::vector<ImageSource>>();

    /// Whether the document is saved where a loader will find the project that covers those
    /// folders.
    bool stays_within(const Folders& project_reach) const;
    /// Call it before writing a document that is that one map, or a part of it.
    void start_document(const Map& map);

    bool is_json() const { return syntax == Syntax::json; }

    /// Writes a picture that has no file beside the document, and returns its path.
    std::string save_image(const ImageSource& image);
    Status print(json::Object root);
};

/// One object of the document. It keeps what its notes remember of the file that it came from.
class Entry {
public:
    /// `place` is for messages, such as `layer "walls"`.
    Entry(Writing& writing, const Notes& notes, std::string place);

    Writing& writing() const { return writing_; }
    const std::string& place() const { return place_; }
    /// Whether it came from Tiled's file with that key.
    bool had(std::string_view key) const { return notes_ != nullptr && notes_->had(key); }
    /// Null unless the notes keep that member.
    const json::Value* kept(std::string_view key) const;

    void set(std::string_view key, json::Value value);
    /// Leaves out a default, unless the file spelled it out.
    void set_unless(bool is_default, std::string_view key, json::Value value);
    /// As `set_unless`, for a member that Tiled's JSON always has.
    void expect_unless(bool is_default, std::string_view key, json::Value value);
    /// Sets the member as it was read if the notes keep it, and else to `value`.
    void default_to(std::string_view key, json::Value value);
    /// Sets the format version of a map or a tileset file.
    void set_version();
    /// Sets the class of a tile or an object, under "class" or "type" as its file did.
    void set_class_or_type(const std::string& name, bool always);

    void set_image(const ImageSource& image);
    /// `class_name` is the owner's. `object_ids_from` is added to each reference to an object.
    void set_properties(std::span<const Property> properties, const std::string& class_name,
                        std::uint32_t object_ids_from = 0);

    void lose(const std::string& kind) const { writing_.saving.lose(kind, place_); }

    /// Returns the members that were set, followed by the other members that the notes keep.
    json::Object finish();

private:
    Writing& writing_;
    const EntryNotes* notes_;
    std::string place_;
    json::Object members_;
};

}  // namespace tileloom::formats::tiled
