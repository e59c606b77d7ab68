#include <tileloom/files/text/source_text.hpp>

#include <algorithm>

#include <tileloom/files/text/utf8.hpp>

namespace tileloom::formats {
namespace {

constexpr std::size_t milestone_step = 1024;

std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
        const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
        units += static_cast<char16_t>(high << 8 | low);
    }
    std::string text;
    append_utf16(text, units);
    return text;
}

char32_t from_windows_1252(unsigned char byte) {
    constexpr std::u16string_view from_0x80 =
        u"\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d"
        u"\x8f"
        u"\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e"
        u"\u0178";
    return byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

bool is_ascii(std::string_view bytes) {
    unsigned char all = 0;
    for (const char byte : bytes) all |= static_cast<unsigned char>(byte);
    return all < 0x80;
}

/// How many bytes at the start are valid UTF-8.
std::size_t valid_length(std::string_view bytes) {
    constexpr std::size_t run = 64;
    std::string_view rest = bytes;
    while (!rest.empty()) {
        if (rest.size() >= run && is_ascii(rest.substr(0, run))) {
            rest.remove_prefix(run);
            continue;
        }
        const CodePoint next = decode_utf8(rest);
        if (!next.valid) break;
        rest.remove_prefix(next.bytes);
    }
    return bytes.size() - rest.size();
}

std::string from_utf8(std::string bytes) {
    std::string_view rest = bytes;
    if (valid_length(rest) == rest.size()) return bytes;
    std::string text;
    text.reserve(bytes.size() + SourceText::padding);
    while (!rest.empty()) {
        const std::size_t valid = valid_length(rest);
        text += rest.substr(0, valid);
        if (valid == rest.size()) break;
        append_utf8(text, from_windows_1252(static_cast<unsigned char>(rest[valid])));
        rest.remove_prefix(valid + 1);
    }
    return text;
}

std::string with_padding(std::string_view text) {
    std::string copy;
    copy.reserve(text.size() + SourceText::padding);
    copy = text;
    return copy;
}

std::string decode(std::string bytes) {
    // Without a mark, UTF-16 shows in the zero byte beside the first ASCII character.
    const bool little = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == '\0');
    const bool big = bytes.starts_with("\xfe\xff") || bytes.starts_with('\0');
    std::string text = little || big ? from_utf16(bytes, big) : from_utf8(std::move(bytes));
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

}  // namespace

SourceText::SourceText(std::string file, std::string_view bytes) : file_(std::move(file)) {
    hold(decode(with_padding(bytes)));
}

SourceText SourceText::taking(std::string file, std::string bytes) {
    SourceText source(std::move(file), {});
    source.hold(decode(std::move(bytes)));
    return source;
}

void SourceText::hold(std::string text) {
    // A string that grows takes twice the room.
    text_ = text.capacity() < text.size() + padding ? with_padding(text) : std::move(text);
    milestones_.assign(1, {});
    for (std::size_t end = milestone_step; end <= text_.size(); end += milestone_step) {
        milestones_.push_back(advance(milestones_.back(), end - milestone_step, end));
    }
}

SourceText::Position SourceText::advance(Position position, std::size_t from,
                                         std::size_t to) const {
    // Counts, which the compiler vectorises: a large map passes through here whole.
    const char* text = text_.c_str();
    const auto ends_line = [&](std::size_t i) {
        const char next = text[i + 1];
        return (text[i] == '\n' ? 1U : 0U) + (text[i] == '\r' && next != '\n' ? 1U : 0U);
    };
    std::uint32_t breaks = 0;
    for (std::size_t i = from; i < to; ++i) breaks += ends_line(i);
    if (breaks > 0) {
        position = {position.line + breaks, 1};
        from = to;
        while (ends_line(from - 1) == 0) --from;
    }
    for (std::size_t i = from; i < to; ++i) position.column += (text[i] & 0xc0) != 0x80 ? 1 : 0;
    return position;
}

SourceLocation SourceText::locate(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const std::size_t milestone = offset / milestone_step;

    const Position position = advance(milestones_[milestone], milestone * milestone_step, offset);
    return {file_, position.line, position.column};
}

Error SourceText::error(std::size_t offset, std::string cause, std::string remedy) const {
    return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), locate(offset)};
}

Diagnostic SourceText::warning(std::size_t offset, std::string cause, std::string remedy) const {
    return {locate(offset), std::move(cause), std::move(remedy), {}, Severity::warning};
}

}  // namespace tileloom::formats
