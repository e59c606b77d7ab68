#include "tiled/syntax/stand_ins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include <tileloom/files/json/fields.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/text/escape.hpp>

namespace tileloom::formats::tiled {
namespace {

constexpr std::string_view record_prefix = "tileloom:type:";

/// Tiled's JSON has 15 digits.
double as_tiled_saves(double number) {
    return json::number_in(fmt::format("{:.15g}", number)).value_or(number);
}

/// Tiled writes several lines as an element's text. There a carriage return becomes a line feed,
/// and nothing but white space counts as empty.
std::string as_tiled_saves(std::string_view original) {
    std::string text = as_xml_holds(original);
    if (text.find('\n') == std::string::npos) return text;
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) return {};
    std::string saved;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') saved += text[i] == '\r' ? '\n' : text[i];
    }
    return saved;
}

std::string spell_record(const json::Object& record) {
    std::string text = json::to_text(record);
    for (const auto& [raw, escaped] :
         {std::pair<std::string_view, std::string_view>{"\xef\xbf\xbe", "\\ufffe"},
          {"\xef\xbf\xbf", "\\uffff"}}) {
        for (std::size_t at = 0; (at = text.find(raw, at)) != std::string::npos;)
            text.replace(at, raw.size(), escaped);
    }
    return text;
}

class StandInMaker {
public:
    StandInMaker(Syntax syntax, const DeclaredTypes& declared)
        : syntax_(syntax), declared_(declared) {}

    /// Returns the record, which is empty if Tiled keeps the property as it is.
    json::Object replace(Property& property) const {
        const bool is_from_tiled = notes_as(property.notes) != nullptr;
        const bool type_is_known =
            is_from_tiled || declared_.contains({property.type_name, property.value.index()});
        json::Object record;
        if (auto* items = std::get_if<PropertyList>(&property.value)) {
            record = replace_items(*items);
        } else if (std::holds_alternative<Properties>(property.value)) {
            record = replace_members(property.value, type_is_known);
        } else {
            record = replace_foreign(property.value);
            if (record.empty() && (!is_from_tiled || is_unwritable(property.value)))
                record = replace_fragile(property.value);
        }
        if (!property.type_name.empty() && (!type_is_known || json::find(record, "is") != nullptr))
            record.push_back({"name", std::exchange(property.type_name, {})});
        return record;
    }

private:
    static json::Object as_text(PropertyValue& value, const char* kind, std::string text) {
        value = std::move(text);
        return {{"is", kind}};
    }

    bool is_unwritable(const PropertyValue& value) const {
        const auto* text = std::get_if<std::string>(&value);
        return syntax_ == Syntax::xml && text != nullptr && as_xml_holds(*text) != *text;
    }

    /// For the kinds of value that Tiled lacks.
    static json::Object replace_foreign(PropertyValue& value) {
        if (const auto* cell = std::get_if<Point>(&value))
            return as_text(value, "point", fmt::format("{},{}", cell->x, cell->y));
        if (const auto* tile = std::get_if<TileRef>(&value)) {
            const Rect box = tile->source;
            return as_text(
                value, "tile",
                fmt::format("{},{},{},{},{}", box.x, box.y, box.width, box.height, tile->tileset));
        }
        const auto* object = std::get_if<ObjectRef>(&value);
        if (object != nullptr && object->id == 0 && !object->source_id.empty())
            return as_text(value, "object", object->source_id);
        return {};
    }

