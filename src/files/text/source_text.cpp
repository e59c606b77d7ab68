#include <tileloom/files/text/source_text.hpp>

#include <algorithm>

namespace tileloom::formats {
namespace {

constexpr std::size_t milestone_step = 1024;

}  // namespace

SourceText::SourceText(std::string file, std::string text) : file_(std::move(file)) {
    if (text.capacity() >= text.size() + padding) {
        text_ = std::move(text);
    } else {
        // Growing `text` itself would double its room.
        text_.reserve(text.size() + padding);
        text_ += text;
    }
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

bool opens_with(const SourceText& source, char letter) {
    const std::size_t first = source.text().find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && source.text()[first] == letter;
}

}  // namespace tileloom::formats
