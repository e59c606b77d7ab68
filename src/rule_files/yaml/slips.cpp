#include "yaml/slips.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include <tileloom/recipe/invisible.hpp>

namespace tileloom::formats {
namespace {

constexpr std::size_t absent = std::string_view::npos;

/// The end of the text counts as a line break.
bool has_at(std::string_view text, std::size_t at, std::string_view any_of) {
    return any_of.find(at < text.size() ? text[at] : '\n') != absent;
}

/// Passes over the tokens of a file, knowing just enough YAML to tell text from syntax.
class SlipFinder {
public:
    SlipFinder(const SourceText& source, std::size_t fault)
        : source_(source), text_(source.text()), last_suspect_(line_end(fault)) {}

    std::optional<Error> find() {
        while (at_ < text_.size() && (at_ <= last_suspect_ || !open_.empty())) {
            if (at_ == 0 || has_at(text_, at_ - 1, "\r\n")) start_line();
            if (auto slip = pass_token()) return slip;
        }
        return open_.empty() ? std::nullopt : std::optional(unclosed_bracket());
    }

private:
    struct Bracket {
        std::size_t offset = 0;
        char closer = 0;
        std::size_t indent = 0;  ///< Of its line.
        std::size_t depth = 0;
    };

    std::size_t line_end(std::size_t at) const {
        return std::min(text_.find_first_of("\r\n", at), text_.size());
    }

    /// A bracket takes the next closer of its kind, so the indents must tell which one lacks its
    /// own.
    void start_line() {
        const std::size_t first = std::min(text_.find_first_not_of(' ', at_), text_.size());
        const std::size_t indent = first - at_;
        at_ = first;
        follows_key_ = false;
        if (has_at(text_, at_, "\r\n")) return;
        if (block_indent_ == absent) block_indent_ = indent > indent_ ? indent : 0;
        if (indent < block_indent_) block_indent_ = 0;
        if (block_indent_ > 0) at_ = line_end(at_);
        indent_ = indent;
        if (open_.size() > outdented_.depth && !has_at(text_, at_, "#") &&
            indent + (has_at(text_, at_, "]}") ? 1 : 0) <= open_.back().indent)
            outdented_ = open_.back();
    }

    std::optional<Error> pass_token() {
        const std::size_t start = at_++;
        if (has_at(text_, start, " \t\r\n")) return {};
        const char first = text_[start];
        if (first == '#') {
            at_ = line_end(at_);
        } else if (first == '"' || first == '\'') {
            return pass_quoted(start);
        } else if (first == '[' || first == '{') {
            open_.push_back({start, first == '[' ? ']' : '}', indent_, open_.size() + 1});
            follows_key_ = false;
        } else if (first == ']' || first == '}') {
            return close_bracket(first);
        } else if (first == ',' || (has_at(text_, start, "-?:") && has_at(text_, at_, " \t\r\n"))) {
            follows_key_ = first == ':';
        } else if (first == '&' || first == '!') {
            while (!has_at(text_, at_, " \t\r\n,]}")) ++at_;
        } else if (open_.empty() && (first == '|' || first == '>')) {
            block_indent_ = absent;
        } else {
            return pass_unquoted(start);
        }
        return {};
    }

    std::optional<Error> close_bracket(char closer) {
        if (open_.empty()) return {};
        if (open_.back().closer != closer) return unclosed_bracket();
        open_.pop_back();
        if (open_.empty()) outdented_ = {};
        return {};
    }

    std::optional<Error> pass_quoted(std::size_t start) {
        at_ = past_quotes(text_, start);
        if (at_ != absent) return {};
        return start <= last_suspect_ ? unclosed_quote(source_.locate(start)) : unclosed_bracket();
    }

    bool unquoted_ends() const {
        return has_at(text_, at_, open_.empty() ? "\r\n" : "\r\n,[]{}") ||
               (text_[at_] == ':' && has_at(text_, at_ + 1, " \t\r\n")) ||
               (text_[at_] == '#' && has_at(text_, at_ - 1, " \t"));
    }

    std::optional<Error> pass_unquoted(std::size_t start) {
        while (!unquoted_ends()) ++at_;
        const std::size_t end = text_.find_last_not_of(" \t", at_ - 1) + 1;
        const std::size_t found = find_false_space(text_.substr(start, end - start), follows_key_);
        if (found == absent || start > last_suspect_) return {};
        return false_space(text_.substr(start + found), source_.locate(start + found));
    }

    Error unclosed_bracket() const {
        const Bracket& bracket = outdented_.depth > 0 ? outdented_ : open_.back();
        const bool has_comment = text_.find(" #", bracket.offset) < line_end(bracket.offset);
        return source_.error(
            bracket.offset, fmt::format("this \"{}\" is not closed", text_[bracket.offset]),
            fmt::format("close it with \"{}\"{}", bracket.closer,
                        has_comment ? "; outside quotes, \"#\" starts a comment" : ""));
    }

    const SourceText& source_;
    std::string_view text_;
    std::size_t last_suspect_;  ///< A slip after this offset is not what stopped the parser.
    std::size_t at_ = 0;
    std::size_t indent_ = 0;
    /// Of the lines after a "|" or a ">": `absent` until the first of them, and 0 after the last.
    std::size_t block_indent_ = 0;
    bool follows_key_ = false;
    std::vector<Bracket> open_;
    Bracket outdented_;  ///< The deepest that was open at a line with no more indent than its own.
};

}  // namespace

std::size_t past_quotes(std::string_view text, std::size_t opening) {
    const char quote = text[opening];
    std::size_t at = opening + 1;
    for (; at < text.size(); ++at) {
        if (text.substr(at).starts_with(quote == '"' ? "\\" : "''")) {
            ++at;
        } else if (text[at] == quote) {
            break;
        }
    }
    if (at >= text.size()) return absent;
    // The quote that was found may open a later scalar, or be an apostrophe in a later line.
    const bool opens = has_at(text, at - 1, " [{") && !has_at(text, at + 1, " \t\r\n,:]}");
    const bool is_astray = text.substr(opening, at - opening).find_first_of("\r\n") != absent &&
                           !has_at(text, text.find_first_not_of(" \t", at + 1), "\r\n,]}#");
    return opens || is_astray ? absent : at + 1;
}

std::size_t find_false_space(std::string_view scalar, bool follows_key) {
    for (std::size_t at = 0; at < scalar.size(); ++at) {
        const Invisible* invisible = invisible_at(scalar.substr(at));
        if (invisible == nullptr) continue;
        const std::string_view before = scalar.substr(0, at);
        const bool is_last = has_at(scalar, at + invisible->text.size(), "\n#");
        if (before.empty() || before == "-" || (before.ends_with(':') && !follows_key) ||
            (is_last && !invisible->is_in_words))
            return at;
    }
    return absent;
}

Error unclosed_quote(SourceLocation where) {
    return {ErrorCode::invalid_input, "this quote is not closed",
            "end the text with the same kind of quote", std::move(where)};
}

Error false_space(std::string_view from_there, SourceLocation where) {
    return {ErrorCode::invalid_input,
            fmt::format("YAML takes this {} for a letter", invisible_at(from_there)->name),
            "type a plain space or nothing in its place; to keep it, put the text in quotes",
            std::move(where)};
}

std::optional<Error> find_slip(const SourceText& source, std::size_t fault) {
    return SlipFinder(source, fault).find();
}

}  // namespace tileloom::formats
