#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats::js {

struct Token {
    enum class Kind : std::uint8_t { end, name, string, number, symbol };

    Kind kind = Kind::end;
    std::size_t offset = 0;
    std::string text;  ///< A string's value; for the other kinds, as written.
    double number = 0;

    /// Whether it is that name or symbol.
    bool is(std::string_view spelling) const { return kind != Kind::string && text == spelling; }
};

/// Splits JavaScript into tokens, passing over white space and comments.
class Lexer {
public:
    explicit Lexer(const SourceText& source) : source_(source), text_(source.text()) {}

    Result<Token> next();

private:
    std::string_view rest() const { return text_.substr(at_); }
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    Status skip_blanks();
    Result<Token> read_string();
    Status read_escape(std::string& value);
    Result<char32_t> read_code(std::size_t digits);
    Result<Token> read_number();

    const SourceText& source_;
    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace tileloom::formats::js
