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

    /// Takes UTF-8 or UTF-16, with or without a byte order mark. A stray byte is read as
    /// Windows-1252, which is what old editors save.
    SourceText(std::string file, std::string_view bytes);
    /// The same, without a second copy of a large file that is UTF-8 already.
    static SourceText taking(std::string file, std::string bytes);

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

    void hold(std::string text);
    Position advance(Position position, std::size_t from, std::size_t to) const;

    std::string file_;
    std::string text_;
    /// At even steps, so that many messages about one long line stay cheap.
    std::vector<Position> milestones_;
};

}  // namespace tileloom::formats
