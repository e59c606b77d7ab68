#include "json/bulk.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace tileloom::formats::json {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_white_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

const char* past_white_space(const char* at, const char* end) {
    while (at != end && is_white_space(*at)) ++at;
    return at;
}

/// The opening bracket, if a colon and an array come next.
std::size_t array_after_key(std::string_view text, std::size_t at) {
    const char* end = text.data() + text.size();
    const char* next = past_white_space(text.data() + at, end);
    if (next == end || *next != ':') return nowhere;
    next = past_white_space(next + 1, end);
    return next != end && *next == '[' ? next - text.data() : nowhere;
}

/// Moves `at` from the first item to the closing bracket, if there are only 32-bit whole numbers.
std::optional<Numbers> read_whole_numbers(std::string_view text, std::size_t& at) {
    const char* const text_end = text.data() + text.size();
    const char* end = text.data() + at;
    std::size_t commas = 0;
    for (; end != text_end && (*end == ',' || (*end >= '0' && *end <= '9') || is_white_space(*end));
         ++end)
        commas += *end == ',' ? 1 : 0;
    if (end == text_end || *end != ']') return {};

    const char* next = past_white_space(text.data() + at, end);
    Numbers numbers(next == end ? 0 : commas + 1);
    for (std::uint32_t& number : numbers) {
        const auto [past, error] = std::from_chars(past_white_space(next, end), end, number);
        next = past_white_space(past, end);
        if (error != std::errc{} || (next != end && *next != ',')) return {};
        ++next;
    }
    at = end - text.data();
    return numbers;
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t quote) {
    const char* const bytes = text.data();
    for (std::size_t at = quote + 1, size = text.size(); at < size; ++at) {
        if (bytes[at] == '"') return at;
        if (static_cast<unsigned char>(bytes[at]) < ' ') break;
        if (bytes[at] == '\\') ++at;
    }
    return nowhere;
}

ItemRun pass_items(std::string_view text, std::size_t start, std::size_t enough) {
    ItemRun run{start};
    std::string closers;
    const char* const bytes = text.data();
    for (std::size_t at = start, size = text.size(); at < size; ++at) {
        switch (const char byte = bytes[at]) {
            case '"':
                at = end_of_string(text, at);
                if (at == nowhere) return run;
                break;
            case '[':
            case '{': closers += byte == '[' ? ']' : '}'; break;
            case ']':
            case '}':
                if (closers.empty()) return byte == ']' ? ItemRun{at, run.commas, true} : run;
                if (closers.back() != byte) return run;
                closers.pop_back();
                break;
            case ',':
                if (!closers.empty()) break;
                run = {at + 1, run.commas + 1};
                if (at - start >= enough) return run;
                break;
            default: break;
        }
    }
    return run;
}

Abridged abridge(std::string_view text, std::span<const std::string_view> skipped_keys) {
    Abridged abridged;
    std::size_t copied = 0;
    const auto cut = [&](std::size_t bracket, std::size_t end, Value value) {
        abridged.text += text.substr(copied, bracket + 1 - copied);
        copied = end;
        abridged.cuts.push_back(
            {abridged.text.size() - 1, end - abridged.text.size(), std::move(value)});
    };
    for (std::size_t at = text.find('"'); at != nowhere; at = text.find('"', at + 1)) {
        const std::size_t name = at + 1;
        at = end_of_string(text, at);
        if (at == nowhere) break;
        const std::size_t bracket = array_after_key(text, at + 1);
        if (bracket == nowhere) continue;
        const std::string_view key = text.substr(name, at - name);
        if (std::ranges::find(skipped_keys, key) != skipped_keys.end()) {
            const ItemRun run = pass_items(text, bracket + 1);
            // The broken item stays, for the parser to say what is wrong with it.
            cut(bracket, run.end, run.is_last ? Value(run.end + 1 - bracket) : Value());
            if (!run.is_last) break;
            at = run.end;
        } else if (key == "data") {
            std::size_t end = bracket + 1;
            if (auto numbers = read_whole_numbers(text, end))
                cut(bracket, end, *std::move(numbers));
            at = end - 1;
        }
    }
    if (!abridged.cuts.empty()) abridged.text += text.substr(copied);
    return abridged;
}

}  // namespace tileloom::formats::json
