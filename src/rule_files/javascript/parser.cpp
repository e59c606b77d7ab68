#include "javascript/parser.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "javascript/lexer.hpp"

namespace tileloom::formats::js {
namespace {

constexpr std::string_view literals_only =
    "the file is read and never run, so it can hold only literal values";

/// After the first error every token is the end, which winds all loops up.
class Parser {
public:
    explicit Parser(const SourceText& source) : source_(source), lexer_(source) { advance(); }

    Result<Value> parse() {
        while (token_.kind != Token::Kind::end) statement();
        if (error_) return *error_;
        if (exports_.items.empty()) {
            for (auto& [name, declared] : declared_) add_export(name, std::move(declared.value));
        }
        return std::move(exports_);
    }

private:
    /// Using a name copies its value, so its size counts against the limits each time.
    struct Declared {
        Value value;
        std::size_t weight;
        std::size_t depth;
    };

    Token advance() {
        Result<Token> next = error_ ? Token{} : lexer_.next();
        if (!next) error_ = next.error();
        return std::exchange(token_, next ? *std::move(next) : Token{});
    }

    bool accept(std::string_view spelling) {
        if (!token_.is(spelling)) return false;
        advance();
        return true;
    }

    void fail(std::size_t offset, std::string cause, std::string_view remedy) {
        if (!error_) error_ = source_.error(offset, std::move(cause), std::string(remedy));
        token_ = {};
    }

    void unexpected(std::string_view wanted, std::string_view remedy = {}) {
        const bool is_code = token_.kind == Token::Kind::symbol &&
                             token_.text.find_first_of("(+-*/%.?|&<>=") != std::string::npos;
        const bool at_end = token_.kind == Token::Kind::end;
        fail(token_.offset,
             fmt::format("expected {}, but found {}", wanted,
                         at_end ? "the end of the file" : in_quotes(token_.text)),
             is_code || remedy.empty() ? literals_only : remedy);
    }

    void expect(std::string_view spelling, std::string_view remedy = {}) {
        if (!accept(spelling)) unexpected(in_quotes(spelling), remedy);
    }

    Token name() {
        if (token_.kind != Token::Kind::name) unexpected("a name");
        return advance();
    }

    void add_export(std::string key, Value exported) {
        exported.key = std::move(key);
        exports_.items.push_back(std::move(exported));
    }

    bool at_declaration() const {
        return token_.is("const") || token_.is("let") || token_.is("var");
    }

    void statement() {
        if (token_.kind == Token::Kind::string || token_.is(";")) {
            advance();  // 'use strict'
        } else if (at_declaration()) {
            declarations(false);
        } else if (accept("export")) {
            export_statement();
        } else if (accept("module") || token_.is("exports")) {
            accept(".");
            expect("exports");
            std::string key = accept(".") ? name().text : "default";
            expect("=");
            add_export(std::move(key), value(0));
        } else if ((token_.is("{") || token_.is("[")) && exports_.items.empty()) {
            add_export("default", value(0));
        } else {
            unexpected("a definition, such as \"export const definition = {...}\"",
                       token_.is("}") || token_.is("]") ? "a bracket is closed twice" : "");
        }
    }

    void declarations(bool exported) {
        advance();
        do {
            const Token declared = name();
            expect("=");
            const std::size_t weight_before = weight_;
            deepest_ = 0;
            Value parsed = value(0);
            if (exported) add_export(declared.text, parsed);
            declared_[declared.text] = {std::move(parsed), weight_ - weight_before, deepest_};
        } while (accept(","));
    }

    void export_statement() {
        if (at_declaration()) {
            declarations(true);
        } else if (accept("default")) {
            add_export("default", value(0));
        } else {
            expect("{");
            while (token_.kind == Token::Kind::name) {
                const Token local = advance();
                add_export(accept("as") ? name().text : local.text, reference(local, 0));
                accept(",");
            }
            expect("}");
        }
    }

