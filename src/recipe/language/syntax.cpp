#include "language/syntax.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/recipe/invisible.hpp>

namespace tileloom::recipe {
namespace {

/// From the loosest to the tightest.
enum Binding : std::uint8_t { either, both, negation, comparison, sum, product, sign, power };

struct Operator {
    std::string_view text;
    Binding binding;
};

/// A longer one comes before its own start.
constexpr std::array<Operator, 14> operators{{{"or", either},
                                              {"and", both},
                                              {"<=", comparison},
                                              {">=", comparison},
                                              {"==", comparison},
                                              {"!=", comparison},
                                              {"<", comparison},
                                              {">", comparison},
                                              {"+", sum},
                                              {"-", sum},
                                              {"*", product},
                                              {"/", product},
                                              {"%", product},
                                              {"^", power}}};

constexpr std::size_t longest_expression = 20'000;

/// What a web page or a word processor puts in place of a plain character.
struct LookAlike {
    std::string_view text;
    std::string_view remedy;
};

constexpr std::array<LookAlike, 8> look_alikes{{{"\xe2\x80\x98", "write a straight quote"},
                                                {"\xe2\x80\x9c", "write a straight quote"},
                                                {"\xe2\x80\x93", "write \"-\""},
                                                {"\xe2\x88\x92", "write \"-\""},
                                                {"\xc3\x97", "write \"*\""},
                                                {"\xe2\x89\xa0", "write \"!=\""},
                                                {"\xe2\x89\xa4", "write \"<=\""},
                                                {"\xe2\x89\xa5", "write \">=\""}}};

const LookAlike* look_alike_at(std::string_view rest) {
    const auto found = std::ranges::find_if(
        look_alikes, [&](const LookAlike& one) { return rest.starts_with(one.text); });
    return found == look_alikes.end() ? nullptr : &*found;
}

const Invisible* false_space_at(std::string_view rest) {
    const Invisible* found = invisible_at(rest);
    return found != nullptr && !found->is_in_words ? found : nullptr;
}

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool is_letter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte == '_' || byte >= 0x80 || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

/// For the habits of other languages.
std::string remedy_for(std::string_view rest) {
    if (rest.starts_with("AND") || rest.starts_with("OR")) return "write it in small letters";
    if (rest.starts_with('&')) return "write \"and\"";
    if (rest.starts_with('|')) return "write \"or\"";
    if (rest.starts_with('!')) return "write \"not\"";
    if (rest.starts_with('=')) return "write \"==\" to compare";
    if (rest.starts_with('?')) return "write if(condition, then, otherwise)";
    if (rest.starts_with('*')) return "write \"^\" for a power";
    return {};
}

/// After a fault it consumes nothing more, so every loop ends.
class ExpressionParser {
public:
    explicit ExpressionParser(const DocumentNode& node) : node_(node), text_(node.text) {}

    Result<Syntax> parse() {
        if (text_.size() > longest_expression)
            fail(0, "the expression is longer than the limit of " +
                        std::to_string(longest_expression) + " bytes");
        Syntax whole = parse_from(either);
        if (!rest().empty()) refuse("an operator");
        if (error_) return *error_;
        return whole;
    }

private:
    std::string_view rest() {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return text_.substr(at_);
    }

    std::string_view next_word() {
        const std::string_view text = rest();
        std::size_t end = 0;
        while (end < text.size() && (is_letter(text[end]) || is_digit(text[end])) &&
               !look_alike_at(text.substr(end)) && !false_space_at(text.substr(end)))
            ++end;
        return text.substr(0, end);
    }

    bool comes(std::string_view token) {
        return is_letter(token[0]) ? next_word() == token : rest().starts_with(token);
    }

    bool take(std::string_view token) {
        if (!comes(token)) return false;
        taken_ = at_ += token.size();
        return true;
    }

    void fail(std::size_t offset, std::string cause, std::string remedy = {}) {
        if (!error_)
            error_.emplace(ErrorCode::invalid_input, std::move(cause), std::move(remedy),
                           node_.where(offset));
        at_ = text_.size();
    }

    void refuse(const std::string& wanted) {
        if (const Invisible* space = false_space_at(rest())) {
            fail(at_, "expected " + wanted + ", not this " + std::string(space->name),
                 "type a plain space or nothing in its place");
            return;
        }
        if (const LookAlike* odd = look_alike_at(rest())) {
            fail(at_, "expected " + wanted + ", not " + in_quotes(odd->text),
                 std::string(odd->remedy));
            return;
        }
        const std::string_view found = next_word().empty() ? rest().substr(0, 1) : next_word();
        fail(at_,
             "expected " + wanted +
                 (found.empty() ? ", but the expression ends" : ", not " + in_quotes(found)),
             remedy_for(rest()));
    }

