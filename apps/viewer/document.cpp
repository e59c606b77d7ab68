#include "document.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/world_file.hpp>

namespace tileloom::viewer {
namespace {

namespace fs = std::filesystem;
using Values = rules::Raster<float>;

constexpr Size sample_size{192, 192};

Status take_map(Result<Map> map, Document& document) {
    if (!map) return map.error();
    document.file.maps.push_back(*std::move(map));
    return {};
}

Result<Values> field_in(const GeneratedLevel& level, Rect area) {
    Values part(intersection(area, level.area()));
    level.probes().front().read(part.area(), part.cells());
    return part;
}

Result<Values> walkable_in(const GeneratedLevel& level, Rect area) {
    const Rect whole = level.area();
    Values part(intersection(area, whole));
    std::vector<std::uint8_t> row(whole.width);
    for (std::int32_t y = part.area().y; y < part.area().bottom(); ++y) {
        level.read_walkable(y - whole.y, row);
        std::copy_n(&row[part.area().x - whole.x], part.area().width, part.row(y).begin());
    }
    return part;
}

class Opener {
public:
    Opener(const Request& request, const Job& job) : request_(request), job_(job) {}

    Opening open() && {
        const Status status = open_by_kind();
        if (status) {
            opening_.document = std::make_unique<Document>(std::move(document_));
        } else if (std::ranges::count(opening_.findings, Severity::error, &Diagnostic::severity) ==
                   0) {
            opening_.findings.push_back(status.error());
        }
        opening_.files = *files_;
        return std::move(opening_);
    }

private:
    /// Rules keep it, so it must not refer to this.
    FileReader reader() const {
        return [files = files_](const fs::path& path, std::size_t most_bytes) {
            files->emplace(path, written_at(path));
            return read_file(path, most_bytes);
        };
    }

    void note(const std::vector<Diagnostic>& findings) {
        opening_.findings.insert(opening_.findings.end(), findings.begin(), findings.end());
    }

    Status open_by_kind() {
        const fs::path& path = arguments_.input;
        if (is_world_path(path)) return open_world();
        return is_map_file(path) ? open_map() : open_rules();
    }

    Status open_map() {
        LoadOptions options{.list = list_entries};
        options.read = reader();
        auto file = load_map_file(arguments_.input, options);
        if (!file) return file.error();
        if (file->maps.empty())
            return Error(ErrorCode::invalid_input, "the file holds no map", {},
                         {to_utf8(arguments_.input)});
        note(file->warnings);
        document_.written = files_->at(arguments_.input);
        document_.has_level_files =
            file->format == MapFormat::world || std::ranges::any_of(*files_, [](const auto& read) {
                return lower_case(to_utf8(read.first.extension())) == ".ldtkl";
            });
        document_.file = *std::move(file);
        return {};
    }

    Status open_world() {
        const auto world = WorldFile::open(arguments_.input, reader());
        if (!world) return world.error();
        note(world->warnings());
        document_.source = world->source();
        document_.origin = world->origin();
        return take_map(world->blank_map(), document_);
    }

    Status open_rules() {
        RulesSettings settings = arguments_.rules;
        settings.read = reader();
        settings.list = list_entries;
        if (request_.field) settings.probes = {*request_.field};
        auto rules = load_rules(arguments_.input, settings);
        if (rules && settings.endless && leave_rooms_closed(*rules, settings))
            rules = load_rules(arguments_.input, settings);
        note(rules ? rules->info().warnings : rules.error().findings);
        if (!rules) return rules.error();
        document_.rules = *rules;
        return rules->info().is_endless ? stream(*rules) : generate_once(*rules);
    }

    /// An endless world cannot fill or open its rooms. Returns whether the settings changed.
    static bool leave_rooms_closed(const Rules& rules, RulesSettings& settings) {
        const bool handles_rooms =
            std::ranges::any_of(rules.info().parameters, [](const auto& one) {
                return one.name == "rooms" && (one.value == "fill" || one.value == "open");
            });
        return handles_rooms && settings.parameters.try_emplace("rooms", "keep").second;
    }

    Status generate_once(const Rules& rules) {
        const auto level = rules.generate(arguments_.seed, job_);
        if (!level) return level.error();
        if (level->area().size().area() <= sample_size.area()) {
            document_.sample = [rules](std::int32_t number) {
                const auto other = rules.generate(number);
                return other ? other->to_map() : other.error();
            };
        }
        return show(level->to_map(), level->has_walkable(),
                    [level = *level](Rect) -> Result<GeneratedLevel> { return level; });
    }

    Status stream(const Rules& rules) {
        auto world = rules.stream(arguments_.seed, 4 * EndlessWorld::default_cache_bytes);
        const auto first_cell = world ? world->generate({0, 0, 1, 1}, {}) : world.error();
        if (!first_cell) return first_cell.error();
        document_.source = world->source;
        document_.origin = world->origin;
        const auto window = [generate = world->generate](Rect area) { return generate(area, {}); };
        document_.sample = [window](std::int32_t number) {
            constexpr std::int32_t cells_apart = 1000;
            const auto level = window(Rect::at({number * cells_apart, 0}, sample_size));
            return level ? level->to_map() : level.error();
        };
        return show(std::move(world->blank_map), first_cell->has_walkable(), window);
    }

    /// `level_at` gives a level that covers as much of an area as there is.
    Status show(Result<Map> map, bool has_walkable,
                const std::function<Result<GeneratedLevel>(Rect)>& level_at) {
        const auto values = [&](auto read) {
            // NOLINTNEXTLINE(*.NewDeleteLeaks): it loses track in std::function.
            return [=](Rect area) {
                const auto level = level_at(area);
                return level ? read(*level, area) : level.error();
            };
        };
        if (request_.field) document_.field = values(field_in);
        if (map && has_walkable && map->find_layer("blocked") == nullptr)
            document_.walkable = values(walkable_in);
        return take_map(std::move(map), document_);
    }

    const Request& request_;
    const cli::Arguments& arguments_ = request_.arguments;
    const Job& job_;
    std::shared_ptr<decltype(Opening::files)> files_ = std::make_shared<decltype(Opening::files)>();
    Document document_;
    Opening opening_;
};

}  // namespace

Opening open_document(const Request& request, const Job& job) {
    return Opener(request, job).open();
}

fs::file_time_type written_at(const fs::path& path) {
    std::error_code missing;
    return fs::last_write_time(path, missing);
}

}  // namespace tileloom::viewer
