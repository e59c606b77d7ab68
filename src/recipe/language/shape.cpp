#include "language/shape.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::recipe {
namespace {

using Given = DocumentNode::Kind;

bool has_own_shape(const Type& type, Given shape) {
    switch (type.kind) {
        case Is::list:
        case Is::point: return shape == Given::list;
        case Is::table:
        case Is::record: return shape == Given::table || shape == Given::nothing;
        case Is::step: return true;
        case Is::size:
        case Is::markers: return shape == Given::text || shape == Given::list;
        case Is::either:
            return std::ranges::any_of(
                type.parts, [&](const Type& part) { return has_own_shape(part, shape); });
        default: return shape == Given::text;
    }
}

std::string describe_range(const std::string& noun, const Type& type) {
    const Type any = Is::number;
    if (type.least == any.least && type.most == any.most) return noun;
    return noun + " from " + spell(type.least) + " to " + spell(type.most);
}

bool refuse_shape(Scope& scope, const Type& type, const DocumentNode& node,
                  const std::string& owner) {
    constexpr std::array<const char*, 4> found{"is empty", "is plain text", "is a list",
                                               "is a table"};
    scope.fail(node.where(),
               owner + " must be " + describe(type) + ", but " +
                   found[static_cast<std::size_t>(node.kind)],
               node.kind == Given::nothing && type.kind == Is::text
                   ? "a \"#\" starts a comment, unless it is in quotes"
                   : "");
    return false;
}

bool check_record(Scope& scope, const Type& type, const DocumentNode& node,
                  const std::string& owner) {
    bool sound = true;
    for (std::size_t index = 0; index < node.keys.size(); ++index) {
        const DocumentNode& name = node.keys[index];
        const auto key = std::ranges::find(type.keys, name.text, &Key::name);
        if (key != type.keys.end()) {
            sound &= check_shape(scope, key->type, node.items[index], in_quotes(name.text));
            continue;
        }
        // The parts of an expression that was cut at its commas have become keys with no values.
        const auto is_closing_part = [&](std::size_t part) {
            return node.keys[part].text.find(')') != std::string::npos;
        };
        std::size_t last = index;
        while (last + 1 < node.keys.size() && !is_closing_part(last) &&
               node.items[last].kind == Given::nothing)
            ++last;
        const bool cut_at_comma = node.items[last].kind == Given::nothing && is_closing_part(last);
        if (cut_at_comma) index = last;
        scope.fail(name.where(), owner + " has no key " + in_quotes(name.text),
                   cut_at_comma
                       ? "between braces a comma ends a value, so put the expression in quotes"
                       : suggest(name.text, names_of(type.keys, &Key::name)));
        sound = false;
    }
    // A misspelt key is the likely reason for a missing one.
    if (!sound) return false;
    for (const Key& key : type.keys) {
        if (key.fallback != required || node.find(key.name) != nullptr) continue;
        scope.fail(node.where(), owner + " needs the key " + in_quotes(key.name),
                   key.about.empty() ? "give it " + describe(key.type) : std::string(key.about));
        sound = false;
    }
    return sound;
}

bool check_items(Scope& scope, const Type& type, const DocumentNode& node,
                 const std::string& owner) {
    bool sound = true;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        sound &= check_shape(
            scope, type, node.items[index],
            node.keys.empty() ? "an item of " + owner : in_quotes(node.keys[index].text));
    }
    return sound;
}

}  // namespace

const Type& type_for(const Type& type, const DocumentNode& node) {
    const Type* chosen = &type;
    while (chosen->kind == Is::either) {
        const std::vector<Type>& parts = chosen->parts;
        auto part = std::ranges::find_if(
            parts, [&](const Type& one) { return has_own_shape(one, node.kind); });
        if (part == parts.end()) part = std::ranges::find(parts, Is::list, &Type::kind);
        if (part == parts.end()) break;
        chosen = &*part;
    }
    return *chosen;
}

bool check_shape(Scope& scope, const Type& given, const DocumentNode& node,
                 const std::string& owner) {
    const Type& type = type_for(given, node);
    if (type.kind == Is::list && node.kind != Given::list) {
        if (node.kind == Given::nothing)
            return given.kind == Is::list || refuse_shape(scope, given, node, owner);
        return check_shape(scope, type.parts[0], node, owner);
    }
    if (!has_own_shape(type, node.kind)) return refuse_shape(scope, given, node, owner);
    switch (type.kind) {
        case Is::record: return check_record(scope, type, node, owner);
        case Is::list:
        case Is::table: return check_items(scope, type.parts.back(), node, owner);
        case Is::markers: return check_items(scope, Is::marker, node, owner);
        case Is::size:
        case Is::point:
            if (node.kind == Given::list && node.items.size() != 2) {
                scope.fail(node.where(), owner + " must be " + describe(type));
                return false;
            }
            return check_items(scope, Is::whole, node, owner);
        default: return true;
    }
}

void for_each_new_name(const Type& given, const DocumentNode& node,
                       const std::function<void(Name::Kind, const DocumentNode&)>& visit) {
    const Type& type = type_for(given, node);
    if (node.kind == Given::text) {
        if (type.kind == Is::new_tag) visit(Name::Kind::tag, node);
        if (type.kind == Is::new_field) visit(Name::Kind::field, node);
        if (type.kind == Is::new_marker && node.text != "none") visit(Name::Kind::marker, node);
    }
    if (type.kind == Is::list && node.kind != Given::list) {
        for_each_new_name(type.parts[0], node, visit);
    } else if (type.kind == Is::list || type.kind == Is::table) {
        for (const DocumentNode& key : node.keys) for_each_new_name(type.parts.front(), key, visit);
        for (const DocumentNode& item : node.items)
            for_each_new_name(type.parts.back(), item, visit);
    }
    for (const Key& key : type.keys) {
        if (const DocumentNode* member = node.find(key.name))
            for_each_new_name(key.type, *member, visit);
    }
}

std::string describe(const Type& type) {
    switch (type.kind) {
        case Is::number: return describe_range("a number", type);
        case Is::whole: return describe_range("a whole number", type);
        case Is::flag: return "true or false";
        case Is::filter: return "an expression";
        case Is::condition: return "a condition";
        case Is::markers: return "marker types";
        case Is::tag:
        case Is::new_tag: return "a tag";
        case Is::new_field: return "a field";
        case Is::marker:
        case Is::new_marker: return "a marker type";
        case Is::layer: return "a tile layer";
        case Is::tile: return "a tile";
        case Is::text: return "text";
        case Is::drawing: return "rows of text";
        case Is::path: return "a file";
        case Is::attribute: return "a plain value";
        case Is::size: return "a size such as 8, 8x4 or [8, 4]";
        case Is::point: return "[x, y]";
        case Is::list: return describe(type.parts[0]) + " or a list of them";
        case Is::table:
            return "a table from " + describe(type.parts[0]) + " to " + describe(type.parts[1]);
        case Is::record: return "a table of keys";
        case Is::step: return "a step";
        case Is::choice:
            return list_words(std::vector<std::string>(type.choices.begin(), type.choices.end()),
                              " or ");
        case Is::either: break;
    }
    return list_words(mapped(type.parts, [](const Type& part) { return describe(part); }), ", or ");
}

std::string spell(double number) {
    if (number == std::floor(number) && std::fabs(number) < 1e15)
        return std::to_string(static_cast<std::int64_t>(number));
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number,
                                       std::chars_format::general, 7)
                             .ptr};
}

}  // namespace tileloom::recipe
