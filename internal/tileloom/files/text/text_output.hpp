#pragma once

#include <charconv>
#include <span>
#include <string>
#include <utility>

#include <fmt/core.h>

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {

/// Buffers text for a sink. After a failure it drops everything, and `finish` reports it.
class TextOutput {
public:
    explicit TextOutput(const ByteSink& sink) : sink_(sink) {}

    bool ok() const { return status_.has_value(); }

    template <typename... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        buffer_ += fmt::format(format, std::forward<Values>(values)...);
        flush_if_full();
    }

    void write(std::string_view text) {
        buffer_ += text;
        flush_if_full();
    }

    /// Writes 32-bit integers with commas between them.
    template <typename Integer>
    void numbers(std::span<const Integer> values) {
        constexpr std::size_t longest = 12;
        if (values.empty()) return;
        const std::size_t before = buffer_.size();
        buffer_.resize(before + longest * values.size());
        char* end = &buffer_[before];
        for (const Integer value : values) {
            end = std::to_chars(end, end + longest, value).ptr;
            *end++ = ',';
        }
        buffer_.resize(end - 1 - buffer_.data());
        flush_if_full();
    }

    Status finish() {
        flush();
        return status_;
    }

private:
    void flush_if_full() {
        if (buffer_.size() >= 1 << 16) flush();
    }

    void flush() {
        if (ok()) status_ = sink_(buffer_);
        buffer_.clear();
    }

    const ByteSink& sink_;
    std::string buffer_;
    Status status_;
};

/// Gives "" the first time and the separator from then on.
class Separator {
public:
    explicit Separator(std::string_view text) : text_(text) {}
    std::string_view operator()() { return std::exchange(first_, false) ? "" : text_; }

private:
    std::string_view text_;
    bool first_ = true;
};

}  // namespace tileloom::formats
