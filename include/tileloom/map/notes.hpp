#pragma once

#include <memory>
#include <string>
#include <vector>

namespace tileloom {

/// What a file said that a map has no field for. A reader attaches it, and the writer of the same
/// format puts it back. Games can ignore it.
struct FormatNotes {
    virtual ~FormatNotes() = default;

    /// In words, what a writer of another format would lose, such as `the attribute "foo"`.
    std::vector<std::string> contents;
};

using Notes = std::shared_ptr<const FormatNotes>;

}  // namespace tileloom
