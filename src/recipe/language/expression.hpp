#pragma once

#include <string>
#include <utility>
#include <vector>

#include "language/scope.hpp"
#include "language/syntax.hpp"

namespace tileloom::recipe {

/// Compiles the text of one node. A fault is recorded in the scope, and gives a faulty term.
class Expression {
public:
    /// `path` names its random stream. `node` must outlive it.
    Expression(Scope& in_scope, const DocumentNode& node, std::string path)
        : scope(in_scope), node_(node), path_(std::move(path)) {}

    /// Each is faulty unless the expression is of that kind. A condition is a number too.
    Term number();
    Term condition();
    /// Here "and", "or" and "not" speak of one marker, and not of a cell.
    rules::MarkerMatcher markers();
    /// Compiles a parameter or an entry of `fields`.
    static Term of_formula(Scope& scope, const std::string& name, Name& formula);

    Scope& scope;
    /// Set for a `require` line, which may measure the whole map. It lists what was measured.
    std::vector<std::pair<std::string, rules::Filter>>* measures = nullptr;

private:
    friend class Call;

    std::optional<Syntax> parse(bool wants_number = false);
    Term compile(const Syntax& syntax);
    Term compile_name(const Syntax& syntax);
    Term compile_call(const Syntax& syntax);
    std::vector<Term> compile_arguments(const Syntax& syntax);
    rules::Filter kept_finite(const Term& term, const Syntax& syntax) const;
    rules::MarkerMatcher compile_markers(const Syntax& syntax);
    Term as_condition(Term term, const Syntax& syntax);
    Term fail(std::size_t offset, std::string cause, std::string remedy = {});
    std::string text_of(const Syntax& syntax) const;

    const DocumentNode& node_;
    std::string path_;
    std::uint64_t streams_ = 0;
    /// The conditions that decide whether the part being compiled counts.
    std::vector<const Syntax*> guards_;
};

/// What a function sees of one use of it. As with `Value`, a getter records a fault and goes on.
class Call {
public:
    Call(Expression& expression, const Syntax& syntax, std::vector<Term> arguments)
        : scope(expression.scope),
          expression_(expression),
          syntax_(syntax),
          arguments_(std::move(arguments)) {}

    Scope& scope;

    std::size_t count() const { return arguments_.size(); }
    const Term& operator[](std::size_t index) const { return arguments_[index]; }
    bool failed() const { return failed_; }
    /// Whether any argument differs from cell to cell.
    bool varies() const;
    /// Whether two arguments surely have one value.
    bool are_the_same(std::size_t a, std::size_t b) const;

    rules::Filter number(std::size_t index) const { return arguments_[index].as_filter(); }
    rules::Matcher condition(std::size_t index);
    rules::MarkerMatcher markers(std::size_t index);
    double constant(std::size_t index, double least = Range{}.low, double most = Range{}.high);
    std::int32_t whole(std::size_t index, std::int32_t least, std::int32_t most);
    /// As it was written.
    std::string text(std::size_t index) const {
        return expression_.text_of(syntax_.arguments[index]);
    }

    /// A random stream of its own.
    std::uint64_t salt();
    /// Adds work that must be done before the expression is evaluated.
    void add(rules::Stage stage);
    /// Lists it among the measures of a `require` line, and fails anywhere else.
    void note_measure(const rules::Filter& measure);

    /// `result` is not a number for some value of that argument. It fails if `possible`, unless a
    /// condition around the call tests the argument, or the arguments are measures.
    Term risky(Term result, std::size_t index, bool possible, const std::string& cause,
               const std::string& remedy);

    void fail(std::string cause, std::string remedy = {});

private:
    void refuse(std::size_t index, const std::string& wanted);

    Expression& expression_;
    const Syntax& syntax_;
    std::vector<Term> arguments_;
    bool failed_ = false;
};

}  // namespace tileloom::recipe
