#include "ldtk/fit/target.hpp"

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/draft/identifiers.hpp"

namespace tileloom::formats::ldtk {
namespace {

std::vector<std::string> names_in(const Target& target, NameKind kind, const DefinitionList& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const json::Object* definition : list) names.push_back(target.name_of(kind, *definition));
    return names;
}

}  // namespace

DefinitionList Target::definitions(std::string_view key) const {
    return objects_at(*json::member_as<json::Object>(project->members, "defs"), key);
}

const json::Object* Target::find_enum(const std::string& name) const {
    DefinitionList enums = definitions("enums");
    std::ranges::copy(definitions("externalEnums"), std::back_inserter(enums));
    const DefinitionList found = meant_by(NameKind::enumeration, name, enums);
    return found.empty() ? nullptr : found.front();
}

std::string Target::name_of(NameKind kind, const json::Object& definition) const {
    return project->annex.name_of(
        kind, text_at(definition, kind == NameKind::enum_value ? "id" : "identifier"));
}

DefinitionList Target::meant_by(NameKind kind, const std::string& name,
                                const DefinitionList& among) const {
    const std::string plain = folded(name);
    const std::string spelled = folded(identifier_for(kind, name));
    DefinitionList exact;
    DefinitionList alike;
    for (const json::Object* definition : among) {
        const std::string own = name_of(kind, *definition);
        if (own == name) {
            exact.push_back(definition);
        } else if (const std::string key = folded(own); key == plain || key == spelled) {
            alike.push_back(definition);
        }
    }
    exact.insert(exact.end(), alike.begin(), alike.end());
    return exact;
}

std::string Target::suggest_among(NameKind kind, const std::string& name,
                                  const DefinitionList& among) const {
    const std::vector<std::string> names = names_in(*this, kind, among);
    return suggest(name, std::vector<std::string_view>(names.begin(), names.end()));
}

std::string Target::identifier_for(NameKind kind, const std::string& name) const {
    const std::string style = text_at(project->members, "identifierStyle");
    return Identifiers({}, project->annex, style.empty() ? "Capitalize" : style).fresh(kind, name);
}

bool Target::is(const ProjectNotes& other) const {
    const std::string iid = text_at(project->members, "iid");
    return iid == text_at(other.members, "iid") && (!iid.empty() || other.path == project->path);
}

void Target::warn(const std::string& message, std::string hint) {
    if (said_.insert(message).second)
        warnings.push_back({{project->path}, message, std::move(hint), {}, Severity::warning});
}

void Target::gain(const std::string& what, NameKind kind, const std::string& name,
                  const DefinitionList& among) {
    if (!warns_of_gains) return;
    const std::vector<std::string> names = names_in(*this, kind, among);
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::optional<std::string_view> near = nearest_name(name, known);
    warn("the project gains " + what, near ? "did you mean " + in_quotes(*near) + '?' : "");
}

void Target::forget_warnings() {
    warnings.clear();
    said_.clear();
}

Error Target::error(std::string cause, std::string remedy) const {
    return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), {project->path}};
}

std::string folded(std::string_view name) {
    std::string letters = lower_case(std::string(name));
    std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
    return letters;
}

}  // namespace tileloom::formats::ldtk
