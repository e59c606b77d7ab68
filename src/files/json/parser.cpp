#include <tileloom/files/json/parser.hpp>

#include <algorithm>
#include <cmath>

#include <simdjson.h>

#include <tileloom/core/numbers.hpp>

#include "json/bulk.hpp"

namespace tileloom::formats::json {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

static_assert(SourceText::padding >= simdjson::SIMDJSON_PADDING);

/// Few enough that their tree stays in the processor's cache.
constexpr std::size_t bytes_in_a_batch = 1 << 14;

/// simdjson refuses a broken string before it knows any position, so look for it again.
std::size_t find_broken_string(std::string_view text) {
    for (std::size_t open = text.find('"'); open < text.size();) {
        const std::size_t close = end_of_string(text, open);
        if (close == std::string_view::npos) return open;
        open = text.find('"', close + 1);
    }
    return text.size();
}

class Parser {
public:
    explicit Parser(const SourceText& source) : source_(source) {}

    /// `part` lies in the source's text.
    Result<Value> parse_part(std::string_view part,
                             std::span<const std::string_view> skipped_keys) {
        Abridged abridged = abridge(part, skipped_keys);
        cuts_ = std::move(abridged.cuts);
        abridged.text.reserve(abridged.text.size() + SourceText::padding);
        return run(cuts_.empty() ? part : abridged.text, part.data() - source_.text().data());
    }

    /// An array of the items that lie between those offsets.
    Result<Value> parse_items(std::size_t start, std::size_t end) {
        batch_.reserve(end - start + 2 + SourceText::padding);
        batch_.assign(1, '[').append(source_.text().substr(start, end - start)).push_back(']');
        return run(batch_, start - 1);
    }

private:
    /// `text` stands for the source's text from `start` on.
    Result<Value> run(std::string_view text, std::size_t start) {
        text_ = text;
        start_ = start;
        ondemand::document document;
        error_code error =
            parser_.iterate(text.data(), text.size(), text.size() + SourceText::padding)
                .get(document);
        if (error == simdjson::UNCLOSED_STRING || error == simdjson::UNESCAPED_CHARS) {
            return source_.error(find_broken_string(source_.text()),
                                 "this text has no closing quote");
        }
        if (error == simdjson::MEMALLOC) return source_.error(0, "out of memory");
        if (error != simdjson::SUCCESS) return source_.error(0, "the file holds no JSON");

        ondemand::value root;
        Value value;
        error = document.get_value().get(root);
        if (error == simdjson::SUCCESS) error = read(root, value, 0);
        const char* rest = nullptr;
        const bool ended = document.current_location().get(rest) != simdjson::SUCCESS;
        if (error == simdjson::SUCCESS && ended) return value;
        if (error == simdjson::DEPTH_ERROR)
            return source_.error(last_, "nested over " + std::to_string(max_depth) + " deep");
        if (ended || error == simdjson::INCOMPLETE_ARRAY_OR_OBJECT) {
            return source_.error(source_.text().size(),
                                 "the JSON does not end here with its last bracket",
                                 "was the file cut short?");
        }
        return source_.error(error == simdjson::NUMBER_ERROR ? last_ : offset_of(rest),
                             "this is not valid JSON");
    }

    std::vector<Cut>::iterator first_cut_from(const char* place) {
        return std::ranges::lower_bound(cuts_, static_cast<std::size_t>(place - text_.data()), {},
                                        &Cut::bracket);
    }

    /// In the source.
    std::size_t offset_of(const char* place) {
        const std::size_t offset = start_ + (place - text_.data());
        if (cuts_.empty()) return offset;
        const auto next = first_cut_from(place);
        return next == cuts_.begin() ? offset : offset + std::prev(next)->removed;
    }

