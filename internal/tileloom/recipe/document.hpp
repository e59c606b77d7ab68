#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>

namespace tileloom {

/// A part of a recipe as it was written. Every scalar is text; the key that holds it gives it a
/// type.
struct DocumentNode {
    enum class Kind : std::uint8_t { nothing, text, list, table };

    /// Where the text from `offset` on stands in the file.
    struct Anchor {
        std::uint32_t offset = 0;
        std::uint32_t line = 0;
        std::uint32_t column = 0;
    };

    Kind kind = Kind::nothing;
    bool quoted = false;
    std::string text;
    std::vector<DocumentNode> keys;   ///< Of a table, in the file's order.
    std::vector<DocumentNode> items;  ///< Of a list, or the values of `keys`.
    std::shared_ptr<const std::string> file;
    std::vector<Anchor> anchors;  ///< By rising offset.

    /// The place of the node, or of a byte of its text.
    SourceLocation where(std::size_t offset = 0) const;
    /// Null unless it is a table with that key.
    const DocumentNode* find(std::string_view key) const;
};

}  // namespace tileloom
