#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include <tileloom/map_files/loading.hpp>

#include "tiled/notes.hpp"

namespace tileloom::formats::tiled {

/// What a class may be used as, in the order of `class_uses`.
enum class ClassUse : std::uint8_t {
    property,
    map,
    layer,
    object,
    tile,
    tileset,
    terrain_color,
    terrain_set,
};

/// The classes and enumerations of a .tiled-project.
class Project {
public:
    /// `root` is the parsed file.
    static Result<Project> read(const json::Value& root, const SourceText& source);

    /// Adds the types of `other`. Returns the names of the classes that the two define differently,
    /// which then have no members.
    std::vector<std::string> merge(const Project& other);
    /// Adds the classes of `other`, in the place of any with the same name and use.
    void replace_classes(const Project& other);

    const std::shared_ptr<const DeclaredTypes>& declared_types() const { return declared_; }

    /// Appends the members of that class which `properties` lacks. `copier` pays for them.
    Status add_defaults(Properties& properties, const std::string& class_name, ClassUse use,
                        Loading& copier) const;
    /// Gives each class within the value its defaults. Members that were read from JSON, in
    /// `source`, also get their types.
    Status complete(Property& property, const SourceText& source, Loading& copier) const;

    Folders reach;                  ///< The folders whose maps belong to this project.
    std::string automapping_rules;  ///< A path, or empty.

private:
    friend class ProjectReader;

    struct Class {
        Properties members;
        std::map<std::string, std::size_t> places;  ///< Of the members, by name.
    };

    std::map<std::pair<std::string, ClassUse>, std::shared_ptr<const Class>> classes_;
    std::shared_ptr<const DeclaredTypes> declared_;
};

/// Roughly the memory that a copy of `properties` takes.
std::size_t bytes_in(std::span<const Property> properties);

}  // namespace tileloom::formats::tiled