    error_code read(ondemand::value in, Value& out, std::size_t depth) {
        const std::string_view token = in.raw_json_token();
        const char* const place = token.data();
        last_ = out.offset = offset_of(place);
        if (depth > max_depth) return simdjson::DEPTH_ERROR;
        if (token.starts_with('{')) return read_object(in, out.data.emplace<Object>(), depth);
        if (token.starts_with('[')) {
            const auto cut = first_cut_from(place);
            if (cut == cuts_.end() || text_.data() + cut->bracket != place || cut->value.is_null())
                return read_array(in, out.data.emplace<Array>(), depth);
            out.data = std::move(cut->value.data);
            return simdjson::SUCCESS;
        }
        if (token.starts_with('"')) {
            std::string_view text;
            const error_code error = in.get_string().get(text);
            out.data = std::string(text);
            return error;
        }
        // From the token, since simdjson refuses whole numbers past 64 bits.
        std::string_view word = token;
        while (!word.empty() && static_cast<unsigned char>(word.back()) <= ' ')
            word.remove_suffix(1);
        if (const auto whole = parse_number<std::int64_t>(word)) {
            out.data = *whole;
        } else if (word == "true" || word == "false") {
            out.data = word == "true";
        } else if (word != "null") {
            const auto real = parse_number<double>(word);
            if (!real || !std::isfinite(*real)) return simdjson::NUMBER_ERROR;
            out.data = *real;
        }
        return simdjson::SUCCESS;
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
            error = read(value, out.back().value, depth + 1);
            if (error != simdjson::SUCCESS) return error;
        }
        return error;
    }

    error_code read_array(ondemand::value in, Array& out, std::size_t depth) {
        ondemand::array array;
        error_code error = in.get_array().get(array);
        if (error != simdjson::SUCCESS) return error;
        for (auto entry : array) {
            ondemand::value value;
            error = entry.get(value);
            if (error == simdjson::SUCCESS) error = read(value, out.emplace_back(), depth + 1);
            if (error != simdjson::SUCCESS) return error;
        }
        return error;
    }

    const SourceText& source_;
    ondemand::parser parser_;
    std::string batch_;
    std::vector<Cut> cuts_;
    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t last_ = 0;
};

bool closes_next(std::string_view text, std::size_t at) {
    return text[text.find_first_not_of(" \t\r\n", at)] == ']';
}

}  // namespace

Result<Value> parse(const SourceText& source, std::span<const std::string_view> skipped_keys) {
    return Parser(source).parse_part(source.text(), skipped_keys);
}

/// A mark is the array's length in bytes, at the offset of its bracket.
bool is_skipped(const SourceText& source, const Value& value) {
    return value.as<std::int64_t>() != nullptr && value.offset < source.text().size() &&
           source.text()[value.offset] == '[';
}

Result<Value> parse_skipped(const SourceText& source, const Value& mark,
                            std::span<const std::string_view> skipped_keys) {
    if (!is_skipped(source, mark)) return mark;
    return Parser(source).parse_part(source.text().substr(mark.offset, *mark.as<std::int64_t>()),
                                     skipped_keys);
}

Status visit_skipped(const SourceText& source, const Value& mark,
                     const std::function<bool(const Value&)>& visit) {
    Parser parser(source);
    for (ItemRun run{mark.offset + 1}; !run.is_last;) {
        const std::size_t start = run.end;
        run = pass_items(source.text(), start, bytes_in_a_batch);
        // A comma before the closing bracket stays in, to be refused.
        const bool keeps_end = run.is_last || closes_next(source.text(), run.end);
        const Result<Value> batch = parser.parse_items(start, keeps_end ? run.end : run.end - 1);
        if (!batch) return batch.error();
        if (!std::ranges::all_of(*batch->as<Array>(), std::cref(visit))) break;
    }
    return {};
}

std::size_t count_skipped(const SourceText& source, const Value& mark) {
    if (closes_next(source.text(), mark.offset + 1)) return 0;
    return pass_items(source.text(), mark.offset + 1).commas + 1;
}

}  // namespace tileloom::formats::json