    void close_bracket(std::size_t opening) {
        if (take(")")) return;
        if (rest().empty()) {
            fail(opening, "this bracket is not closed",
                 "between braces or square brackets, put the expression in quotes");
        } else {
            refuse("an operator or \")\"");
        }
    }

    bool too_deep(std::size_t depth) {
        if (depth <= max_expression_depth) return false;
        fail(at_, "the expression is nested deeper than the limit of " +
                      std::to_string(max_expression_depth));
        return true;
    }

    void add_argument(Syntax& call, Syntax argument) {
        call.depth = std::max(call.depth, argument.depth + 1);
        call.end = taken_;
        if (!too_deep(call.depth)) call.arguments.push_back(std::move(argument));
    }

    Syntax parse_from(int loosest) {
        if (too_deep(++depth_)) return {};
        rest();
        const std::size_t start = at_;
        Syntax left = parse_operand();
        for (bool compared = false;;) {
            const auto next =
                std::ranges::find_if(operators, [&](Operator one) { return comes(one.text); });
            if (next == operators.end() || next->binding < loosest) break;
            if (compared && next->binding == comparison)
                fail(at_, "comparisons cannot be chained", "write a < b and b < c");
            compared = next->binding == comparison;
            Syntax call{.kind = Syntax::Kind::call,
                        .name = std::string(next->text),
                        .offset = at_,
                        .start = start};
            take(next->text);
            add_argument(call, std::move(left));
            add_argument(call, parse_from(next->binding == power ? sign : next->binding + 1));
            left = std::move(call);
        }
        --depth_;
        return left;
    }

    Syntax parse_operand() {
        const std::string_view text = rest();
        Syntax syntax{.offset = at_, .start = at_};
        if (take("(")) {
            Syntax inner = parse_from(either);
            close_bracket(syntax.offset);
            return inner;
        }
        if (take("+")) return parse_from(sign);
        if (take("-") || take("not")) {
            syntax.kind = Syntax::Kind::call;
            syntax.name = text[0] == '-' ? "negate" : "not";
            add_argument(syntax, parse_from(text[0] == '-' ? sign : negation));
        } else if (text.starts_with('\'')) {
            parse_quoted_name(syntax);
        } else if (text.starts_with('.') || (!text.empty() && is_digit(text[0]))) {
            parse_number(syntax);
        } else if (next_word().empty() || comes("and") || comes("or")) {
            refuse("a number or a name");
        } else {
            parse_name_or_call(syntax);
        }
        syntax.end = taken_;
        return syntax;
    }

    void parse_number(Syntax& syntax) {
        const std::string_view text = rest();
        const auto [stop, error] =
            read_decimal(text.data(), text.data() + text.size(), syntax.number);
        if (error == std::errc::invalid_argument) {
            fail(at_, in_quotes(text.substr(0, text.find(' '))) + " is not a number",
                 "NaN and infinity are not allowed");
        } else if (error != std::errc{} || syntax.number > std::numeric_limits<float>::max()) {
            fail(at_, "this number is out of range");
        } else {
            taken_ = at_ += stop - text.data();
        }
    }

    void parse_quoted_name(Syntax& syntax) {
        const std::size_t closing = text_.find('\'', at_ + 1);
        if (closing == std::string_view::npos) {
            fail(at_, "this quote is not closed");
            return;
        }
        syntax.kind = Syntax::Kind::name;
        syntax.name = text_.substr(at_ + 1, closing - at_ - 1);
        taken_ = at_ = closing + 1;
    }

    void parse_name_or_call(Syntax& syntax) {
        syntax.name = next_word();
        take(syntax.name);
        syntax.kind = take("(") ? Syntax::Kind::call : Syntax::Kind::name;
        if (syntax.kind == Syntax::Kind::name) return;
        const std::size_t opening = at_ - 1;
        for (bool more = !comes(")"); more; more = take(","))
            add_argument(syntax, parse_from(either));
        close_bracket(opening);
    }

    const DocumentNode& node_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t taken_ = 0;  ///< The end of the last token.
    std::size_t depth_ = 0;
    std::optional<Error> error_;
};

}  // namespace

Result<Syntax> parse_expression(const DocumentNode& node) {
    return ExpressionParser(node).parse();
}

bool is_keyword(std::string_view word) {
    constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "true", "false"};
    return std::ranges::find(keywords, word) != keywords.end();
}

}  // namespace tileloom::recipe
