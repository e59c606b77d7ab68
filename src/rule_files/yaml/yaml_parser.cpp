#include "yaml/yaml_parser.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <utf8.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/text/decoding.hpp>

#include "yaml/slips.hpp"

namespace tileloom::formats {
namespace {

using Kind = DocumentNode::Kind;

constexpr std::size_t deepest_yaml = 64;
/// With aliases expanded, so that a small file cannot ask for endless memory.
constexpr std::size_t most_yaml_bytes = std::size_t{256} << 20;

constexpr const char* escape_remedy =
    R"(in double quotes "\" starts an escape; write a path with "/")";

bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

std::size_t bytes_of(const DocumentNode& node) {
    std::size_t bytes =
        sizeof(node) + node.text.size() + node.anchors.size() * sizeof(DocumentNode::Anchor);
    for (const DocumentNode& key : node.keys) bytes += bytes_of(key);
    for (const DocumentNode& item : node.items) bytes += bytes_of(item);
    return bytes;
}

std::size_t depth_of(const DocumentNode& node) {
    std::size_t deepest = 0;
    for (const DocumentNode& item : node.items) deepest = std::max(deepest, depth_of(item));
    return deepest + 1;
}

/// An exception is the only way to stop yaml-cpp. `parse_yaml` catches it.
struct Refusal : std::exception {
    explicit Refusal(Error reason) : error(std::move(reason)) {}
    Error error;
};

/// yaml-cpp does not hand out the text that it decodes from UTF-16 or UTF-32. The source is empty
/// for such a file, and only the parser's marks tell places.
class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(const SourceText& source)
        : source_(source), file_(std::make_shared<const std::string>(source.file())) {
        root.file = file_;
    }

    DocumentNode root;

    std::size_t offset_of(const YAML::Mark& mark) const {
        return std::min<std::size_t>(std::max(mark.pos, 0), source_.text().size());
    }

    SourceLocation locate(const YAML::Mark& mark) const {
        if (!source_.text().empty()) return source_.locate(offset_of(mark));
        return {source_.file(), static_cast<std::uint32_t>(mark.line + 1),
                static_cast<std::uint32_t>(mark.column + 1)};
    }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override { finished_ = true; }

