#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>

namespace tileloom::formats {

/// A text file as UTF-8, which can say where an offset lies.
class SourceText {
public:
    /// Bytes past the end of the text that a parser may read.
    static constexpr std::size_t padding = 64;

    /// `text` is UTF-8 already. A file's bytes go through `decode_text`.
    SourceText(std::string file, std::string text);

    const std::string& file() const { return file_; }
    std::string_view text() const { return text_; }

    SourceLocation locate(std::size_t offset) const;
    Error error(std::size_t offset, std::string cause, std::string remedy = {}) const;
    Diagnostic warning(std::size_t offset, std::string cause, std::string remedy = {}) const;

private:
    struct Position {
        std::uint32_t line = 1;
        std::uint32_t column = 1;
    };

    Position advance(Position position, std::size_t from, std::size_t to) const;

    std::string file_;
    std::string text_;
    /// At even steps, so that many messages about one long line stay cheap.
    std::vector<Position> milestones_{Position{}};
};

/// Whether `letter` is the first character that is not white space.
bool opens_with(const SourceText& source, char letter);

inline bool is_xml(const SourceText& source) {
    return opens_with(source, '<');
}

}  // namespace tileloom::formats
