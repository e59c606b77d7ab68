#include <tileloom/files/json/printer.hpp>

#include <algorithm>
#include <cmath>

#include <tileloom/files/text/escape.hpp>

namespace tileloom::formats::json {
namespace {

/// Takes one from `budget` for each value inside, and stops early once it is spent.
bool fits_on_a_line(const Value& value, int& budget) {
    if (--budget < 0 || value.as<Stream>() != nullptr) return false;
    if (const auto* items = value.as<Array>()) {
        return std::ranges::all_of(*items,
                                   [&](const Value& item) { return fits_on_a_line(item, budget); });
    }
    const auto* members = value.as<Object>();
    return members == nullptr || std::ranges::all_of(*members, [&](const Member& member) {
               return fits_on_a_line(member.value, budget);
           });
}

class Printer {
public:
    explicit Printer(TextOutput& out) : out_(out) {}

    /// A negative depth keeps everything on one line.
    void print(const Value& value, int depth) {
        int budget = 16;
        if (depth > 0 && fits_on_a_line(value, budget)) depth = -1;
        std::visit([&](const auto& held) { this->write(held, depth); }, value.data);
    }

private:
    void write(std::monostate /*null*/, int /*depth*/) { out_.write("null"); }
    void write(bool flag, int /*depth*/) { out_.write(flag ? "true" : "false"); }
    void write(std::int64_t whole, int /*depth*/) { out_.print("{}", whole); }
    void write(const std::string& text, int /*depth*/) { out_.write(json_string(text)); }
    void write(const Stream& stream, int /*depth*/) { stream(out_); }

    void write(double number, int /*depth*/) {
        out_.write(std::isfinite(number) ? fmt::format("{}", number + 0.0) : "null");
    }

    void write(const Numbers& numbers, int /*depth*/) {
        out_.write("[");
        out_.numbers<std::uint32_t>(numbers);
        out_.write("]");
    }

    void write(const Array& items, int depth) {
        write_each("[", items, "]", depth, [&](const Value& item, int in) { print(item, in); });
    }

    void write(const Object& members, int depth) {
        write_each("{", members, "}", depth, [&](const Member& member, int in) {
            out_.write(json_string(member.key) + ": ");
            print(member.value, in);
        });
    }

    template <typename Items, typename Write>
    void write_each(std::string_view open, const Items& items, std::string_view close, int depth,
                    Write write_item) {
        const std::string line = depth < 0 ? "" : '\n' + std::string(depth, ' ');
        Separator comma(depth < 0 ? ", " : ",");
        out_.write(open);
        for (const auto& item : items) {
            out_.write(comma());
            if (depth >= 0) out_.write(line + ' ');
            write_item(item, depth < 0 ? depth : depth + 1);
        }
        out_.write(line);
        out_.write(close);
    }

    TextOutput& out_;
};

}  // namespace

Status print(const Value& value, const ByteSink& sink) {
    TextOutput out(sink);
    Printer(out).print(value, 0);
    out.write("\n");
    return out.finish();
}

std::string to_text(const Value& value) {
    std::string text;
    const ByteSink sink = [&](std::string_view bytes) {
        text += bytes;
        return Status();
    };
    TextOutput out(sink);
    Printer(out).print(value, -1);
    return out.finish() ? text : "";
}

std::string spell(const Value& value) {
    const auto* text = value.as<std::string>();
    return text ? *text : to_text(value);
}

}  // namespace tileloom::formats::json