    /// yaml-cpp takes "null" for nothing, but as a name it stays text.
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (finished_) return;
        const std::string_view rest = source_.text().substr(offset_of(mark));
        const std::string word(rest.substr(0, rest.find_first_of(" \t\r\n,:]}")));
        const bool is_value = pending_key() != nullptr;
        if (lower_case(word) == "null" &&
            !(is_value && rest.substr(word.size()).starts_with(':'))) {
            OnScalar(mark, "?", anchor, word);
            return;
        }
        // An empty value has the mark of whatever follows it.
        DocumentNode node = start(Kind::nothing, mark);
        if (is_value) node.anchors = pending_key()->anchors;
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto known = anchored_.find(anchor);
        if (known == anchored_.end())
            refuse(mark, "this alias stands inside the value that it names");
        spend(bytes_of(known->second), mark);
        check_depth(depth_of(known->second), mark);
        add(known->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        DocumentNode node = start(Kind::text, mark);
        check_tag(tag, mark);
        // yaml-cpp turns the escapes \N and \_ into stray bytes.
        if (!utf8::is_valid(value)) refuse(mark, "an escape here is not read", escape_remedy);
        node.text = value;
        node.quoted = tag != "?";
        spend(value.size(), mark);
        align(node, offset_of(mark));
        if (node.quoted) {
            check_quotes(value, mark);
        } else {
            check_spaces(node);
        }
        add(std::move(node), anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::list, mark, tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::table, mark, tag, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        DocumentNode node;
        YAML::anchor_t anchor;
    };

    /// The key whose value comes next, or null.
    const DocumentNode* pending_key() const {
        if (open_.empty()) return nullptr;
        const DocumentNode& parent = open_.back().node;
        return parent.keys.size() > parent.items.size() ? &parent.keys.back() : nullptr;
    }

    [[noreturn]] void refuse(const YAML::Mark& mark, std::string cause,
                             std::string remedy = {}) const {
        throw Refusal(
            {ErrorCode::invalid_input, std::move(cause), std::move(remedy), locate(mark)});
    }

    [[noreturn]] static void refuse(const DocumentNode& node, std::string cause,
                                    std::string remedy = {}) {
        throw Refusal(
            {ErrorCode::invalid_input, std::move(cause), std::move(remedy), node.where()});
    }

    void spend(std::size_t bytes, const YAML::Mark& mark) {
        bytes_ += bytes;
        if (bytes_ > most_yaml_bytes)
            refuse(mark,
                   fmt::format("with its aliases expanded, the file passes the limit of {} MiB",
                               most_yaml_bytes >> 20));
    }

    void check_depth(std::size_t more, const YAML::Mark& mark) const {
        if (open_.size() + more > deepest_yaml)
            refuse(mark, fmt::format("this is nested deeper than the limit of {}", deepest_yaml));
    }

    void check_tag(const std::string& tag, const YAML::Mark& mark) const {
        const bool marked = source_.text().substr(offset_of(mark)).starts_with('!');
        if ((marked || tag.size() > 1) && !tag.starts_with("tag:yaml.org"))
            refuse(mark, "YAML takes \"!\" for the start of a type",
                   "for a negation, write \"not\"");
    }

    /// yaml-cpp would take the lines after an unclosed quote for the value.
    void check_quotes(std::string_view value, const YAML::Mark& mark) const {
        const std::string_view text = source_.text();
        std::size_t at = offset_of(mark);
        if (text.substr(at).starts_with('&')) at = text.find_first_not_of(' ', text.find(' ', at));
        const bool has_quote = at < text.size() && (text[at] == '"' || text[at] == '\'');
        if (has_quote && past_quotes(text, at) == std::string_view::npos)
            throw Refusal(unclosed_quote(source_.locate(at)));
        if (text.empty() && value.ends_with(' ') && value.find(": ") != std::string_view::npos)
            refuse(mark, "this quote seems not to be closed",
                   "close it, or save the file as UTF-8");
    }

    void check_spaces(const DocumentNode& scalar) const {
        const std::string_view text = scalar.text;
        const DocumentNode* key = pending_key();
        const bool follows_key = key != nullptr && key->anchors[0].line == scalar.anchors[0].line;
        const std::size_t at = find_false_space(text, follows_key);
        if (at == std::string_view::npos) return;
        // In a drawing of wide letters, and in its legend, the ideographic space is one of them.
        const bool is_wide =
            std::ranges::all_of(text, [](unsigned char byte) { return byte > 0x7f; });
        if (!is_wide || !text.substr(at).starts_with("\xe3\x80\x80"))
            throw Refusal(false_space(text.substr(at), scalar.where(at)));
    }

    static DocumentNode::Anchor anchor_at(std::size_t text_offset, const SourceLocation& place) {
        return {static_cast<std::uint32_t>(text_offset), place.line, place.column};
    }

    DocumentNode start(Kind kind, const YAML::Mark& mark) {
        if (finished_) refuse(mark, "a recipe is one YAML document, but more follows its end");
        spend(sizeof(DocumentNode), mark);
        return {.kind = kind, .file = file_, .anchors = {anchor_at(0, locate(mark))}};
    }

    /// Finds the scalar's text in the file, past quotes, indents and folded lines, so that a fault
    /// within an expression gets its own line and column. After an escape it gives up.
    void align(DocumentNode& node, std::size_t at) const {
        const std::string_view file = source_.text();
        if (at < file.size() && (file[at] == '|' || file[at] == '>'))
            at = file.find_first_of("\r\n", at);
        std::size_t expected = at;
        for (std::size_t index = 0; index < node.text.size(); ++index, ++expected) {
            if (is_blank(node.text[index])) continue;
            while (at < file.size() && file[at] != node.text[index] &&
                   (is_blank(file[at]) || file[at] == '"' || file[at] == '\''))
                ++at;
            if (at >= file.size() || file[at] != node.text[index]) return;
            const bool same_line = index == 0 || node.text[index - 1] != '\n';
            if (at != expected || !same_line) {
                if (index == 0) node.anchors.clear();
                node.anchors.push_back(anchor_at(index, source_.locate(at)));
            }
            expected = at++;
        }
    }

    void open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        check_tag(tag, mark);
        check_depth(1, mark);
        open_.push_back({start(kind, mark), anchor});
    }

    void close() {
        Open last = std::move(open_.back());
        open_.pop_back();
        if (last.node.kind == Kind::table) settle_keys(last.node);
        add(std::move(last.node), last.anchor);
    }

