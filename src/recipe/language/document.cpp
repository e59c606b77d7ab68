#include <tileloom/recipe/document.hpp>

#include <algorithm>

#include <utf8.h>

namespace tileloom {

SourceLocation DocumentNode::where(std::size_t offset) const {
    SourceLocation place{file ? *file : std::string()};
    if (anchors.empty()) return place;
    const auto after = std::ranges::upper_bound(anchors, offset, {}, &Anchor::offset);
    const Anchor& anchor = after == anchors.begin() ? *after : *std::prev(after);
    place.line = anchor.line;
    place.column = anchor.column;
    if (offset > anchor.offset) {
        const std::string passed = utf8::replace_invalid(
            std::string_view(text).substr(anchor.offset, offset - anchor.offset));
        place.column += static_cast<std::uint32_t>(utf8::distance(passed.begin(), passed.end()));
    }
    return place;
}

const DocumentNode* DocumentNode::find(std::string_view key) const {
    const auto found = std::ranges::find(keys, key, &DocumentNode::text);
    return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

}  // namespace tileloom
