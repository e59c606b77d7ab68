#include <tileloom/files/text/regex.hpp>

#include <array>
#include <cstdint>

#include <fmt/core.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace tileloom::formats {
namespace {

constexpr std::uint32_t most_match_steps = 100'000;
constexpr std::uint32_t most_match_kibibytes = 16 << 10;

PCRE2_SPTR code_units_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string describe_pcre_error(int code) {
    std::array<PCRE2_UCHAR, 256> text{};
    pcre2_get_error_message(code, text.data(), text.size());
    return reinterpret_cast<const char*>(text.data());
}

}  // namespace

Result<Regex> Regex::compile(std::string_view pattern, std::uint32_t options) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code* code =
        pcre2_compile(code_units_of(pattern), pattern.size(),
                      options | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &offset, nullptr);
    if (code) return Regex({code, pcre2_code_free});
    return Error(ErrorCode::invalid_input,
                 fmt::format("{}, after byte {}", describe_pcre_error(error), offset));
}

Result<std::optional<Regex::Captures>> Regex::search(std::string_view text) const {
    const pcre2_code* code = code_.get();
    const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> limits(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
        pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
    if (!limits || !match)
        return Error(ErrorCode::invalid_input, describe_pcre_error(PCRE2_ERROR_NOMEMORY));
    pcre2_set_match_limit(limits.get(), most_match_steps);
    pcre2_set_heap_limit(limits.get(), most_match_kibibytes);

    const int outcome =
        pcre2_match(code, code_units_of(text), text.size(), 0, 0, match.get(), limits.get());
    if (outcome == PCRE2_ERROR_NOMATCH) return std::optional<Regex::Captures>();
    if (outcome < 0) return Error(ErrorCode::invalid_input, describe_pcre_error(outcome));

    const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
    Regex::Captures captures(pcre2_get_ovector_count(match.get()) - 1);
    for (std::size_t group = 1; group <= captures.size(); ++group) {
        const PCRE2_SIZE start = bounds[2 * group];
        if (start != PCRE2_UNSET)
            captures[group - 1] = text.substr(start, bounds[2 * group + 1] - start);
    }
    return std::optional(std::move(captures));
}

std::size_t Regex::capture_count() const {
    std::uint32_t count = 0;
    pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    if (a == b) return true;
    const auto regex =
        Regex::compile(a, PCRE2_LITERAL | PCRE2_CASELESS | PCRE2_ANCHORED | PCRE2_ENDANCHORED);
    const auto match = regex ? regex->search(b) : regex.error();
    return match && match->has_value();
}

}  // namespace tileloom::formats
