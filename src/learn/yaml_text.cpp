#include "yaml_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>
#include <tileloom/recipe/blend_names.hpp>

namespace tileloom::learn {
namespace {

bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool belongs_in_word(char byte) {
    return is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_' || byte == '-' ||
           byte == '+';
}

std::string yaml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') quoted += '\\';
        const bool is_control = static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
        quoted += is_control ? fmt::format("\\x{:02x}", int{byte}) : std::string(1, byte);
    }
    return quoted + '"';
}

std::string yaml_decimal(double number) {
    std::string text = fmt::format("{:.6f}", std::isfinite(number) ? number : 0);
    while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
    return text;
}

std::string yaml_properties(const Properties& properties) {
    std::string entries;
    for (const Property& property : properties) {
        std::string value;
        if (const auto* flag = std::get_if<bool>(&property.value)) value = *flag ? "true" : "false";
        if (const auto* whole = std::get_if<std::int64_t>(&property.value))
            value = std::to_string(*whole);
        if (const auto* number = std::get_if<double>(&property.value))
            value = yaml_decimal(*number);
        if (const auto* text = std::get_if<std::string>(&property.value))
            value = yaml_string(*text);
        if (value.empty()) continue;
        entries +=
            fmt::format("{}{}: {}", entries.empty() ? "" : ", ", yaml_text(property.name), value);
    }
    return entries;
}

std::string yaml_style(const LayerStyle& style) {
    const auto pair = [](Vec2 both) {
        return fmt::format("[{}, {}]", yaml_decimal(both.x), yaml_decimal(both.y));
    };
    std::string keys;
    if (!style.visible) keys += ", visible: false";
    if (style.opacity != 1) keys += ", opacity: " + yaml_decimal(style.opacity);
    if (style.offset != Vec2{}) keys += ", offset: " + pair(style.offset);
    if (style.parallax != Vec2{1, 1}) keys += ", parallax: " + pair(style.parallax);
    if (style.tint != white) keys += ", tint: " + yaml_color(style.tint);
    if (style.blend != BlendMode::normal)
        keys +=
            fmt::format(", blend: {}", recipe::blend_names[static_cast<std::size_t>(style.blend)]);
    return keys;
}

}  // namespace

std::string yaml_text(std::string_view text) {
    const bool is_plain =
        !text.empty() && is_letter(text.front()) && text.back() != ' ' &&
        lower_case(std::string(text)) != "null" && std::ranges::all_of(text, [](char byte) {
            return belongs_in_word(byte) || byte == ' ' || byte == '.' || byte == '/';
        });
    return is_plain ? std::string(text) : yaml_string(text);
}

std::string yaml_weight(double weight) {
    if (!(weight > 0)) return "0";
    if (weight >= 100) return fmt::format("{:.0f}", std::min(weight, 1e15));
    if (weight >= 0.001) return fmt::format("{:.3g}", weight);
    std::string text = fmt::format("{:.15f}", std::max(weight, 1e-12));
    text.resize(text.find_first_not_of("0.") + 3);
    return text.substr(0, text.find_last_not_of('0') + 1);
}

std::string yaml_color(Color color) {
    return '"' + spell_color(color) + '"';
}

std::string yaml_layer(const std::string& name, const Layer& layer,
                       const std::map<std::int32_t, ValueLayer::Meaning>& legend) {
    std::string keys = yaml_style(layer.effective_style());
    if (!layer.class_name.empty()) keys += ", class: " + yaml_text(layer.class_name);
    if (const std::string entries = yaml_properties(layer.properties); !entries.empty())
        keys += ", properties: {" + entries + "}";
    if (layer.values() != nullptr) {
        std::string entries;
        for (const auto& [value, meaning] : legend) {
            entries +=
                fmt::format("{}\n      {}: {{name: {}, color: {}}}", entries.empty() ? "" : ",",
                            value, yaml_text(meaning.name), yaml_color(meaning.color));
        }
        keys += ", values: {" + entries + "}";
    }
    return keys.empty() ? yaml_text(name) : fmt::format("{{name: {}{}}}", yaml_text(name), keys);
}

std::string UniqueWords::take(std::string_view wish) {
    std::string word(wish.substr(0, 40));
    std::ranges::replace_if(word, [](char byte) { return !belongs_in_word(byte); }, '_');
    if (word.empty() || !is_letter(word[0]) || lower_case(word) == "null") word.insert(0, "t");
    std::string name = word;
    for (int copy = 2; !taken_.insert(name).second; ++copy) name = fmt::format("{}_{}", word, copy);
    return name;
}

}  // namespace tileloom::learn
