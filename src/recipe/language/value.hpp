#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/core/spelling.hpp>
#include <tileloom/recipe/document.hpp>
#include <tileloom/rules/cells.hpp>

#include "language/term.hpp"
#include "language/type.hpp"

namespace tileloom::recipe {

class Scope;
struct StepNotes;

/// A node of a recipe, read as its `Type` says. Its shape and keys have been checked already.
///
/// A getter that meets a fault records it, with its place, and returns something harmless within
/// the type's limits. So a step reads straight through, and a recipe with a fault is never run.
/// Call getters in separate statements, or in a braced list: their order is that of the messages.
class Value {
public:
    /// `path` names the value's random stream. A null `node` is an absent value.
    Value(Scope& scope, const Type& type, const DocumentNode* node, std::string path);

    /// False for a key that is absent and has no fallback. Its getters give zeros, empty things
    /// and a condition that holds everywhere.
    bool present() const { return node_ != nullptr; }
    const DocumentNode& node() const { return *node_; }
    /// Of an `either`, this is the part that applies.
    const Type& type() const { return *type_; }
    StepNotes& notes() const;

    /// A record's member, or its fallback. The record's type must have that key.
    Value operator[](std::string_view key) const;
    /// Whether the recipe itself has the key.
    bool has(std::string_view key) const;
    std::vector<Value> items() const;
    /// The names and values of a table.
    std::vector<std::pair<Value, Value>> entries() const;

    double number() const;
    std::int32_t whole() const;
    bool flag() const;
    /// Of a filter or a condition, with all that is known of it.
    Term term() const;
    rules::Filter filter() const;
    rules::Matcher condition() const;
    rules::MarkerMatcher markers() const;

    rules::Tag tag() const;
    rules::Field field() const;
    std::string marker() const;
    rules::Labels layer() const;
    /// The tiles of that name, with their probabilities, which add up to 1. Never empty.
    std::vector<std::pair<std::uint16_t, double>> tile() const;

    /// Of a `tile_choice()`: each label, with its weight.
    std::vector<rules::WeightedLabel> tiles() const;

    std::string text() const;
    /// A place in the type's `choices`.
    std::size_t choice() const;
    rules::Attribute attribute() const;
    /// Of a table of them.
    rules::Attributes attributes() const;
    Size size() const;
    Point point() const;

    void fail(std::string cause, std::string remedy = {}) const;
    /// Fails at each of those keys that the record has. `why` follows the key's name.
    void refuse(Names keys, const std::string& why, const std::string& remedy = {}) const;
    void warn(std::string cause, std::string remedy = {}) const;

private:
    Scope* scope_;
    const Type* type_;
    const DocumentNode* node_;
    std::string path_;
};

}  // namespace tileloom::recipe