    /// For the numbers and texts that Tiled would alter.
    json::Object replace_fragile(PropertyValue& value) const {
        if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            if (!std::in_range<std::int32_t>(*whole))
                return as_text(value, "int", std::to_string(*whole));
        } else if (const auto* number = std::get_if<double>(&value)) {
            if (std::isnan(*number)) return as_text(value, "float", "nan");
            if (std::isinf(*number)) return as_text(value, "float", *number < 0 ? "-inf" : "inf");
            if (syntax_ == Syntax::json && as_tiled_saves(*number) != *number)
                return {{"exact", *number}};
        } else if (auto* text = std::get_if<std::string>(&value)) {
            if (as_tiled_saves(*text) != *text)
                return {{"exact", std::exchange(*text, as_xml_holds(*text))}};
        }
        return {};
    }

    /// One record serves all the items where it can, so that a designer may add and move them.
    json::Object replace_items(PropertyList& items) const {
        json::Array records;
        std::vector<std::string> spelled;
        for (Property& item : items) {
            json::Object record = replace(item);
            spelled.push_back(record.empty() ? "" : json::to_text(record));
            records.emplace_back(std::move(record));
        }
        if (std::ranges::all_of(spelled, &std::string::empty)) return {};

        const auto is_null = [](const Property& item) { return item.value.index() == 0; };
        const auto name_in = [&](std::size_t index) {
            return json::text_at(*records[index].as<json::Object>(), "name");
        };
        const std::size_t model =
            (std::ranges::find_if_not(items, is_null) - items.begin()) % items.size();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const bool fits =
                is_null(items[i]) ? name_in(i) == name_in(model) : spelled[i] == spelled[model];
            if (!fits) return {{"items", std::move(records)}};
        }
        return {{"each", std::move(records[model])}};
    }

    json::Object replace_members(PropertyValue& value, bool stays_a_class) const {
        const Properties& given = std::get<Properties>(value);
        std::vector<Property> members(given.begin(), given.end());
        json::Object records;
        for (Property& member : members) {
            if (json::Object record = replace(member); !record.empty())
                records.push_back({member.name, std::move(record)});
        }
        json::Object record;
        if (stays_a_class) {
            value = Properties(std::move(members));
        } else {
            PropertyList pairs;
            for (Property& member : members) {
                Property name{.value = std::exchange(member.name, {})};
                pairs.push_back({.value = PropertyList{std::move(name), std::move(member)}});
            }
            value = std::move(pairs);
            record.push_back({"is", "class"});
        }
        if (!records.empty()) record.push_back({"members", std::move(records)});
        return record;
    }

    Syntax syntax_;
    const DeclaredTypes& declared_;
};

/// Takes that many numbers off the front of `text`, each ended by a comma or by the text's end.
template <std::size_t Count>
std::optional<std::array<std::int32_t, Count>> take_numbers(std::string_view& text) {
    std::array<std::int32_t, Count> numbers{};
    for (std::int32_t& number : numbers) {
        const std::string_view part = text.substr(0, text.find(','));
        const auto whole = json::whole_in(part);
        if (!whole || !std::in_range<std::int32_t>(*whole)) return {};
        number = static_cast<std::int32_t>(*whole);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return numbers;
}

std::optional<PropertyValue> value_spelled(std::string_view kind, std::string_view text) {
    using Limits = std::numeric_limits<double>;
    if (kind == "object") return ObjectRef{0, std::string(text)};
    if (kind == "int") return json::whole_in(text);
    if (kind == "float") {
        if (text == "nan") return Limits::quiet_NaN();
        if (text == "inf" || text == "-inf")
            return text == "inf" ? Limits::infinity() : -Limits::infinity();
        return json::number_in(text);
    }
    if (kind == "point") {
        const auto cell = take_numbers<2>(text);
        if (cell && text.empty()) return Point{(*cell)[0], (*cell)[1]};
    }
    if (kind == "tile") {
        if (const auto box = take_numbers<4>(text))
            return TileRef{std::string(text), {(*box)[0], (*box)[1], (*box)[2], (*box)[3]}};
    }
    return {};
}

std::optional<Properties> members_paired_in(const PropertyList& pairs) {
    std::vector<Property> members;
    for (const Property& item : pairs) {
        const auto* pair = std::get_if<PropertyList>(&item.value);
        if (pair == nullptr || pair->size() != 2) return {};
        const auto* name = std::get_if<std::string>(&pair->front().value);
        if (!name) return {};
        members.push_back(pair->back());
        members.back().name = *name;
    }
    return Properties(std::move(members));
}

void restore_exact(PropertyValue& value, const json::Value& exact) {
    const auto* text = std::get_if<std::string>(&value);
    const auto* exact_text = exact.as<std::string>();
    if (text != nullptr && exact_text != nullptr) {
        if (as_tiled_saves(*text) == as_tiled_saves(*exact_text)) value = *exact_text;
        return;
    }
    const auto* number = std::get_if<double>(&value);
    const auto exact_number = json::number_in(exact);
    if (number != nullptr && exact_number &&
        as_tiled_saves(*number) == as_tiled_saves(*exact_number))
        value = *exact_number;
}

void restore(Property& property, const json::Value& entry);

void restore_items(PropertyList& items, const json::Object& record) {
    const json::Value* each = json::find(record, "each");
    const json::Array& records = json::items_at(record, "items");
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (each != nullptr || i < records.size()) restore(items[i], each ? *each : records[i]);
    }
}

