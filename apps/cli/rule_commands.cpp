#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/tools/level_outputs.hpp>

#include "commands.hpp"
#include "findings_picture.hpp"
#include "generating.hpp"

namespace tileloom::cli {
namespace {

std::vector<Diagnostic> faults_in(const RulesFile& rules) {
    std::vector<Diagnostic> faults = rules.check();
    std::erase_if(faults,
                  [](const Diagnostic& found) { return found.severity != Severity::error; });
    return faults;
}

class RuleCommand {
public:
    explicit RuleCommand(Invocation& invocation)
        : invocation_(invocation),
          arguments_(invocation.arguments),
          terminal_(invocation.terminal) {}

    Exit run() {
        arguments_.rules_options.read = invocation_.reader();
        arguments_.rules_options.list = list_entries;
        const auto rules = RulesFile::load(arguments_.input, arguments_.rules_options);
        if (!rules) return invocation_.fail(rules.error());
        if (arguments_.command == Command::check) return check(*rules);

        for (const Diagnostic& warning : rules->warnings()) terminal_.say(warning);
        choose_seed(invocation_);
        return arguments_.command == Command::bench ? bench(*rules) : generate_files(*rules);
    }

private:
    Size size() const {
        const GenerateOptions& options = arguments_.generate;
        return options.region ? options.region->size() : options.size.value_or(default_size);
    }

    /// A fault in the rules is usually the real cause, and it has a line number.
    Exit fail_to_solve(const RulesFile& rules, Error error) {
        if (error.where.file.empty()) error.where.file = to_utf8(arguments_.input);
        terminal_.say(error);
        if (exit_for(error.code) != Exit::bad_input) {
            const std::vector<Diagnostic> faults = faults_in(rules);
            const std::size_t shown = std::min<std::size_t>(faults.size(), 3);
            for (std::size_t i = 0; i < shown; ++i) terminal_.say(faults[i]);
            if (shown < faults.size()) terminal_.say("\"tileloom check\" lists the other faults.");
        }
        return invocation_.leave_outputs(error.code);
    }

    void warn_of_unsolved_blocks(std::uint64_t count) {
        if (count == 0) return;
        terminal_.say(Diagnostic{.where = {to_utf8(arguments_.input)},
                                 .message = count_of(count, "block") +
                                            " ran out of budget and kept valid but plain contents",
                                 .hint = "try another seed, or a higher --effort",
                                 .severity = Severity::warning});
    }

    /// A mistyped edge still gives a valid map, only without that tile.
    void warn_of_lost_tiles(const RulesFile& rules) {
        constexpr std::size_t most_tiles_checked_unasked = 256;
        if (rules.model().rules.tile_count() > most_tiles_checked_unasked) return;
        const std::vector<Diagnostic> faults = faults_in(rules);
        if (faults.empty()) return;
        terminal_.say(Diagnostic{.where = faults[0].where,
                                 .message = faults[0].message,
                                 .hint = "\"tileloom check\" explains " +
                                         count_of(faults.size(), "fault") + " of this kind",
                                 .severity = Severity::warning});
    }

    /// Loads it only if an output needs it.
    Result<std::optional<Art>> prepare_art(const RulesFile& rules,
                                           tools::LevelOutputs& outputs) const {
        if (!outputs.needs_art() && !arguments_.art.sheet) return std::optional<Art>();
        auto art = rules.load_art(arguments_.art);
        if (!art) return art.error();
        for (const Diagnostic& warning : art->warnings) terminal_.say(warning);
        const TilesetSettings& tileset = art->tileset->settings();
        if (const Status fits = outputs.check_picture(size(), tileset.tile_size); !fits)
            return fits.error();
        if (art->origin == Art::Origin::sheet) return std::optional(*std::move(art));
        const auto saved = outputs.save_sheet(art->tileset);
        if (!saved) return saved.error();
        return std::optional(Art{*saved, art->origin});
    }

