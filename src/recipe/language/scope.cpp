#include "language/scope.hpp"

#include <algorithm>
#include <array>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "language/functions.hpp"
#include "language/syntax.hpp"

namespace tileloom::recipe {
namespace {

/// Past this many, more would only bury the first.
constexpr std::size_t most_findings = 100;
/// Each costs up to four bytes a cell.
constexpr std::size_t most_names = 1024;
constexpr std::size_t most_layers = 256;

std::string line_of(const SourceLocation& place) {
    return place.file + ':' + std::to_string(place.line);
}

void record(std::vector<Diagnostic>& findings, Diagnostic finding) {
    // A group or a formula that is used twice has its faults twice.
    const bool known = std::ranges::any_of(findings, [&](const Diagnostic& other) {
        return other.message == finding.message && line_of(other.where) == line_of(finding.where);
    });
    const std::size_t alike = std::ranges::count(findings, finding.severity, &Diagnostic::severity);
    if (!known && alike < most_findings) findings.push_back(std::move(finding));
}

}  // namespace

std::string describe(Name::Kind kind) {
    constexpr std::array<const char*, 4> nouns{"a tag", "a field", "a marker type",
                                               "a parameter or formula"};
    return nouns[static_cast<std::size_t>(kind)];
}

Name* Scope::declare(std::string_view name, Name::Kind kind, const SourceLocation& where) {
    if (kind == Name::Kind::marker) notes.brings.emplace(name);
    if (Name* known = find(name)) {
        if (known->kind == kind) return known;
        fail(where,
             in_quotes(name) + " cannot be " + describe(kind) + ", since it is " +
                 describe(known->kind),
             "rename one of them; the other is at " + line_of(known->where));
    } else if (name.empty() || is_keyword(name)) {
        fail(where, in_quotes(name) + " cannot be a name",
             "expressions give it a meaning of their own");
    } else if (names.size() >= most_names) {
        fail(where,
             "the recipe has more than the limit of " + std::to_string(most_names) + " names");
    } else {
        Name& made = names[std::string(name)] = {kind, where};
        if (kind == Name::Kind::tag) made.index = layout.tag(name).index;
        if (kind == Name::Kind::field) made.index = layout.field(name).index;
        return &made;
    }
    return nullptr;
}

rules::Tag Scope::new_tag(std::string_view name, const SourceLocation& where) {
    const Name* known = declare(name, Name::Kind::tag, where);
    return {known ? known->index : 0};
}

rules::Labels Scope::layer(std::string_view name, const SourceLocation& where, bool dual) {
    const std::string key(name);
    const std::vector<std::string_view> known = names_of(layers);
    std::size_t place = std::ranges::find(known, name) - known.begin();
    if (place == layers.size()) {
        if (layers_are_listed) {
            fail(where, "there is no layer " + in_quotes(name) + " under \"layers\"",
                 suggest(name, known));
            return {};
        }
        if (!insert_layer(key, place, where)) return {};
    } else if (const LayerLook styled = layer_looks[key];
               styled.name_in_piece && !styled.value_tileset && styled.style != LayerStyle{}) {
        const std::string other = free_layer_name(key);
        layers[place].first = layout.labels_names[layers[place].second.index] = other;
        layer_looks[other] = styled;
        layer_looks[key] = {.is_listed = styled.is_listed};
        if (!insert_layer(key, ++place, where)) return {};
    }
    LayerLook& look = layer_looks[key];
    if (look.is_drawn_on && look.is_dual != dual) {
        fail(where,
             "only some of the steps that draw on layer " + in_quotes(name) + " use the dual grid",
             "it shifts the whole layer: give them all \"dual: true\", or use two layers");
    }
    look.is_drawn_on = true;
    look.is_dual = dual;
    return layers[place].second;
}

bool Scope::insert_layer(const std::string& name, std::size_t place, const SourceLocation& where) {
    if (name.empty()) {
        fail(where, "a layer needs a name");
        return false;
    }
    if (layers.size() >= most_layers) {
        fail(where,
             "the recipe has more than the limit of " + std::to_string(most_layers) + " layers");
        return false;
    }
    layers.emplace(layers.begin() + static_cast<std::ptrdiff_t>(place), name, layout.labels(name));
    layer_looks.try_emplace(name);
    return true;
}

std::string Scope::free_layer_name(const std::string& name) const {
    std::string free = name;
    for (int number = 2; layer_looks.contains(free); ++number)
        free = name + " #" + std::to_string(number);
    return free;
}

Name* Scope::find(std::string_view name) {
    const auto known = names.find(name);
    return known == names.end() ? nullptr : &known->second;
}

Name* Scope::look_up(std::string_view name, const SourceLocation& where) {
    if (Name* known = find(name)) {
        known->used = true;
        if (known->kind == Name::Kind::marker) notes.mentions.emplace(name);
        return known;
    }
    if (const auto later = later_names.find(name); later != later_names.end()) {
        fail(where, in_quotes(name) + " is used before the step that makes it",
             "steps run in order; that one is at " + line_of(later->second));
        return nullptr;
    }
    std::vector<std::string_view> choices = names_of(names);
    for (const Function& function : functions()) {
        if (function.is_plain_name()) choices.push_back(function.name());
    }
    fail(where, "unknown name " + in_quotes(name), suggest(name, choices));
    return nullptr;
}

rules::Tag Scope::scratch_tag() {
    layout.tag_names.emplace_back();
    return {static_cast<std::uint32_t>(layout.tag_names.size() - 1)};
}

rules::Field Scope::scratch_field() {
    layout.field_names.emplace_back();
    return {static_cast<std::uint32_t>(layout.field_names.size() - 1)};
}

rules::Labels Scope::scratch_labels() {
    layout.labels_names.emplace_back();
    return {static_cast<std::uint32_t>(layout.labels_names.size() - 1)};
}

void Scope::fail(const SourceLocation& where, std::string cause, std::string remedy) {
    record(findings, {where, std::move(cause), std::move(remedy)});
}

void Scope::fail(const SourceLocation& where, Error error) {
    if (error.where.line != 0) {
        error.details.push_back("the recipe refers to it at " + line_of(where));
    } else {
        if (!error.where.file.empty())
            error.message = in_quotes(error.where.file) + ": " + error.message;
        error.where = where;
    }
    record(findings, error);
}

void Scope::warn(const SourceLocation& where, std::string cause, std::string remedy) {
    record(findings, {where, std::move(cause), std::move(remedy), {}, Severity::warning});
}

bool Scope::failed() const {
    return std::ranges::find(findings, Severity::error, &Diagnostic::severity) != findings.end();
}

}  // namespace tileloom::recipe
