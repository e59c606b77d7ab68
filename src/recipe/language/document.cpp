#include <tileloom/recipe/document.hpp>

#include <algorithm>

namespace tileloom {

SourceLocation DocumentNode::where(std::size_t offset) const {
    SourceLocation place{file ? *file : std::string()};
    if (anchors.empty()) return place;
    const auto after = std::ranges::upper_bound(anchors, offset, {}, &Anchor::offset);
    const Anchor& anchor = after == anchors.begin() ? *after : *std::prev(after);
    place.line = anchor.line;
    place.column = anchor.column;
    for (std::size_t at = anchor.offset; at < std::min(offset, text.size()); ++at) {
        const bool continues_character = (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80;
        if (!continues_character) ++place.column;
    }
    return place;
}

const DocumentNode* DocumentNode::find(std::string_view key) const {
    const auto found = std::ranges::find(keys, key, &DocumentNode::text);
    return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

}  // namespace tileloom
