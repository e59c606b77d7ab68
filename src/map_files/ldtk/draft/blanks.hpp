#pragma once

#include <string_view>

#include <tileloom/files/json/value.hpp>

namespace tileloom::formats::ldtk {

/// The members of each kind of object in LDtk 1.5.3, with the values that a new one gets.
class Blanks {
public:
    static constexpr std::string_view version = "1.5.3";

    Blanks();

    /// A new object of that kind, with `members` in place of the usual ones.
    json::Object make(std::string_view kind, json::Object members = {}) const;
    /// Adds the members that `object` lacks, and keeps the order of the others.
    void complete(std::string_view kind, json::Object& object) const;
    /// Removes the members that this version does not have.
    void prune(std::string_view kind, json::Object& object) const;

private:
    const json::Object& blank(std::string_view kind) const;

    json::Value kinds_;
};

}  // namespace tileloom::formats::ldtk
