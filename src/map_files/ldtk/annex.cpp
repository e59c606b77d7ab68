#include "ldtk/annex.hpp"

#include <algorithm>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

#include "ldtk/editor_text.hpp"

namespace tileloom::formats::ldtk {
namespace {

constexpr std::string_view annex_purpose =
    "Tileloom keeps the original names here. Leave this field as it is.";

bool has_empty_list(const json::Object& object, std::string_view key) {
    const auto* list = json::member_as<json::Array>(object, key);
    return list != nullptr && list->empty();
}

}  // namespace

bool Annex::is_held_by(const json::Object& field_definition) {
    return text_at(field_definition, "doc").find(annex_purpose) != std::string::npos;
}

std::optional<Annex> Annex::parse(std::string_view text) {
    const auto root = json::parse(SourceText({}, std::string(text)));
    const json::Object* members = root ? root->as<json::Object>() : nullptr;
    if (!members) return {};
    Annex annex;
    for (std::size_t kind = 0; kind < name_kinds.size(); ++kind) {
        const auto* pairs = json::member_as<json::Object>(*members, name_kinds[kind]);
        if (!pairs) continue;
        for (const auto& [identifier, name] : *pairs) {
            if (name.as<std::string>()) annex.names[kind][identifier] = *name.as<std::string>();
        }
    }
    for (const json::Object* field : objects_at(*members, "optionalFields")) {
        std::set<std::string>& owners = annex.optional_fields[whole_at(*field, "defUid")];
        for (const json::Value& iid : items_at(*field, "emptyIn")) {
            if (iid.as<std::string>()) owners.insert(*iid.as<std::string>());
        }
    }
    return annex;
}

std::string Annex::text() const {
    json::Object members{{"about", annex_purpose}};
    for (std::size_t kind = 0; kind < name_kinds.size(); ++kind) {
        json::Object pairs;
        for (const auto& [identifier, name] : names[kind]) pairs.push_back({identifier, name});
        if (!pairs.empty()) json::set(members, name_kinds[kind], std::move(pairs));
    }
    for (const auto& [uid, owners] : optional_fields) {
        json::Object field{{"defUid", uid}};
        if (!owners.empty())
            field.push_back({"emptyIn", json::Array(owners.begin(), owners.end())});
        list_at(members, "optionalFields").emplace_back(std::move(field));
    }
    return stable_json(std::move(members));
}

bool Annex::empty() const {
    return optional_fields.empty() &&
           std::ranges::all_of(names, [](const auto& pairs) { return pairs.empty(); });
}

std::string Annex::name_of(NameKind kind, const std::string& identifier) const {
    const auto& pairs = names[static_cast<std::size_t>(kind)];
    const auto found = pairs.find(identifier);
    return found == pairs.end() ? identifier : found->second;
}

bool Annex::is_filler(const json::Object& field, const std::string& owner) const {
    if (optional_fields.empty()) return false;
    const auto found = optional_fields.find(whole_at(field, "defUid", -1));
    const json::Value* value = json::find(field, "__value");
    return found != optional_fields.end() && !found->second.contains(owner) &&
           has_empty_list(field, "realEditorValues") &&
           (value == nullptr || value->is_null() || has_empty_list(field, "__value"));
}

}  // namespace tileloom::formats::ldtk
