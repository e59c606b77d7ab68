#include "json/parser.hpp"

#include <algorithm>
#include <charconv>

#include <simdjson.h>

#include "platform/from_chars.hpp"

namespace tileloom::formats::json {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

static_assert(SourceText::padding >= simdjson::SIMDJSON_PADDING);

template <typename Number>
bool read_whole_token(std::string_view token, Number& number) {
    token = token.substr(0, token.find_first_of(" \t\r\n"));
    const auto [end, error] =
        platform::from_chars(token.data(), token.data() + token.size(), number);
    return error == std::errc{} && end == token.data() + token.size();
}

/// simdjson refuses a broken string before it knows any position, so look for it again.
std::size_t find_broken_string(std::string_view text) {
    for (std::size_t open = text.find('"'); open < text.size();) {
        std::size_t at = open + 1;
        while (at < text.size() && text[at] != '"' && static_cast<unsigned char>(text[at]) >= ' ')
            at += text[at] == '\\' ? 2 : 1;
        if (at >= text.size() || text[at] != '"') return open;
        open = text.find('"', at + 1);
    }
    return text.size();
}

class Parser {
public:
    explicit Parser(const SourceText& source, std::span<const std::string_view> skipped_keys = {})
        : source_(source), text_(source.text()), skipped_keys_(skipped_keys) {}

    /// `part` lies in the source's text.
    Result<Value> run(std::string_view part) {
        ondemand::parser parser;
        ondemand::document document;
        error_code error =
            parser.iterate(part.data(), part.size(), part.size() + SourceText::padding)
                .get(document);
        if (error == simdjson::UNCLOSED_STRING || error == simdjson::UNESCAPED_CHARS)
            return source_.error(find_broken_string(text_), "this text has no closing quote");
        if (error == simdjson::MEMALLOC) return source_.error(0, "out of memory");
        if (error != simdjson::SUCCESS) return source_.error(0, "the file holds no JSON");

        ondemand::value root;
        Value value;
        error = document.get_value().get(root);
        if (error == simdjson::SUCCESS) error = read(root, value, 0, false);
        const char* rest = nullptr;
        const bool ended = document.current_location().get(rest) != simdjson::SUCCESS;
        if (error == simdjson::SUCCESS && ended) return value;
        if (error == simdjson::DEPTH_ERROR)
            return source_.error(last_, "nested over " + std::to_string(max_depth) + " deep");
        if (ended || error == simdjson::INCOMPLETE_ARRAY_OR_OBJECT) {
            return source_.error(text_.size(), "the JSON does not end here with its last bracket",
                                 "was the file cut short?");
        }
        return source_.error(error == simdjson::NUMBER_ERROR ? last_ : rest - text_.data(),
                             "this is not valid JSON");
    }

private:
    error_code read(ondemand::value in, Value& out, std::size_t depth, bool bulk) {
        const std::string_view token = in.raw_json_token();
        last_ = out.offset = token.data() - text_.data();
        if (depth > max_depth) return simdjson::DEPTH_ERROR;
        if (token.starts_with('{')) return read_object(in, out.data.emplace<Object>(), depth);
        if (token.starts_with('[')) return read_array(in, out, depth, bulk);
        if (token.starts_with('"')) {
            std::string_view text;
            const error_code error = in.get_string().get(text);
            out.data = std::string(text);
            return error;
        }
        // From the token, since simdjson refuses whole numbers past 64 bits.
        if (read_whole_token(token, out.data.emplace<std::int64_t>())) return simdjson::SUCCESS;
        const std::string_view word = token.substr(0, token.find_first_of(" \t\r\n"));
        out.data = {};
        if (word == "true" || word == "false") out.data = word == "true";
        if (word == "null" || !out.is_null()) return simdjson::SUCCESS;
        const bool is_number = word.find_first_of("iInN") == std::string_view::npos &&
                               read_whole_token(word, out.data.emplace<double>());
        return is_number ? simdjson::SUCCESS : simdjson::NUMBER_ERROR;
    }

    error_code read_object(ondemand::value in, Object& out, std::size_t depth) {
        ondemand::object object;
        error_code error = in.get_object().get(object);
        if (error != simdjson::SUCCESS) return error;
        for (auto entry : object) {
            std::string_view key;
            ondemand::value value;
            error = entry.unescaped_key().get(key);
            if (error == simdjson::SUCCESS) error = entry.value().get(value);
            if (error != simdjson::SUCCESS) return error;
            out.push_back({std::string(key)});
            const bool skips = std::ranges::count(skipped_keys_, key) > 0 &&
                               value.raw_json_token().starts_with('[');
            error = skips ? skip_array(value, out.back().value)
                          : read(value, out.back().value, depth + 1,
                                 key == "data" || key == "intGridCsv");
            if (error != simdjson::SUCCESS) return error;
        }
        return error;
    }

    /// The mark is the array's length in bytes, at the offset of its bracket.
    error_code skip_array(ondemand::value in, Value& mark) {
        last_ = mark.offset = in.raw_json_token().data() - text_.data();
        ondemand::array array;
        std::string_view text;
        error_code error = in.get_array().get(array);
        if (error == simdjson::SUCCESS) error = array.raw_json().get(text);
        mark.data = static_cast<std::int64_t>(text.size());
        return error;
    }

    error_code read_array(ondemand::value in, Value& out, std::size_t depth, bool bulk) {
        ondemand::array array;
        error_code error = in.get_array().get(array);
        if (error != simdjson::SUCCESS) return error;
        out.data = Array();
        if (bulk) out.data = Numbers();
        for (auto entry : array) {
            ondemand::value value;
            error = entry.get(value);
            if (error != simdjson::SUCCESS) return error;
            if (auto* numbers = out.as<Numbers>()) {
                std::uint64_t number = 0;
                if (value.get_uint64().get(number) == simdjson::SUCCESS && number <= UINT32_MAX) {
                    numbers->push_back(static_cast<std::uint32_t>(number));
                    continue;
                }
                out.data = items_of(out);
            }
            error = read(value, out.as<Array>()->emplace_back(), depth + 1, false);
            if (error != simdjson::SUCCESS) return error;
        }
        return error;
    }

    const SourceText& source_;
    std::string_view text_;
    std::span<const std::string_view> skipped_keys_;
    std::size_t last_ = 0;
};

}  // namespace

Result<Value> parse(const SourceText& source, std::span<const std::string_view> skipped_keys) {
    return Parser(source, skipped_keys).run(source.text());
}

Result<Value> parse_skipped(const SourceText& source, const Value& mark) {
    const std::string_view rest = source.text().substr(mark.offset);
    const auto* length = mark.as<std::int64_t>();
    if (length == nullptr || !rest.starts_with('[')) return mark;
    return Parser(source).run(rest.substr(0, *length));
}

}  // namespace tileloom::formats::json