    /// Refuses a key that comes twice, and takes in the tables of a merge key.
    static void settle_keys(DocumentNode& table) {
        std::set<std::string> seen;
        std::vector<DocumentNode> merged;
        for (const DocumentNode& key : table.keys) {
            if (key.kind != Kind::text) refuse(key, "a key must be plain text");
            if (!seen.insert(key.text).second)
                refuse(key, "the key " + in_quotes(key.text) + " comes twice",
                       "if a new step starts here, it needs its \"-\"");
        }
        const auto merge = std::ranges::find_if(
            table.keys, [](const DocumentNode& key) { return key.text == "<<" && !key.quoted; });
        if (merge == table.keys.end()) return;
        const auto value = table.items.begin() + (merge - table.keys.begin());
        merged =
            value->kind == Kind::list ? std::move(value->items) : std::vector{std::move(*value)};
        table.keys.erase(merge);
        table.items.erase(value);
        for (DocumentNode& other : merged) {
            if (other.kind != Kind::table) refuse(other, "only a table can be merged");
            for (std::size_t index = 0; index < other.keys.size(); ++index) {
                if (!seen.insert(other.keys[index].text).second) continue;
                table.keys.push_back(std::move(other.keys[index]));
                table.items.push_back(std::move(other.items[index]));
            }
        }
    }

    void add(DocumentNode node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            bytes_ += bytes_of(node);
            anchored_[anchor] = node;
        }
        if (open_.empty()) {
            root = std::move(node);
            return;
        }
        DocumentNode& parent = open_.back().node;
        const bool is_key = parent.kind == Kind::table && parent.keys.size() == parent.items.size();
        (is_key ? parent.keys : parent.items).push_back(std::move(node));
    }

    const SourceText& source_;
    std::shared_ptr<const std::string> file_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, DocumentNode> anchored_;
    std::size_t bytes_ = 0;
    bool finished_ = false;
};

/// YAML forbids them, and yaml-cpp would misread the line without a word.
Status refuse_odd_characters(const SourceText& source) {
    const std::string_view text = source.text();
    bool in_indent = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (static_cast<unsigned char>(text[at]) < ' ' && !is_blank(text[at]))
            return source.error(at, "the file is not text");
        if (in_indent && text[at] == '\t') {
            const std::size_t next = text.find_first_not_of(" \t", at);
            if (next != std::string_view::npos && !is_blank(text[next]) && text[next] != '#')
                return source.error(at, "YAML does not allow a tab in an indent",
                                    "indent with spaces");
            in_indent = false;
        }
        in_indent = text[at] == '\n' || text[at] == '\r' || (in_indent && text[at] == ' ');
    }
    return {};
}

/// yaml-cpp does not know that a lone carriage return ends a line. Offsets stay as they are.
std::string with_line_feeds(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    return text;
}

std::string remedy_for_yaml(const std::string& fault) {
    if (fault == YAML::ErrorMsg::MAP_VALUE)
        return R"(line this key up with the one above, put a space after each ":", and put quotes round a value that holds ": ")";
    if (fault.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || fault == YAML::ErrorMsg::INVALID_HEX)
        return escape_remedy;
    return R"(check the indents and brackets, and put double quotes round a whole value that holds ": " or starts with a symbol)";
}

Result<DocumentNode> build_tree(const SourceText& source, const std::string& bytes) {
    std::istringstream stream(bytes);
    TreeBuilder builder(source);
    try {
        YAML::Parser parser(stream);
        if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
    } catch (const Refusal& refusal) {
        return refusal.error;
    } catch (const YAML::Exception& error) {
        if (auto slip = find_slip(source, builder.offset_of(error.mark))) return *std::move(slip);
        return Error(ErrorCode::invalid_input,
                     "this is not valid YAML: " + utf8::replace_invalid(error.msg),
                     remedy_for_yaml(error.msg), builder.locate(error.mark));
    }
    return std::move(builder.root);
}

/// Whether yaml-cpp reads bytes that are not UTF-8 as a recipe, in an encoding that it knows. It
/// then finds the key of every recipe, which the bytes do not spell.
bool parser_can_read(const std::string& bytes) {
    if (bytes.find("tileloom") != std::string::npos) return false;
    std::istringstream stream(bytes);
    std::ostringstream listed;
    try {
        YAML::Parser(stream).PrintTokens(listed);
    } catch (const YAML::Exception&) {  // NOLINT(bugprone-empty-catch): `build_tree` reports it
    }
    const std::string tokens = listed.str();
    // Its events show a lone "!" only as a quote, which would lose the negation in "! a".
    return tokens.find("tileloom") != std::string::npos &&
           tokens.find("\nTAG: \n") == std::string::npos;
}

}  // namespace

Result<DocumentNode> parse_yaml(const std::string& file, const std::string& bytes) {
    const auto source = decode_text(file, bytes);
    if (source) {
        if (const Status plain = refuse_odd_characters(*source); !plain) return plain.error();
        return build_tree(*source, with_line_feeds(std::string(source->text())));
    }
    return parser_can_read(bytes) ? build_tree({file, {}}, bytes) : source.error();
}

}  // namespace tileloom::formats
