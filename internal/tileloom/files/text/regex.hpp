#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>

struct pcre2_real_code_8;

namespace tileloom::formats {

/// A Perl-compatible regular expression over UTF-8.
class Regex {
public:
    using Captures = std::vector<std::string>;

    /// `options` are PCRE2's.
    static Result<Regex> compile(std::string_view pattern, std::uint32_t options = 0);

    std::size_t capture_count() const;
    /// What the groups of the first match anywhere in `text` took, or nothing without a match.
    /// Fails if the pattern backtracks past a fixed limit.
    Result<std::optional<Captures>> search(std::string_view text) const;

private:
    explicit Regex(std::shared_ptr<pcre2_real_code_8> code) : code_(std::move(code)) {}

    std::shared_ptr<pcre2_real_code_8> code_;
};

/// By Unicode's case folding, which no locale changes.
bool equal_ignoring_case(std::string_view a, std::string_view b);

}  // namespace tileloom::formats
