#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ldtk/notes.hpp"

namespace tileloom::formats::ldtk {

using DefinitionList = std::vector<const json::Object*>;

/// The project that a map is fitted to: its definitions, and how it spells names.
class Target {
public:
    explicit Target(std::shared_ptr<const ProjectNotes> notes) : project(std::move(notes)) {}

    const std::shared_ptr<const ProjectNotes> project;
    std::vector<Diagnostic> warnings;
    bool warns_of_gains = true;

    /// Such as "layers" or "levelFields", in the file's order.
    DefinitionList definitions(std::string_view key) const;
    /// A local or an external one, or null.
    const json::Object* find_enum(const std::string& name) const;

    /// The name that the reader gives to a definition.
    std::string name_of(NameKind kind, const json::Object& definition) const;
    /// The definitions that `name` can mean: those with that name, then those whose names differ
    /// only in case and in the gaps between words.
    DefinitionList meant_by(NameKind kind, const std::string& name,
                            const DefinitionList& among) const;
    /// The hint for a name that means none of them.
    std::string suggest_among(NameKind kind, const std::string& name,
                              const DefinitionList& among) const;
    /// `name` as the editor would store it in this project.
    std::string identifier_for(NameKind kind, const std::string& name) const;

    /// Whether `other` is this project, perhaps loaded at another time or saved under another name.
    bool is(const ProjectNotes& other) const;

    /// Says each thing once.
    void warn(const std::string& message, std::string hint = {});
    /// Warns that the project gains a definition, such as `the layer "Fog"`.
    void gain(const std::string& what, NameKind kind, const std::string& name,
              const DefinitionList& among);
    void forget_warnings();
    Error error(std::string cause, std::string remedy = {}) const;

private:
    std::set<std::string> said_;
};

/// Equal for "red key", "RedKey" and "Red_key".
std::string folded(std::string_view name);

}  // namespace tileloom::formats::ldtk