    Exit generate_files(const RulesFile& rules) {
        const TileModel& model = rules.model();
        std::vector<std::string> layers(model.layers.size());
        std::ranges::transform(model.layers, layers.begin(), &TileModel::Layer::name);
        tools::LevelOutputs outputs(invocation_.files, layers);
        const auto prepared = prepare_art(rules, outputs);
        if (!prepared) return invocation_.fail(prepared.error());
        const std::optional<Art>& art = *prepared;
        if (const Status ready = outputs.open(); !ready) return invocation_.fail(ready.error());

        const auto tiling = generate(model, arguments_.generate, invocation_.job);
        if (!tiling) return fail_to_solve(rules, tiling.error());
        const auto written = outputs.write(
            {
                .size = size(),
                .seed = invocation_.arguments.generate.seed,
                .map = [&] { return to_map(model, *tiling, art ? art->tileset : nullptr); },
                .csv = [&](std::size_t layer,
                           const ByteSink& sink) { return write_csv(model, *tiling, layer, sink); },
                .grid =
                    [&](const ByteSink& sink) { return write_plain_grid(model, *tiling, sink); },
            },
            invocation_.arguments.save, invocation_.job);
        if (!written) return invocation_.fail(written.error());
        invocation_.warn(*written);

        warn_of_lost_tiles(rules);
        warn_of_unsolved_blocks(tiling->unsolved_blocks);
        if (art && art->origin == Art::Origin::placeholder) {
            terminal_.note(
                "No art was found, so tiles are placeholders; use --tileset IMAGE --tile-size N.");
        }
        if (const auto& rooms = tiling->rooms) {
            terminal_.note(fmt::format("Closed rooms: {} filled, {} opened, {} kept.",
                                       rooms->filled, rooms->opened, rooms->kept.size()));
        }
        const std::string place =
            arguments_.generate.region ? " at " + to_string(tiling->origin) : "";
        const Status replaced = invocation_.commit(
            fmt::format("{}{}, seed {}", to_string(size()), place, tiling->seed));
        return replaced ? Exit::done : invocation_.fail(replaced.error());
    }

    Exit bench(const RulesFile& rules) {
        GenerateOptions options = arguments_.generate;
        std::uint64_t unsolved_blocks = 0;
        const auto seconds = time_runs(invocation_, [&](std::uint64_t seed) -> Status {
            options.seed = seed;
            const auto tiling = generate(rules.model(), options, invocation_.job);
            if (!tiling) return Error(tiling.error());
            unsolved_blocks += tiling->unsolved_blocks;
            return {};
        });
        if (!seconds) return fail_to_solve(rules, seconds.error());
        warn_of_unsolved_blocks(unsolved_blocks);
        print_timings(arguments_, *seconds, "unsolved_blocks", unsolved_blocks);
        return Exit::done;
    }

    Exit check(const RulesFile& rules) const {
        std::vector<Diagnostic> findings = rules.check();
        const auto art = rules.load_art(arguments_.art);
        if (!art) findings.insert(findings.begin(), art.error());
        if (art) findings.insert(findings.end(), art->warnings.begin(), art->warnings.end());
        findings.insert(findings.end(), rules.warnings().begin(), rules.warnings().end());
        const TileModel& model = rules.model();
        const Exit status =
            print_findings(arguments_, findings, count_of(model.rules.tile_count(), "tile"));
        if (arguments_.outputs.empty() || !art) return status;

        const SolverTiles tiles{model.rules, {}, [&](wfc::TileIndex tile) {
                                    return to_map(model, {.tiles = wfc::TileGrid({1, 1}, tile)},
                                                  art->tileset);
                                }};
        const Status drawn = draw_findings(invocation_, {&tiles, 1});
        return drawn ? status : invocation_.fail(drawn.error());
    }

    Invocation& invocation_;
    Arguments& arguments_;
    Terminal& terminal_;
};

}  // namespace

Exit run_on_rules(Invocation& invocation) {
    return RuleCommand(invocation).run();
}

}  // namespace tileloom::cli
