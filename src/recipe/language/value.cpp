#include "language/value.hpp"

#include <algorithm>
#include <cmath>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/filters.hpp>

#include "language/expression.hpp"
#include "language/shape.hpp"

namespace tileloom::recipe {
namespace {

/// A text node that stands where `model` does.
const DocumentNode* make_node(Scope& scope, std::string_view text, const DocumentNode& model) {
    DocumentNode& node = scope.made_nodes.emplace_back();
    node.kind = DocumentNode::Kind::text;
    node.text = text;
    node.file = model.file;
    if (!model.anchors.empty()) node.anchors = {model.anchors.front()};
    return &node;
}

const Name* name_of_kind(Scope& scope, const DocumentNode& node, Name::Kind kind) {
    const Name* name = scope.look_up(node.text, node.where());
    if (name == nullptr || name->kind == kind) return name;
    scope.fail(node.where(), in_quotes(node.text) + " is " + describe(name->kind) + ", but " +
                                 describe(kind) + " is needed here");
    return nullptr;
}

std::optional<double> constant_of(const Value& value, const Term& term) {
    if (term.kind != Term::Kind::faulty && !term.constant)
        value.fail(in_quotes(value.text()) +
                   " differs from cell to cell, but one value is needed here");
    return term.constant;
}

}  // namespace

Value::Value(Scope& scope, const Type& type, const DocumentNode* node, std::string path)
    : scope_(&scope),
      type_(node ? &type_for(type, *node) : &type),
      node_(node),
      path_(std::move(path)) {}

Value Value::operator[](std::string_view key) const {
    const std::string path = path_ + '.' + std::string(key);
    const auto known = std::ranges::find(type_->keys, key, &Key::name);
    if (known == type_->keys.end()) {
        if (present()) fail("there is no key " + in_quotes(key) + " here");
        return {*scope_, *type_, nullptr, path};
    }
    const DocumentNode* member = present() ? node_->find(key) : nullptr;
    if (member == nullptr && !known->fallback.empty() && known->fallback != required)
        member = make_node(*scope_, known->fallback, present() ? *node_ : DocumentNode{});
    return {*scope_, known->type, member, path};
}

bool Value::has(std::string_view key) const {
    return present() && node_->find(key) != nullptr;
}

std::vector<Value> Value::items() const {
    if (!present() || node_->kind == DocumentNode::Kind::nothing) return {};
    const Type& item_type = type_->kind == Is::list ? type_->parts[0] : *type_;
    const auto nodes =
        node_->kind == DocumentNode::Kind::list ? std::span(node_->items) : std::span(node_, 1);
    std::vector<Value> values;
    values.reserve(nodes.size());
    for (const DocumentNode& item : nodes)
        values.emplace_back(*scope_, item_type, &item, path_ + '.' + std::to_string(values.size()));
    return values;
}

std::vector<std::pair<Value, Value>> Value::entries() const {
    std::vector<std::pair<Value, Value>> values;
    if (!present() || type_->kind != Is::table) return values;
    for (std::size_t index = 0; index < node_->keys.size(); ++index) {
        const std::string path = path_ + '.' + node_->keys[index].text;
        values.emplace_back(Value(*scope_, type_->parts[0], &node_->keys[index], path),
                            Value(*scope_, type_->parts[1], &node_->items[index], path));
    }
    return values;
}

double Value::number() const {
    const double harmless = std::clamp(0.0, type_->least, type_->most);
    if (!present()) return 0;
    const Term compiled = term();
    const auto value = constant_of(*this, compiled);
    if (!value) return harmless;
    const bool fraction = type_->kind == Is::whole && !compiled.is_whole;
    if (compiled.kind == Term::Kind::number && *value >= type_->least && *value <= type_->most &&
        !fraction)
        return *value;
    const bool plain = compiled.kind != Term::Kind::number || text() == spell(*value);
    if (scope_->skipping && !plain) return harmless;
    fail(describe(*type_) + " is needed here, not " + (plain ? in_quotes(text()) : spell(*value)),
         fraction && !plain ? "round it with round(), floor() or ceil()" : "");
    return harmless;
}

std::int32_t Value::whole() const {
    return static_cast<std::int32_t>(std::clamp<double>(number(), INT32_MIN, INT32_MAX));
}

bool Value::flag() const {
    return present() && constant_of(*this, term()).value_or(0) != 0;
}

Term Value::term() const {
    if (!present()) return Term::of_constant(0);
    Expression expression(*scope_, *node_, path_);
    if (type_->kind != Is::flag && type_->kind != Is::condition) return expression.number();
    const std::string word = lower_case(node_->text);
    if (scope_->names.contains(node_->text)) return expression.condition();
    if (word == "true" || word == "false") return Term::of_flag(word == "true");
    if (word != "yes" && word != "no" && word != "on" && word != "off")
        return expression.condition();
    fail("unknown name " + in_quotes(node_->text), "write true or false");
    return {};
}

rules::Filter Value::filter() const {
    return term().as_filter();
}

rules::Matcher Value::condition() const {
    return term().matcher;
}

StepNotes& Value::notes() const {
    return scope_->notes;
}

rules::MarkerMatcher Value::markers() const {
    if (!present()) return rules::no_marker();
    if (node_->kind == DocumentNode::Kind::text) {
        rules::MarkerMatcher matcher = Expression(*scope_, *node_, path_).markers();
        // One such as "not tree" takes whatever there is, and so means no type in particular.
        if (matcher({})) return matcher;
        for (const std::string& type : notes().mentions) {
            if (matcher({.type = type})) notes().subjects.insert(type);
        }
        return matcher;
    }
    std::vector<std::string> types = mapped(items(), &Value::marker);
    notes().subjects.insert(types.begin(), types.end());
    return rules::of_types(std::move(types));
}

rules::Tag Value::tag() const {
    if (!present()) return {};
    if (type_->kind == Is::new_tag) return scope_->new_tag(node_->text, node_->where());
    const Name* name = name_of_kind(*scope_, *node_, Name::Kind::tag);
    return {name ? name->index : 0};
}

rules::Field Value::field() const {
    const Name* name =
        present() ? scope_->declare(text(), Name::Kind::field, node_->where()) : nullptr;
    return {name ? name->index : 0};
}

std::string Value::marker() const {
    if (!present()) return {};
    if (type_->kind == Is::new_marker) {
        scope_->declare(node_->text, Name::Kind::marker, node_->where());
    } else {
        name_of_kind(*scope_, *node_, Name::Kind::marker);
    }
    return node_->text;
}

rules::Labels Value::layer() const {
    return present() ? scope_->layer(node_->text, node_->where()) : rules::Labels{};
}

std::vector<std::pair<std::uint16_t, double>> Value::tile() const {
    Palette& palette = scope_->palette;
    const std::vector<Tile> found = palette.find(text());
    if (found.empty()) {
        if (present() && text() != "none") {
            const std::vector<std::string_view> names = palette.tile_names();
            fail("there is no tile " + in_quotes(text()),
                 names.empty() ? "list a tileset under \"tilesets\", and name a tile by its class "
                                 "or its number"
                               : suggest(text(), names));
        }
        return {{0, 1}};
    }
    std::vector<std::pair<std::uint16_t, double>> variants;
    double total = 0;
    for (const Tile tile : found) {
        const TileData* data = palette.tilesets().data(tile);
        const bool sound = data != nullptr && std::isfinite(data->probability);
        total +=
            variants
                .emplace_back(palette.label_of(tile), sound ? std::max(data->probability, 0.0) : 1)
                .second;
    }
    for (auto& variant : variants)
        variant.second = total > 0 ? variant.second / total : 1 / static_cast<double>(found.size());
    return variants;
}

std::vector<rules::WeightedLabel> Value::tiles() const {
    std::vector<rules::WeightedLabel> choices;
    const auto add = [&](const Value& name, const Term& weight) {
        const rules::Filter filter = weight.as_filter();
        for (const auto& [label, share] : name.tile())
            choices.push_back({label, filter, static_cast<float>(share)});
    };
    if (type_->kind == Is::table) {
        for (const auto& [name, weight] : entries()) add(name, weight.term());
    } else {
        for (const Value& name : items()) add(name, Term::of_constant(1));
    }
    return choices;
}

std::string Value::text() const {
    return present() ? node_->text : std::string();
}

std::size_t Value::choice() const {
    const auto found = std::ranges::find(type_->choices, text());
    if (found != type_->choices.end()) return found - type_->choices.begin();
    if (present())
        fail(describe(*type_) + " is needed here, not " + in_quotes(text()),
             suggest(text(), type_->choices));
    return 0;
}

rules::Attribute Value::attribute() const {
    std::string written = text();
    if (!present() || node_->quoted) return written;
    if (written == "true" || written == "false") return written == "true";
    // Only plain decimals are numbers: "1e3", "0x10" and "007" are more likely codes.
    if (const auto whole = parse_number<std::int64_t>(written);
        whole && std::to_string(*whole) == written)
        return *whole;
    const bool decimal = written.find('.') != std::string::npos &&
                         written.find_first_not_of("-.0123456789") == std::string::npos;
    if (const auto number = parse_number<double>(written); number && decimal) return *number;
    return written;
}

rules::Attributes Value::attributes() const {
    rules::Attributes all;
    for (const auto& [name, value] : entries()) all[name.text()] = value.attribute();
    return all;
}

Size Value::size() const {
    if (!present()) return {};
    const Type side = whole_from(static_cast<std::int32_t>(std::max(type_->least, 1.0)),
                                 static_cast<std::int32_t>(std::min(type_->most, 65'536.0)));
    const auto read = [&](const DocumentNode* part) {
        return Value(*scope_, side, part, path_).whole();
    };
    if (node_->kind == DocumentNode::Kind::list)
        return {read(&node_->items.front()), read(&node_->items.back())};
    const std::string_view written = node_->text;
    const std::size_t cross = written.find_first_of("xX");
    if (cross == 0 || cross == std::string_view::npos ||
        written.find_first_not_of("0123456789 ") != cross) {
        const std::int32_t both = read(node_);
        return {both, both};
    }
    return {read(make_node(*scope_, written.substr(0, cross), *node_)),
            read(make_node(*scope_, written.substr(cross + 1), *node_))};
}

Point Value::point() const {
    if (!present() || node_->items.size() != 2) return {};
    const Type coordinate = whole_from(-1'000'000'000, 1'000'000'000);
    return {Value(*scope_, coordinate, &node_->items.front(), path_).whole(),
            Value(*scope_, coordinate, &node_->items.back(), path_).whole()};
}

void Value::fail(std::string cause, std::string remedy) const {
    scope_->fail(present() ? node_->where() : SourceLocation{}, std::move(cause),
                 std::move(remedy));
}

void Value::refuse(Names keys, const std::string& why, const std::string& remedy) const {
    for (const std::string_view key : keys) {
        if (has(key)) (*this)[key].fail(in_quotes(key) + ' ' + why, remedy);
    }
}

void Value::warn(std::string cause, std::string remedy) const {
    scope_->warn(present() ? node_->where() : SourceLocation{}, std::move(cause),
                 std::move(remedy));
}

}  // namespace tileloom::recipe
