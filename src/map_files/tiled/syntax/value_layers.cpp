#include "tiled/syntax/stand_ins.hpp"

#include <algorithm>
#include <charconv>

namespace tileloom::formats::tiled {
namespace {

constexpr const char* values_key = "tileloom:values";
constexpr const char* cell_width_key = "tileloom:cell_width";
constexpr const char* cell_height_key = "tileloom:cell_height";
constexpr std::string_view name_prefix = "tileloom:name:";
constexpr std::string_view color_prefix = "tileloom:color:";

/// Each value ends in a comma, and each row in a line feed.
std::optional<Grid<std::int32_t>> parse_rows(const std::string& text) {
    const auto rows = std::ranges::count(text, '\n');
    const auto cells = std::ranges::count(text, ',');
    if (rows == 0 ? cells != 0 : cells % rows != 0) return {};
    Grid<std::int32_t> grid(
        {static_cast<std::int32_t>(rows == 0 ? 0 : cells / rows), static_cast<std::int32_t>(rows)});
    const char* at = text.data();
    for (std::int32_t& value : grid.cells()) {
        const auto [stop, error] = std::from_chars(at, text.data() + text.size(), value);
        if (error != std::errc{} || *stop != ',') return {};
        at = stop + (stop[1] == '\n' ? 2 : 1);
    }
    return grid;
}

std::optional<std::int32_t> value_named(const std::string& key, std::string_view prefix) {
    if (!key.starts_with(prefix)) return {};
    std::int32_t value = 0;
    const auto parsed = std::from_chars(&key[prefix.size()], key.data() + key.size(), value);
    return parsed.ec == std::errc{} ? std::optional(value) : std::nullopt;
}

}  // namespace

void pack_values(const ValueLayer& layer, std::vector<Property>& properties) {
    std::string text;
    for (std::int32_t y = 0; y < layer.values.size().height; ++y) {
        for (const std::int32_t value : layer.values.row(y)) (text += std::to_string(value)) += ',';
        text += '\n';
    }
    properties.push_back({cell_width_key, std::int64_t{layer.cell_size.width}});
    properties.push_back({cell_height_key, std::int64_t{layer.cell_size.height}});
    for (const auto& [value, meaning] : layer.legend) {
        properties.push_back({std::string(name_prefix) + std::to_string(value), meaning.name});
        properties.push_back({std::string(color_prefix) + std::to_string(value), meaning.color});
    }
    properties.push_back({values_key, std::move(text)});
}

std::optional<ValueLayer> unpack_values(Properties& properties) {
    const auto text = properties.get<std::string>(values_key);
    const auto side = [&](const char* key) {
        const std::int64_t length = properties.get<std::int64_t>(key).value_or(0);
        return length > 0 && length <= Projection::max_cell_side ? static_cast<std::int32_t>(length)
                                                                 : 0;
    };
    const Size cell{side(cell_width_key), side(cell_height_key)};
    auto values = text && !cell.empty() ? parse_rows(*text) : std::nullopt;
    if (!values) return {};

    ValueLayer layer{cell, *std::move(values)};
    std::vector<Property> others;
    for (const Property& property : properties) {
        const auto* name = std::get_if<std::string>(&property.value);
        const auto* color = std::get_if<Color>(&property.value);
        if (const auto named = value_named(property.name, name_prefix); named && name != nullptr) {
            layer.legend[*named].name = *name;
        } else if (const auto value = value_named(property.name, color_prefix);
                   value && color != nullptr) {
            layer.legend[*value].color = *color;
        } else {
            others.push_back(property);
        }
    }
    properties = Properties(std::move(others));
    for (const char* key : {values_key, cell_width_key, cell_height_key}) properties.erase(key);
    return layer;
}

}  // namespace tileloom::formats::tiled