void restore_members(Properties& members, const json::Object& records) {
    std::map<std::string_view, const json::Value*> by_name;
    for (const json::Member& record : records) by_name[record.key] = &record.value;
    std::vector<Property> restored(members.begin(), members.end());
    for (Property& member : restored) {
        if (const json::Value* record = by_name[member.name]) restore(member, *record);
    }
    members = Properties(std::move(restored));
}

void restore(Property& property, const json::Value& entry) {
    const auto* record = entry.as<json::Object>();
    if (record == nullptr || record->empty()) return;
    PropertyValue& value = property.value;
    // Without Tiled's notes, the writer gives the value a stand-in again.
    if (!std::holds_alternative<Properties>(value)) property.notes = nullptr;
    if (json::find(*record, "name")) property.type_name = json::text_at(*record, "name");

    const std::string kind = json::text_at(*record, "is");
    if (const json::Value* exact = json::find(*record, "exact")) {
        restore_exact(value, *exact);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        if (auto spelled = value_spelled(kind, *text)) value = *std::move(spelled);
    } else if (auto* items = std::get_if<PropertyList>(&value)) {
        if (kind != "class") {
            restore_items(*items, *record);
        } else if (auto members = members_paired_in(*items)) {
            value = *std::move(members);
        }
    }
    auto* members = std::get_if<Properties>(&value);
    const auto* records = json::member_as<json::Object>(*record, "members");
    if (members != nullptr && records != nullptr) restore_members(*members, *records);
}

}  // namespace

void add_stand_ins(std::vector<Property>& properties, Syntax syntax,
                   const DeclaredTypes& declared) {
    const StandInMaker maker(syntax, declared);
    const std::size_t count = properties.size();
    for (std::size_t i = 0; i < count; ++i) {
        const json::Object record = maker.replace(properties[i]);
        if (!record.empty())
            properties.push_back(
                {std::string(record_prefix) + properties[i].name, spell_record(record)});
    }
}

Properties without_stand_ins(Properties properties, StandInRecords& parsed) {
    const auto is_record = [](const Property& one) { return one.name.starts_with(record_prefix); };
    if (std::ranges::none_of(properties, is_record)) return properties;

    json::Object records;
    std::vector<Property> others;
    for (const Property& property : properties) {
        const auto* text =
            is_record(property) ? std::get_if<std::string>(&property.value) : nullptr;
        if (text != nullptr && !parsed.contains(*text)) {
            auto record = json::parse(SourceText({}, *text));
            parsed[*text] = record ? *std::move(record) : json::Value();
        }
        if (text != nullptr && parsed[*text].as<json::Object>() != nullptr) {
            records.push_back({property.name.substr(record_prefix.size()), parsed[*text]});
        } else {
            others.push_back(property);
        }
    }
    Properties restored(std::move(others));
    restore_members(restored, records);
    return restored;
}

}  // namespace tileloom::formats::tiled