    bool within_limits(std::size_t offset, std::size_t weight, std::size_t depth) {
        weight_ += weight;
        deepest_ = std::max(deepest_, depth);
        if (depth > max_nesting) {
            fail(offset, fmt::format("brackets are nested more than {} deep", max_nesting),
                 "a definition needs five levels; look for a missing closing bracket");
        } else if (weight_ > max_values) {
            fail(offset, fmt::format("the file holds more than {} values", max_values),
                 "remove the data that is not part of the rules");
        }
        return !error_;
    }

    Value reference(const Token& token, std::size_t depth) {
        const auto found = declared_.find(token.text);
        if (found == declared_.end()) {
            fail(token.offset,
                 in_quotes(token.text) + " is not a value declared earlier in the file",
                 fmt::format("put text in quotes; {}", literals_only));
            return {};
        }
        const Declared& declared = found->second;
        return within_limits(token.offset, declared.weight, depth + declared.depth) ? declared.value
                                                                                    : Value{};
    }

    Value named_value(const Token& token, std::size_t depth) {
        using Limits = std::numeric_limits<double>;
        if (token.is("null") || token.is("undefined")) return {Value::Kind::nothing, token.offset};
        if (token.is("true")) return {Value::Kind::boolean, token.offset, 1};
        if (token.is("false")) return {Value::Kind::boolean, token.offset, 0};
        if (token.is("NaN")) return {Value::Kind::number, token.offset, Limits::quiet_NaN()};
        if (token.is("Infinity")) return {Value::Kind::number, token.offset, Limits::infinity()};
        return reference(token, depth);
    }

    Value value(std::size_t depth) {
        const std::size_t offset = token_.offset;
        // Long strings weigh more, or a few names could stand for gigabytes.
        if (!within_limits(offset, 1 + token_.text.size() / 64, depth)) return {};
        if (accept("[")) return items({Value::Kind::array, offset}, "]", depth + 1);
        if (accept("{")) return items({Value::Kind::object, offset}, "}", depth + 1);
        if (token_.is("-") || token_.is("+")) {
            const double sign = advance().is("-") ? -1 : 1;
            if (token_.kind != Token::Kind::number) unexpected("a number");
            return {Value::Kind::number, offset, sign * advance().number};
        }
        switch (token_.kind) {
            case Token::Kind::string: return {Value::Kind::string, offset, 0, advance().text};
            case Token::Kind::number: return {Value::Kind::number, offset, advance().number};
            case Token::Kind::name: return named_value(advance(), depth);
            default: unexpected("a value", "add the value, or remove what is left over");
        }
        return {};
    }

    Value member(std::size_t depth) {
        if (token_.kind == Token::Kind::symbol)
            unexpected("a key", "write each entry as key: value");
        Token key = advance();
        weight_ += key.text.size() / 64;
        const bool shorthand = key.kind == Token::Kind::name && (token_.is(",") || token_.is("}"));
        if (!shorthand) expect(":", "write each entry as key: value");
        Value result = shorthand ? reference(key, depth) : value(depth);
        result.key = std::move(key.text);
        result.key_offset = key.offset;
        return result;
    }

    Value items(Value holder, std::string_view close, std::size_t depth) {
        while (token_.kind != Token::Kind::end && !token_.is(close)) {
            holder.items.push_back(holder.kind == Value::Kind::array ? value(depth)
                                                                     : member(depth));
            if (!accept(",")) break;
        }
        if (!accept(close) && !error_) {
            unexpected(fmt::format(R"("," or "{}")", close),
                       fmt::format("add the missing comma, or close the bracket opened on line {}",
                                   source_.locate(holder.offset).line));
        }
        return holder;
    }

    const SourceText& source_;
    Lexer lexer_;
    Token token_;
    std::optional<Error> error_;
    std::map<std::string, Declared> declared_;
    Value exports_{Value::Kind::object};
    std::size_t weight_ = 0;
    std::size_t deepest_ = 0;
};

}  // namespace

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(items.rbegin(), items.rend(), name, &Value::key);
    return found == items.rend() || found->kind == Kind::nothing ? nullptr : &*found;
}

Result<Value> parse_module(const SourceText& source) {
    return Parser(source).parse();
}

}  // namespace tileloom::formats::js
