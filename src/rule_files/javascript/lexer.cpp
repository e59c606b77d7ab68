#include "javascript/lexer.hpp"

#include <algorithm>
#include <array>

#include <utf8.h>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::formats::js {
namespace {

constexpr char32_t high_surrogate = 0xd800;
constexpr char32_t low_surrogate = 0xdc00;
constexpr char32_t replacement_character = 0xfffd;

bool is_surrogate(char32_t c, char32_t kind) {
    return (c & ~0x3ffU) == kind;
}

bool is_digit(char32_t c) {
    return c >= '0' && c <= '9';
}

bool is_blank(char32_t c) {
    constexpr std::u32string_view blanks =
        U" \t\n\v\f\r\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff";
    return blanks.find(c) != std::u32string_view::npos || (c >= 0x2000 && c <= 0x200a);
}

bool is_curly_quote(char32_t c) {
    return c >= 0x2018 && c <= 0x201f;
}

bool is_in_name(char32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '$' || (c >= 0x80 && !is_blank(c) && !is_curly_quote(c));
}

/// The character that `text` starts with, and its length in bytes.
std::pair<char32_t, std::size_t> first_of(std::string_view text) {
    auto end = text.begin();
    const char32_t first = utf8::unchecked::next(end);
    return {first, end - text.begin()};
}

int base_of(std::string_view number) {
    if (number.size() < 2 || number[0] != '0') return 10;
    switch (number[1] | 0x20) {
        case 'x': return 16;
        case 'o': return 8;
        case 'b': return 2;
        default: return 10;
    }
}

}  // namespace

Result<Token> Lexer::next() {
    if (const Status skipped = skip_blanks(); !skipped) return skipped.error();
    const std::size_t start = at_;
    if (start == text_.size()) return Token{Token::Kind::end, start};
    if (peek() == '"' || peek() == '\'' || peek() == '`') return read_string();
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number();

    const auto [first, length] = first_of(rest());
    if (is_curly_quote(first)) {
        return source_.error(start, "a curly quote cannot start a string",
                             "type straight quotes, ' or \"");
    }
    at_ += length;
    const bool is_name = is_in_name(first);
    while (is_name && at_ < text_.size()) {
        const auto [next, bytes] = first_of(rest());
        if (!is_in_name(next)) break;
        at_ += bytes;
    }
    return Token{is_name ? Token::Kind::name : Token::Kind::symbol, start,
                 std::string(text_.substr(start, at_ - start))};
}

Status Lexer::skip_blanks() {
    while (at_ < text_.size()) {
        if (rest().starts_with("//") || (at_ == 0 && rest().starts_with("#!"))) {
            at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        } else if (rest().starts_with("/*")) {
            const std::size_t end = text_.find("*/", at_ + 2);
            if (end == std::string_view::npos) {
                return source_.error(at_, "this comment never ends", "close it with */");
            }
            at_ = end + 2;
        } else if (const auto [next, bytes] = first_of(rest()); is_blank(next)) {
            at_ += bytes;
        } else {
            break;
        }
    }
    return {};
}

Result<Token> Lexer::read_string() {
    Token token{Token::Kind::string, at_};
    const char quote = text_[at_++];
    while (peek() != quote) {
        const bool line_ends = peek() == '\n' || peek() == '\r';
        if (at_ >= text_.size() || (line_ends && quote != '`')) {
            return source_.error(token.offset, "this string never ends",
                                 std::string("close it with ") + quote + " on the same line");
        }
        if (quote == '`' && rest().starts_with("${")) {
            return source_.error(at_, "a string cannot hold code, because the file is never run",
                                 "write the text out");
        }
        if (peek() != '\\') {
            token.text += text_[at_++];
        } else if (const Status escaped = read_escape(token.text); !escaped) {
            return escaped.error();
        }
    }
    ++at_;
    return token;
}

Status Lexer::read_escape(std::string& value) {
    if (++at_ == text_.size()) return {};
    const char kind = text_[at_++];
    constexpr std::string_view letters = "bfnrtv0";
    constexpr std::string_view meanings("\b\f\n\r\t\v\0", letters.size());
    if (const std::size_t known = letters.find(kind); known != std::string_view::npos) {
        value += meanings[known];
    } else if (kind == '\r' || kind == '\n') {
        if (kind == '\r' && peek() == '\n') ++at_;
    } else if (kind != 'x' && kind != 'u') {
        value += kind;
    } else {
        const auto code = read_code(kind == 'x' ? 2 : 4);
        if (!code) return code.error();
        char32_t character = *code;
        if (is_surrogate(character, high_surrogate) && rest().starts_with("\\u")) {
            const std::size_t second = at_;
            at_ += 2;
            const auto low = read_code(4);
            if (low && is_surrogate(*low, low_surrogate)) {
                const std::array<char32_t, 2> pair{character, *low};
                utf8::unchecked::utf16to8(pair.begin(), pair.end(), std::back_inserter(value));
                return {};
            }
            at_ = second;
        }
        if (is_surrogate(character, high_surrogate) || is_surrogate(character, low_surrogate))
            character = replacement_character;
        utf8::unchecked::append(character, std::back_inserter(value));
    }
    return {};
}

/// That many hexadecimal digits, or any number of them in braces.
Result<char32_t> Lexer::read_code(std::size_t digits) {
    const std::size_t escape = at_ - 2;
    const bool braced = peek() == '{';
    if (braced) digits = text_.substr(++at_, 16).find('}');
    const std::string_view spelled = text_.substr(at_, digits);
    const auto code = parse_number<std::uint32_t>(spelled, 16);
    if (spelled.size() != digits || !code || *code > 0x10ffff) {
        return source_.error(escape, "this escape does not name a character",
                             R"(write \u and four hexadecimal digits, or \\ for a backslash)");
    }
    at_ += digits + (braced ? 1 : 0);
    return static_cast<char32_t>(*code);
}

Result<Token> Lexer::read_number() {
    Token token{Token::Kind::number, at_};
    const int base = base_of(rest());
    const auto continues = [&] {
        const bool sign = (peek() == '+' || peek() == '-') && (text_[at_ - 1] | 0x20) == 'e';
        return (peek() > 0 && is_in_name(peek())) || peek() == '.' || (sign && base == 10);
    };
    while (continues()) token.text += text_[at_++];

    std::string digits = token.text;
    std::erase(digits, '_');
    const auto number =
        base == 10 ? parse_number<double>(digits)
                   : std::optional<double>(parse_number<std::uint64_t>(digits.substr(2), base));
    if (!number) {
        return source_.error(token.offset,
                             in_quotes(token.text) + " is not a number that can be used",
                             "write it like 5, 0.25 or 1e-3, or put text in quotes");
    }
    token.number = *number;
    return token;
}

}  // namespace tileloom::formats::js
