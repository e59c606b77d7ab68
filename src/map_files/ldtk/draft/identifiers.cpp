#include "ldtk/draft/identifiers.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <utf8.h>

#include <tileloom/core/text.hpp>

namespace tileloom::formats::ldtk {
namespace {

/// For a name with nothing to spell, by `NameKind`.
constexpr std::array<std::string_view, name_kinds.size()> plain_stems{
    "World", "Level", "Layer", "value", "Entity", "field", "Tileset", "Enum", "Value", "tag"};

bool is_ascii_digit(char32_t value) {
    return value >= '0' && value <= '9';
}

bool is_ascii_letter(char32_t value) {
    return (value >= 'a' && value <= 'z') || (value >= 'A' && value <= 'Z');
}

char to_capital(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

bool is_identifier(std::string_view text) {
    const auto is_allowed = [](char byte) {
        const auto value = static_cast<unsigned char>(byte);
        return is_ascii_letter(value) || is_ascii_digit(value) || byte == '_';
    };
    return !text.empty() && !is_ascii_digit(static_cast<unsigned char>(text[0])) &&
           text.find("__") == std::string_view::npos && std::ranges::all_of(text, is_allowed);
}

/// Accented Latin and Russian letters stay readable. Any other is its number, which at least does
/// not change as other names come and go.
std::string in_ascii(char32_t letter) {
    constexpr char32_t first_accented = 0xc0;
    constexpr std::string_view unaccented =
        "AAAAAAACEEEEIIIIDNOOOOO_OUUUUYTsaaaaaaaceeeeiiiidnooooo_ouuuuyty";
    constexpr char32_t first_cyrillic = 0x410;
    constexpr std::array<std::string_view, 32> cyrillic{
        "a", "b", "v", "g", "d", "e",  "zh", "z",  "i",  "y",    "k", "l", "m", "n", "o",  "p",
        "r", "s", "t", "u", "f", "kh", "ts", "ch", "sh", "shch", "",  "y", "",  "e", "yu", "ya"};
    if (is_ascii_letter(letter) || is_ascii_digit(letter)) return {static_cast<char>(letter)};
    if (letter < first_accented) return "_";
    if (letter < first_accented + unaccented.size()) return {unaccented[letter - first_accented]};
    if (letter < first_cyrillic || letter >= first_cyrillic + 2 * cyrillic.size())
        return fmt::format("u{:04X}", static_cast<std::uint32_t>(letter));
    std::string latin(cyrillic[(letter - first_cyrillic) % cyrillic.size()]);
    if (letter < first_cyrillic + cyrillic.size() && !latin.empty())
        latin[0] = to_capital(latin[0]);
    return latin;
}

/// `name` in the characters that an identifier may have, ready for a suffix such as "_2".
std::string stem_for(NameKind kind, std::string_view name) {
    std::string stem;
    for (const char32_t next : utf8::utf8to32(utf8::replace_invalid(name))) {
        const std::string spelled = in_ascii(next);
        if (stem.empty() && is_ascii_digit(next)) stem = "_";
        if (spelled != "_" || !stem.ends_with('_')) stem += spelled;
    }
    if (stem.ends_with('_')) stem.pop_back();
    return stem.empty() ? std::string(plain_stems[static_cast<std::size_t>(kind)]) : stem;
}

}  // namespace

Identifiers::Identifiers(std::span<const Map> maps, const Annex& former, std::string style)
    : former_(former), style_(std::move(style)) {
    for (const std::string_view field : {name_field, annex_field})
        reserve(NameKind::field, std::string(field));
    for (const Map& map : maps) {
        reserve(NameKind::world, map.place.world);
        reserve(NameKind::level, map.name);
        for (const auto& tileset : map.tilesets()) reserve(NameKind::tileset, tileset->name());
        for (const Property& property : map.properties) reserve_names(property);
        for (const Layer& layer : map.layers()) reserve_names(layer);
    }
}

void Identifiers::reserve_names(const Layer& layer) {
    if (!layer.is_group()) reserve(NameKind::layer, layer.name);
    if (layer.values()) {
        for (const auto& [value, meaning] : layer.values()->legend)
            reserve(NameKind::grid_value, meaning.name);
    }
    if (!layer.objects()) return;
    for (const MapObject& object : layer.objects()->objects) {
        reserve(NameKind::entity, object.class_name);
        for (const Property& property : object.properties) reserve_names(property);
    }
}

void Identifiers::reserve_names(const Property& property) {
    reserve(NameKind::field, property.name);
    const auto* list = std::get_if<PropertyList>(&property.value);
    for (const Property& item : list ? std::span(*list) : std::span(&property, 1)) {
        const std::string& type = property.type_name.empty() ? item.type_name : property.type_name;
        const auto* value = std::get_if<std::string>(&item.value);
        if (type.empty() || value == nullptr) continue;
        reserve(NameKind::enumeration, type);
        reserve(NameKind::enum_value, *value);
    }
}

void Identifiers::reserve(NameKind kind, const std::string& identifier) {
    scope(kind).reserved.insert(identifier);
}

bool Identifiers::is_reserved(NameKind kind, const std::string& identifier) const {
    return scope(kind).reserved.contains(identifier);
}

std::string Identifiers::adopt(NameKind kind, const std::string& identifier) {
    const std::string name = former_.name_of(kind, identifier);
    if (!is_identifier(identifier)) return of(kind, name);
    const auto [known, is_new] = scope(kind).names.try_emplace(identifier, name);
    if (is_new) scope(kind).identifiers[name].push_back(identifier);
    return known->second == name ? identifier : of(kind, name);
}

std::string Identifiers::of(NameKind kind, const std::string& name, std::size_t index) {
    const std::vector<std::string>& given = scope(kind).identifiers[name];
    while (given.size() <= index) fresh(kind, name);
    return given[index];
}

std::string Identifiers::fresh(NameKind kind, const std::string& name) {
    auto& [names, identifiers, reserved, numbers_tried] = scope(kind);
    const bool is_ours = kind == NameKind::field && (name == name_field || name == annex_field);
    std::string identifier = name;
    if (is_ours || !is_identifier(name) || in_style(kind, name) != name || names.contains(name)) {
        const std::string stem = in_style(kind, stem_for(kind, name));
        std::size_t& tried = numbers_tried[stem];
        do {
            identifier = numbered(stem, tried++);
        } while (names.contains(identifier) || reserved.contains(identifier));
    }
    names.emplace(identifier, name);
    identifiers[name].push_back(identifier);
    return identifier;
}

std::string Identifiers::in_style(NameKind kind, std::string identifier) const {
    if (kind == NameKind::field || kind == NameKind::tag || kind == NameKind::grid_value)
        return identifier;
    if (style_ == "Lowercase") return lower_case(std::move(identifier));
    if (style_ == "Uppercase") std::ranges::transform(identifier, identifier.begin(), to_capital);
    const std::size_t first = identifier.find_first_not_of('_');
    if (style_ == "Capitalize" && first != std::string::npos)
        identifier[first] = to_capital(identifier[first]);
    return identifier;
}

bool Identifiers::has_name(NameKind kind, const std::string& name) const {
    return scope(kind).identifiers.contains(name);
}

bool Identifiers::is_own_or_unknown(NameKind kind, const std::string& name) const {
    const auto given = scope(kind).identifiers.find(name);
    return given == scope(kind).identifiers.end() ? !scope(kind).names.contains(name)
                                                  : given->second.front() == name;
}

std::string Identifiers::name_of(NameKind kind, const std::string& identifier) const {
    const auto found = scope(kind).names.find(identifier);
    return found == scope(kind).names.end() ? identifier : found->second;
}

void Identifiers::record_in(Annex& annex) const {
    for (std::size_t kind = 0; kind < scopes_.size(); ++kind) {
        for (const auto& [identifier, name] : scopes_[kind].names) {
            if (identifier != name) annex.names[kind].emplace(identifier, name);
        }
    }
}

std::string numbered(const std::string& name, std::size_t attempt) {
    return attempt == 0 ? name : fmt::format("{}_{}", name, attempt + 1);
}

}  // namespace tileloom::formats::ldtk
