#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

/// Each text starts on line 2.
void expect_findings(const Cases& cases) {
    for (const auto& [text, message] : cases)
        EXPECT_TRUE(contains(findings_of(text), "recipe.yaml:" + message)) << text;
}

std::string with_character(std::string text, const std::string& character) {
    for (std::size_t at = 0; (at = text.find('~', at)) != std::string::npos;)
        text.replace(at, 1, character);
    return text;
}

std::string title_in(const std::string& text) {
    const Level level = level_of("steps:\n  - pick: it\n    properties:\n      title: " + text);
    return std::get<std::string>(level.entities.at(0).properties.at("title"));
}

TEST(RecipeSlips, AMissingBracketIsReportedWhereItWasOpened) {
    expect_findings({
        {"steps:\n  - {set: a\n  - {set: b}\n", "3:5: error: this \"{\" is not closed"},
        {"steps:\n  - {set: a}\n  - {set: b", "4:5: error: this \"{\" is not closed"},
        {"size: [4, 4\nsteps: {set: a}\n", "2:7: error: this \"[\" is not closed"},
        {"steps: [{set: a, {set: b}]\n", "2:9: error: this \"{\" is not closed"},
        {"steps: {stamp: [a, b}\n", "2:16: error: this \"[\" is not closed"},
        {"tilesets: {colors: {a: '#112233'}\nsize: 4\n", "2:11: error: this \"{\" is not closed"},
        {"entities: {\n  a: {class: x,\n  b: {class: y}\n}\nsize: 4\n", "3:6: error: this \"{\""},
        {"steps: [\n{set: a,\n{set: b}\n]\n", "3:1: error: this \"{\""},
        {"a: &x {b: 1 # }\r\nc: 2\r\n", "2:7: error: this \"{\" is not closed"},
        {"a: {b: 1\nc: |\n  \"]\n  [[\n", "2:4: error: this \"{\" is not closed"},
        {"a: |\n  {\n\n  \"\nb: it's [\nc: '{' # {\nd: [1\n", "8:4: error: this \"[\""},
        {"a: {b: #112233}\nc: 1\n",
         "2:4: error: this \"{\" is not closed\n  hint: close it with \"}\"; outside quotes"},
    });
}

TEST(RecipeSlips, AnotherFaultIsNotBlamedOnABracket) {
    expect_findings({
        {"steps: [\n  {set: \"a\" where: b}\n]\n", "3:13: error: this is not valid YAML"},
        {"a: b: c\nd: [1\n", "2:5: error: this is not valid YAML"},
        {"a: |\n  {\nb: c: d\n", "4:5: error: this is not valid YAML"},
    });
}

TEST(RecipeSlips, AMissingQuoteIsReportedWhereItWasOpened) {
    for (const char* text :
         {"a: \"x\n", "a: \"x", "a: \"x\nb: \"y\"\n", "a: \"#112233\nb: \"#445566\"\n",
          "a: 'x\n# the dwarves' hall\nb: 1\n", "a: 'x\n# it's\nb: 1\n", "a: \"x\nb: \"\"\n"})
        expect_findings({{text, "2:4: error: this quote is not closed"}});
    expect_findings({
        {"a: {b: \"x, c: \"y\"}\n", "2:8: error: this quote is not closed"},
        {"a: [\"x]\nb: [\"y\"]\n", "2:5: error: this quote is not closed"},
        {"a: &n \"x\nb: 1\n", "2:7: error: this quote is not closed"},
    });
    EXPECT_EQ(title_in("\"one\n        two\" # and a remark\n"), "one two");
    EXPECT_EQ(title_in("\"one \"\n"), "one ");
}

const Cases invisibles{{"\u00a0", "no-break space"},    {"\u2003", "em space"},
                       {"\u200b", "zero-width space"},  {"\u202f", "narrow no-break space"},
                       {"\u3000", "ideographic space"}, {"\ufeff", "zero-width no-break space"}};

TEST(RecipeSlips, ACharacterThatPassesForASpaceIsNamed) {
    const Cases places{{"steps:\n~~- set: a\n", "3:1"},
                       {"steps:\n  -~set: a\n", "3:4"},
                       {"steps:\n  - ~set: a\n", "3:5"},
                       {"steps:\n  - set:~a\n    where: x > 1\n", "3:9"},
                       {"steps:\n  - set: a\n    where:~x > 1\n", "4:11"},
                       {"steps:\n  - set: a\n    ~where: x > 1\n", "4:5"},
                       {"steps:\n  - set: ~a\n", "3:10"},
                       {"steps:\n  - set: a~\n", "3:11"},
                       {"steps: {set:~a}\n", "2:13"},
                       {"steps:~\n  - set: a\n", "2:7"},
                       {"size~: 4\n", "2:5"},
                       {"size: 4~# cells\n", "2:8"},
                       {"size: 4\n~\nsteps: {set: a}\n", "3:1"},
                       {"# ~\nproperties: {a: '~'}\nsize:~4\nsteps: {set: a}\n", "4:6"}};
    for (const auto& [character, name] : invisibles) {
        const std::string complaint = std::string(": error: YAML takes this ") + name;
        for (const auto& [text, place] : places)
            expect_findings({{with_character(text, character), place + complaint}});
        expect_findings({{with_character("steps: {set: a, where: x~> 1}", character),
                          "2:25: error: expected an operator, not this " + name}});
    }
}

TEST(RecipeSlips, InTextAndCommentsSuchACharacterIsJustText) {
    for (const auto& [character, name] : invisibles) {
        for (const auto& [text, meant] : Cases{{"'~a:~b~'", "~a:~b~"},
                                               {"\"a\n        ~b\"", "a ~b"},
                                               {"Salle~3 #~:~", "Salle~3"},
                                               {"Attention~:~danger", "Attention~:~danger"},
                                               {"|\n        ~a~\n", "~a~\n"}})
            EXPECT_EQ(title_in(with_character(text, character)), with_character(meant, character));
    }
    EXPECT_EQ(title_in("\u3000壁\u3000"), "\u3000壁\u3000");
}

TEST(RecipeSlips, AnEscapeNeverLeavesStrayBytes) {
    expect_findings({{R"(tilesets: "art\New.tsx")", "2:11: error: an escape here is not read"}});
    EXPECT_TRUE(contains(findings_of(R"(tilesets: "art\été.tsx")"), "character: \ufffd"));
}

}  // namespace
}  // namespace tileloom::testing
